"""Windows' own names, locks and code pages. No test here opens a device."""

import os
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from edad.ledger import extras
from edad.ledger.store.paths import check_path, off_the_devices
from other_tools import save
from support import Game, edad, refusing

WINDOWS = os.name == "nt"


@pytest.mark.parametrize(
    "path", ["nul", "Aux.edad", r"C:\jeux\COM1.tar.gz", "a/lpt² .txt", r"con\a.edad", r"\\.\x"]
)
def test_a_device_is_told_by_its_spelling(path):
    with refusing("store.device-name"):
        check_path(path, on_windows=True)


def test_a_name_that_only_begins_like_a_device_is_left_alone():
    names = ["Nulle part", "Conan.edad", "COM10", "Nul", "aux.2"]
    renamed = [off_the_devices(name, on_windows=True) for name in names]
    assert renamed == [*names[:3], "Nul_", "aux_.2"]
    for name in renamed:
        check_path(rf"\\nas\jeux\{name}", on_windows=True)


def test_a_campaign_named_like_a_device_gets_a_file(tmp_path):
    assert edad("init", "Nul", cwd=tmp_path).returncode == 0
    assert [file.name for file in tmp_path.iterdir()] == ["Nul_.edad" if WINDOWS else "Nul.edad"]


def test_a_name_that_the_system_refuses_is_a_plain_refusal(game):
    game.refuses(f"export -o {'a' * 250}.html", "file.unwritable")
    if WINDOWS:
        game.refuses("export -o a?.html", "store.forbidden-sign", sign="?")


def test_a_file_that_another_program_holds_is_replaced_or_said_to_be_open(game):
    with Path(save("ancien", "jets.csv")).open():
        if WINDOWS:
            game.refuses("export -o jets.csv --overwrite", "file.in-use")
        else:
            game("export -o jets.csv --overwrite")
    assert (Path("jets.csv").read_text("utf-8") == "ancien") == WINDOWS
    assert not list(Path().glob(".*.part"))


def test_a_reader_that_closes_the_pipe_is_no_failure(game):
    game(f"note {'bla ' * 4000}\n" * 20)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "edad.cli", "log"], **pipes) as log:
        log.stdout.read(10)
        log.stdout.close()
        assert (log.stderr.read(), log.wait()) == (b"", 0)


@pytest.mark.parametrize("console", ["cp850", "cp437", "utf-8"])
def test_what_powershell_redirected_is_read_as_it_was_written(game, console):
    game("character add Éloïse\nsession start Séance d’été\nroll d6 --by elo --for épée")
    seal = game("seal")["seal"]

    def redirected(format):
        text = game(f"export --format {format}")["text"].replace("\n", "\r\n")
        return save(text.encode().decode(console), f"log.{format}", "utf-16")

    assert game(f'verify {redirected("jsonl")} --seal "{seal}"')["ok"]
    other = Game("autre.edad")
    assert list(other(f"import rolls {redirected('csv')}")["speakers"]) == ["Éloïse"]
    other.close()


def test_the_remedy_for_an_extra_suits_the_installation(monkeypatch, tmp_path):
    def said():
        return extras.remedy("postgres").render("en").splitlines()[-1]

    wanted = '"psycopg[binary,pool]>=3.2,<4"'
    (home := tmp_path / "edad-ledger").mkdir()
    monkeypatch.setattr(sys, "prefix", str(home))
    monkeypatch.setattr(sys, "executable", "python3.13")
    monkeypatch.setattr(extras, "find_spec", lambda name: object())
    assert said() == f"python3.13 -m pip install {wanted}"
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert said() == f"uv pip install --python python3.13 {wanted}"
    (home / "pipx_metadata.json").touch()
    assert said() == f"pipx inject edad-ledger {wanted}"
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    assert extras.remedy("postgres").key == "store.no-wheel"


def test_the_remedies_name_the_projects_own_extras():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    for extra, requirement in extras.REQUIREMENTS.items():
        declared = project["project"]["optional-dependencies"][extra]
        assert requirement in [line.partition(";")[0] for line in declared]
