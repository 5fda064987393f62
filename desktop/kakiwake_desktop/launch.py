"""The `kakiwake` program: a command if one is named, and otherwise the editor."""

import signal
import sys
from pathlib import Path

from kakiwake.cli import COMMANDS, run


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        return run(arguments)

    # Ctrl-C ends the editor at once, as it does when the window is up.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # On Windows, ONNX Runtime fails to load once Qt has loaded its own C++ runtime.
    import kakiwake.model.runtime  # noqa: F401
    from kakiwake.documents.inputs import expand_patterns
    from kakiwake_desktop.app import run_editor

    return run_editor([Path(argument) for argument in expand_patterns(arguments)])
