"""The `kakiwake` program: a command if one is named, and otherwise the editor."""

import ctypes
import os
import signal
import sys
from pathlib import Path

from kakiwake.cli import COMMANDS, run
from kakiwake.cli.language import in_language
from kakiwake.system_libraries import cure_for


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        return run(arguments)

    # Ctrl-C ends the editor at once, as it does when the window is up.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        # On Windows, ONNX Runtime fails to load once Qt has loaded its own C++ runtime.
        import kakiwake.model.runtime  # noqa: F401
        from kakiwake.documents.inputs import expand_patterns
        from kakiwake_desktop.app import run_editor

        _load_x11_plugin()
    except (ImportError, OSError) as error:
        if not (cure := cure_for(error)):
            raise
        print(in_language(cure), file=sys.stderr)
        return 2
    return run_editor([Path(argument) for argument in expand_patterns(arguments)])


def _load_x11_plugin() -> None:
    """If one of its libraries is missing, Qt aborts and blames libxcb-cursor, whichever it is."""
    from PySide6.QtCore import QLibraryInfo

    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms/libqxcb.so")
    if (os.environ.get("QT_QPA_PLATFORM") or default) == "xcb" and plugin.exists():
        ctypes.CDLL(str(plugin))
