"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

Benchmark = Annotated[
    Path,
    typer.Argument(
        exists=True,
        file_okay=False,
        help="A folder of errors-*.jsonl, clean-*.txt and five-pairs.jsonl.",
    ),
]
Cache = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Keep vectors and checkpoints here, not in the data folder."),
]
Device = Annotated[Literal["auto", "cpu", "cuda"], typer.Option(help="Where the model runs.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The encoding, such as cp932, if it is misdetected."),
]
Format = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print.")]
