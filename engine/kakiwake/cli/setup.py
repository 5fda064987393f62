"""`kakiwake setup`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.errors import KakiwakeError
from kakiwake.progress import Step


def setup(
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME_OR_DIR", help="A BERT or RoBERTa, by hub name or folder."),
    ] = None,
    sources: Annotated[
        Path | None,
        typer.Option(
            envvar="KAKIWAKE_SOURCES",
            metavar="DIR",
            help="Take the dictionary files from this folder, and download none.",
        ),
    ] = None,
    wlsp: Annotated[
        bool | None,
        typer.Option(help="Whether to include the non-commercial WLSP. The choice is remembered."),
    ] = None,
    progress: Annotated[
        Literal["bar", "json"], typer.Option(help="json prints one event a line.")
    ] = "bar",
) -> None:
    """Prepare the model and the dictionaries."""
    from kakiwake.set_up import set_up

    if progress == "bar":
        with progress_bar() as report:
            notes = set_up(model, sources, report, wlsp=wlsp)
        for note in notes:
            print(printable(note.en))
        return
    try:
        for note in set_up(model, sources, _emit_progress, wlsp=wlsp):
            _emit(note=note._asdict())
    except KakiwakeError as error:
        _emit(error={"en": str(error), "ja": error.ja})
        raise


def _emit_progress(step: Step, done: int, total: int) -> None:
    _emit(step=step._asdict(), done=done, total=total)


def _emit(**event: object) -> None:
    print(json.dumps(event), flush=True)
