import json
from pathlib import Path

import pytest

from edad.ledger.entries.seals import Seal
from edad.ledger.story.commands import WriteNote
from forgery import played, reword
from support import edad


def exported(game, options="--as table"):
    game(f"export {options} -o out.jsonl --overwrite")
    return Path("out.jsonl").read_text("utf-8").splitlines()


def verified(game, lines, seal=None):
    Path("in.jsonl").write_text("\n".join(lines), "utf-8")
    return game(f"verify in.jsonl {f'--seal {seal}' if seal else ''}")


def test_a_seal_is_the_entry_and_128_bits_of_the_table_chain(game):
    answer = game("seal")
    entry, *groups = answer["seal"].split("-")
    assert entry == answer["entry"] == "2"
    assert "".join(groups) == game.campaign.stream.last.table_hash[:32]


def test_ending_a_session_prints_a_seal(game):
    game("session start")
    told = game.text("session end")
    assert game("audit")["seals"] == [str(Seal.read(told))]


def test_a_seal_cannot_be_undone(game):
    game("seal")
    game.refuses("undo", "entry.not-undoable", entry="2")


@pytest.mark.parametrize(
    "pasted",
    [
        "Sceau : 42-3f9a1c7e-5b2d4a60-91c0de77-0a4b6e12.",
        "[20:14] `42–3F9A1C7E–5B2D4A60–91C0DE77–0A4B6E12`",
        " 42 3f9a1c7e 5b2d4a60\n91c0de77 0a4b6e12 ",
    ],
)
def test_a_seal_is_read_as_a_chat_leaves_it(pasted):
    assert str(Seal.read(pasted)) == "42-3f9a1c7e-5b2d4a60-91c0de77-0a4b6e12"


def test_part_of_a_seal_is_refused_and_a_slip_accuses_nobody(game):
    seal = game("seal")["seal"]
    game.refuses(f"audit --seal {seal[:-3]}", "audit.not-a-seal")
    found = game(f"audit --seal {seal[:-1]}{'1' if seal[-1] == '0' else '0'}")
    assert not found["ok"]
    assert "miscopied" in found["problems"][0]["message"]


def test_a_player_verifies_with_no_campaign_and_is_told_what_is_not_covered(game, tmp_path):
    seal = played(game)
    (elsewhere := tmp_path / "anne").mkdir()
    game("export --as Anne -o anne/log.jsonl")
    done = edad("verify", "log.jsonl", "--seal", seal, "--json", cwd=elsewhere)
    found = json.loads(done.stdout)
    assert (done.returncode, found["ok"], found["verified"]) == (0, True, 7)
    assert (found["unsealed"], found["private"]) == (["8"], ["5-Anne-a"])


@pytest.mark.parametrize("options", ["--session 1 --as table", "--session 1", ""])
def test_any_export_that_reaches_the_seal_is_verified(game, options):
    seal = played(game)
    assert verified(game, exported(game, options), seal)["ok"]


def test_no_line_of_the_table_can_be_dropped_doubled_or_swapped_unseen(game):
    seal = played(game)
    lines = exported(game)
    for at in range(1, len(lines) - 1):
        before, line, following, after = lines[:at], lines[at], lines[at + 1], lines[at + 2 :]
        for middle in ([following], [line, line, following], [following, line]):
            assert not verified(game, [*before, *middle, *after], seal)["ok"]


@pytest.mark.parametrize(
    ("old", "new", "entry"),
    [('"face":17', '"face":20', "4"), ('"5","audience":"table"', '"5","audience":"gm"', "5")],
)
def test_an_altered_line_is_named(game, old, new, entry):
    played(game)
    lines = [line.replace(old, new) for line in exported(game)]
    assert verified(game, lines)["problems"][0]["entry"] == entry


def test_a_rewritten_campaign_exports_a_file_that_only_the_seal_shows_up(game):
    seal = played(game)
    reword(game, "bridge", "ladder", rehash=True)
    lines = exported(game)
    assert verified(game, lines)["ok"]
    assert "does not show" in game.text("verify in.jsonl")
    assert not verified(game, lines, seal)["ok"]


def test_a_seal_outside_the_export_verifies_nothing(game):
    first = played(game)
    second = game("session start\nsession end")["seal"]
    for session, seal, cause in ((1, second, "stops at 7"), (2, first, "begins at 9")):
        found = verified(game, exported(game, f"--session {session} --as table"), seal)
        assert cause in found["problems"][0]["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_went_through_windows_is_still_verified(game, encoding):
    game.campaign.send(WriteNote(text="Éloïse\u2028rit\u0085encore"))
    seal = game("seal")["seal"]
    game("export --as table -o out.jsonl")
    text = Path("out.jsonl").read_bytes().decode().replace("\n", "\r\n")
    Path("in.jsonl").write_bytes(text.encode(encoding))
    assert game(f"verify in.jsonl --seal {seal}")["ok"]


@pytest.mark.parametrize(
    "content", [b"", b"# a log\n", b"[1]", b'{"edad": "1"}', bytes(range(256))]
)
def test_another_kind_of_file_is_refused_with_the_remedy(game, content):
    Path("x").write_bytes(content)
    game.refuses("verify x", "audit.not-an-export")
