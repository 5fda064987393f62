"""What all commands share: the language, the help, and how a run ends."""

import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest
from rich.cells import cell_len

from kakiwake.cli import COMMANDS, DEVELOPERS_COMMANDS
from kakiwake.cli.app import main
from kakiwake.cli.language import speaks_japanese
from kakiwake.log import log_path


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    return lambda *arguments: (main(list(arguments)), *capsys.readouterr())


def run_python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("variables", "japanese"),
    [
        ({"LANG": "ja_JP.UTF-8"}, True),
        ({"LANG": "en_GB.UTF-8"}, False),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ja_JP.eucJP"}, True),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ja:en"}, True),
        ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "en"}, False),
        ({"LANG": "ja_JP.UTF-8", "LC_ALL": ""}, True),
        ({"LANG": "ja_JP.UTF-8", "LANGUAGE": "ja", "LC_ALL": "C.UTF-8"}, False),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, japanese):
    monkeypatch.setattr(os, "environ", variables)
    assert speaks_japanese() is japanese


def test_help_lists_a_writers_commands_apart_from_a_developers(run):
    status, out, _ = run("--help")
    listed = out.partition("\nCommands:")[2].split("Commands for developers:")
    writers, developers = (set(re.findall(r"^  (\w+)", part, re.MULTILINE)) for part in listed)
    assert (status, developers) == (0, set(DEVELOPERS_COMMANDS))
    assert writers == set(COMMANDS) - developers


def test_help_leaves_out_a_hidden_command(run):
    listed = run("dictionary", "--help")[1].partition("\nCommands:")[2]
    assert re.findall(r"^  (\S+)", listed, re.MULTILINE) == ["list", "install", "import", "remove"]


@pytest.mark.parametrize("command", ["", "check", "dictionary", "dictionary import"])
def test_help_is_japanese_and_fits_the_terminal(run, japanese_locale, command):
    status, out, _ = run(*command.split(), "--help")
    assert (status, out[:4]) == (0, "使い方:")
    assert not re.search(r"\b(the|default|Options)\b", out)
    assert max(map(cell_len, out.splitlines())) <= 80


def test_wrong_usage_exits_2_and_points_to_the_help(run, japanese_locale):
    status, out, err = run("check", "a.txt", "--sensitivity", "highest")
    assert (status, out) == (2, "")
    assert "highest" in err
    assert "使い方は kakiwake check --help" in err


def test_version(run):
    assert run("--version") == (0, f"kakiwake {version('kakiwake')}\n", "")


def test_errors_are_japanese(run, japanese_locale):
    status, out, err = run("doctor")
    assert status == 2
    assert "データの場所:" in out
    assert "モデルがまだ準備されていません" in err


def test_a_crash_exits_2_and_is_logged_where_doctor_points(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("kakiwake.dictionary.dictionary.Dictionary.lookup", lambda _, w, *__: {}[w])
        status, _, err = run("lookup", "秘密")
    assert status == 2
    assert str(log_path()) in err
    assert "KeyError" in log_path().read_text("utf-8")
    assert "秘密" not in log_path().read_text("utf-8")
    assert f"{log_path()}\n" in run("doctor")[1]


@pytest.mark.skipif(sys.platform != "linux", reason="Threads are counted in /proc.")
def test_numpy_leaves_the_other_cores_to_the_model(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    done = run_python(
        "import kakiwake_desktop.launch, numpy, os\n"
        "numpy.ones((500, 500)) @ numpy.ones((500, 500))\n"
        "print(len(os.listdir('/proc/self/task')))"
    )
    assert done.stdout == "1\n"


def test_without_the_lab_only_its_commands_are_refused():
    done = run_python(
        "import sys; sys.modules['kakiwake.lab'] = None\n"
        "from kakiwake.cli.app import main\n"
        "lines = 'evaluate accuracy x --every 2', 'fit --help', 'align --help', 'lookup 手'\n"
        "print([main(line.split()) for line in lines])"
    )
    assert done.stdout.endswith("[2, 2, 0, 0]\n")
    assert done.stderr.count("the standalone program leaves out") == 2


@pytest.mark.parametrize(
    ("module", "arguments"),
    [("typer", ["check", "-"]), ("kakiwake.check.ignores", ["check", "-"]), ("onnxruntime", [])],
)
def test_ctrl_c_while_starting_prints_nothing(module, arguments):
    done = run_python(
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "class Interrupt:\n"
        "    def find_spec(name, *_):\n"
        f"        if name == {module!r}: signal.raise_signal(signal.SIGINT)\n"
        "sys.meta_path.insert(0, Interrupt)\n"
        f"sys.argv[1:] = {arguments!r}\n"
        "from kakiwake_desktop.launch import main\n"
        "sys.exit(main())"
    )
    assert done.returncode not in (0, 1, 2)
    assert done.stderr == ""
