"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kakiwake.check.finding import Sensitivity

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
    typer.Option(metavar="DIR", help="Keep intermediate results here, not in the data folder."),
]
Device = Annotated[Literal["auto", "cpu", "cuda"], typer.Option(help="Where the model runs.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The encoding, such as cp932, if it is misdetected."),
]
Format = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print.")]
Exclude = Annotated[
    list[str] | None,
    typer.Option(metavar="GLOB", help="Leave out files, as in .gitignore. May be repeated."),
]
Part = Annotated[
    Literal["fit", "report"], typer.Option(help="Study the fit part; quote the report part.")
]
Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH...", help="Documents, folders of them, or - for standard input."),
]
SensitivityOption = Annotated[
    Sensitivity, typer.Option(help="Higher finds more mistakes and marks more correct words.")
]
