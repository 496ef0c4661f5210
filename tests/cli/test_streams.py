"""The real command, with standard streams that are closed, full, or in another encoding."""

import os
import signal
import subprocess
import sys

import pytest

from support import edad

COMMAND = [sys.executable, "-m", "edad.cli"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


def last_text(game):
    return game("log --last 1")["entries"][0]["text"]


def redirected(line):
    shell = ["sh", "-c", f'"$@" {line}', "sh", *COMMAND, "--lang", "en"]
    done = subprocess.run(shell, capture_output=True, text=True, timeout=60)
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_piped_play_reads_as_a_script_does(game, tmp_path, encoding):
    typed = "note une\r\nnote l'épée d'Éloïse\r\n".encode(encoding)
    done = edad("play", cwd=tmp_path, stdin=typed, PYTHONIOENCODING="latin-1")
    assert (done.returncode, done.stderr, last_text(game)) == (0, "", "l'épée d'Éloïse")


def test_piped_play_answers_each_line_before_the_next_comes(game):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "play"], **pipes, bufsize=0) as play:
        play.stdin.write(b"note une\n")
        assert play.stdout.readline().strip() == b"[2] une"


def test_arguments_and_file_names_keep_their_accents_under_any_locale(tmp_path):
    assert edad("init", "Forêt", cwd=tmp_path, **ASCII_LOCALE).returncode == 0
    done = edad("-c", "Forêt.edad", "note", "l'épée", cwd=tmp_path, **ASCII_LOCALE)
    assert done.stdout.strip() == "[2] l'épée"


@needs_linux
@pytest.mark.parametrize("output", [">&-", ">/dev/full", "--json >/dev/full"])
def test_an_entry_whose_answer_is_lost_is_said_to_be_recorded(game, output):
    done = redirected(f"note une {output}")
    assert (done.returncode, last_text(game)) == (0, "une")
    assert "Entry 2 is recorded" in done.stderr


@needs_linux
def test_with_nowhere_to_say_it_the_status_still_does(game):
    assert redirected("note une >/dev/full 2>/dev/full").returncode == 0
    assert redirected("note deux <&- >&- 2>&-").returncode == 0
    assert game("status")["entries"] == 3


@needs_linux
def test_a_reading_that_cannot_be_written_fails(game):
    done = redirected("export >/dev/full")
    assert (done.returncode, "could not be written" in done.stderr) == (1, True)


@needs_linux
def test_ctrl_c_while_the_program_loads_gives_no_traceback(game):
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell has its background jobs ignore Ctrl-C, and their children inherit that.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, "play"], **pipes, env=env, text=True) as loading:
        next(line for line in loading.stderr if "pydantic" in line)
        loading.send_signal(signal.SIGINT)
        loading.stdin.close()
        assert "Traceback" not in loading.stderr.read()
    assert loading.returncode == 130
