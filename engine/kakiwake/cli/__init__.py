"""The command line. Its command names are here so that the editor starts without loading it."""

import os

# Before NumPy loads. Its products here are tiny, and its threads spin on the model's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Their help and messages are in English alone.
DEVELOPERS_COMMANDS = ("align", "evaluate", "fit")
COMMANDS = (
    "setup",
    "check",
    "spellings",
    "annotate",
    "lookup",
    "dictionary",
    "doctor",
    "lsp",
    *DEVELOPERS_COMMANDS,
)
# As a shell reports a program that Ctrl-C ended.
_INTERRUPTED = 130


def run(arguments: list[str]) -> int:
    """Loads the commands and runs one. Typer takes over Ctrl-C only once it has loaded."""
    try:
        from kakiwake.cli.app import main

        return main(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
