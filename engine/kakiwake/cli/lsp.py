"""`kakiwake lsp`."""

import signal
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kakiwake.cli.language import speaks_japanese
from kakiwake.cli.options import Device, SensitivityOption

if TYPE_CHECKING:
    from kakiwake.check.checker import Checker


def lsp(
    sensitivity: SensitivityOption = "normal",
    device: Device = "auto",
    hover: Annotated[
        Literal["marks", "words"], typer.Option(help="What has a card: marks alone, or any word.")
    ] = "words",
    _: Annotated[
        bool, typer.Option("--stdio", help="Changes nothing. Some editors always add it.")
    ] = False,
) -> None:
    """Run a language server for VS Code, Neovim and other editors."""
    from kakiwake.server.app import serve

    def load() -> "Checker":
        from kakiwake.check.checker import Checker

        return Checker(sensitivity, device)

    # Python's own handling would wait for the thread that reads standard input.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise typer.Exit(0 if serve(load, sensitivity, hover, speaks_japanese()) else 1)
