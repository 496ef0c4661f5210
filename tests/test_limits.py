"""At a limit a command works, and past it the refusal comes, under a cap on CPU time and memory."""

import subprocess
import sys

import pytest

resource = pytest.importorskip("resource", reason="only Unix can cap a process")
# Generous, as they are there to catch a blow-up and not to measure speed.
CPU_SECONDS = 120
MEMORY = 800_000_000
CROWD = "character add G --npc --count 200\ncharacter add Héros\nfight start --side a=G\n"


def capped(game, *words):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    command = [sys.executable, "-m", "edad.cli", "-c", game.location, "--lang", "en", *words]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=cap)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stderr


@pytest.mark.parametrize(
    ("within", "past", "cause"),
    [
        ("roll 1000d1000000kh999", "roll 1000d1000000!>=2", "1000 dice"),
        ("roll 1d1000000", "roll 1d" + "9" * 400, "1000000 sides"),
        ("roll " + "1+" * 249 + "11", "roll " + "1+" * 20_000 + "1", "500 characters"),
        ("roll " + "(" * 20 + "1" + ")" * 20, "roll " + "(" * 240 + "1" + ")" * 240, "20 deep"),
        ("character add " + "é" * 80, "character add " + "é" * 20_000, "80 at most"),
        ("note " + "é" * 20_000, "note " + "é " * 20_000, "20000 at most"),
        ("day" + " " * 49_997, "note " + "é " * 10**7, "50000 characters"),
        (CROWD, "fight join Héros --side b", "200 combatants"),
        ("day\n" * 50_000, "day\n" * 50_001, "50000 lines"),
    ],
    ids=["dice", "sides", "expression", "brackets", "name", "note", "line", "combatants", "script"],
)
def test_a_limit_is_reached_and_not_passed(game, tmp_path, within, past, cause):
    (tmp_path / "within.txt").write_text(within, "utf-8")
    (tmp_path / "past.txt").write_text(past, "utf-8")
    assert capped(game, "run", "within.txt")[0] == 0
    status, message = capped(game, "run", "past.txt")
    assert status == 1
    assert cause in message
    assert len(message) < 1000


@pytest.mark.parametrize("command", [["run"], ["import", "rolls"]])
def test_a_file_past_200_mb_is_refused_without_being_held(game, tmp_path, command):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2_000_000_000)
    status, message = capped(game, *command, "huge.txt")
    assert status == 1
    assert "200 MB" in message
