import os
import subprocess
import sys

import pytest

from kakiwake import system_libraries
from kakiwake.cli.app import main
from kakiwake.system_libraries import cure_for


def test_every_missing_package_is_named_at_once(monkeypatch):
    monkeypatch.setattr(system_libraries, "_loads", lambda name: "GL" not in name)
    cure = cure_for(ImportError("libEGL.so.1: cannot open shared object file: No such file"))
    assert "libEGL.so.1 is missing" in cure
    assert cure.endswith("sudo apt install libegl1 libgl1")


def test_other_failures_to_import_have_no_cure():
    assert cure_for(ImportError("cannot import name 'x' from 'y'")) is None


def test_a_command_names_the_visual_cpp_runtime(monkeypatch, capsys):
    def fail(*_):
        raise ImportError("DLL load failed while importing fugashi: 見つかりません。")

    monkeypatch.setattr("kakiwake.dictionary.dictionary.Dictionary.lookup", fail)
    assert main(["lookup", "手"]) == 2
    assert "vc_redist.x64.exe" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's loader")
def test_the_editor_names_a_library_that_qts_plugin_lacks():
    script = (
        "import ctypes, sys; load = ctypes.CDLL\n"
        "ctypes.CDLL = lambda name: load('libabsent.so.4' if 'xcb' in name else name)\n"
        "from kakiwake_desktop.launch import main; sys.exit(main())"
    )
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert done.returncode == 2
    assert done.stderr.startswith(b"The system library libabsent.so.4 is missing.")
    assert b"libxcb-icccm4" in done.stderr
