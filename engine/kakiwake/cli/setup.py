"""`kakiwake setup`."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from kakiwake.cli.output import show
from kakiwake.cli.terminal import progress_bar
from kakiwake.errors import KakiwakeError
from kakiwake.messages import in_japanese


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
            help="Read the dictionaries from here, and download none (default: KAKIWAKE_SOURCES).",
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
            show(note)
        return
    try:
        for note in set_up(model, sources, _emit_progress, wlsp=wlsp):
            _emit(note=_in_both(note))
    except KakiwakeError as error:
        _emit(error=_in_both(error))
        raise


def _emit_progress(stage: str, done: int, total: int) -> None:
    _emit(step=_in_both(stage), done=done, total=total)


def _in_both(said: str | KakiwakeError) -> dict[str, str]:
    return {"en": str(said), "ja": in_japanese(said)}


def _emit(**event: object) -> None:
    print(json.dumps(event), flush=True)
