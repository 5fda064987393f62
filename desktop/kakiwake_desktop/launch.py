"""The `kakiwake` program: a command if one is named, and otherwise the editor."""

import sys
from pathlib import Path

from kakiwake.cli import COMMANDS


def main() -> int:
    arguments = sys.argv[1:]
    if arguments and (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        from kakiwake.cli.app import main as run_command

        return run_command(arguments)

    # On Windows, ONNX Runtime fails to load once Qt has loaded its own C++ runtime.
    import kakiwake.model.runtime  # noqa: F401
    from kakiwake_desktop.app import run_editor

    return run_editor([Path(argument) for argument in arguments])
