"""`kakiwake fit`: rebuilds the checker's tables and weights."""

from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.options import Benchmark, Cache
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.folders import data_folder

app = typer.Typer(help="Rebuild the tables, or refit the weights.", no_args_is_help=True)

_CORPUS_HELP = "A folder of GENRE.txt.xz files."
_IME_WORDS = "azookey-words.tsv.xz"
Corpus = Annotated[Path, typer.Argument(exists=True, file_okay=False, help=_CORPUS_HELP)]
Redo = Annotated[
    list[str] | None, typer.Option(metavar="STAGE", help="A stage whose code has changed.")
]
SourcesFolder = Annotated[
    Path,
    typer.Option(envvar="KAKIWAKE_SOURCES", metavar="DIR", help=f"The folder of {_IME_WORDS}."),
]


@app.command()
def tables(
    corpus: Corpus,
    benchmark: Benchmark,
    sources: SourcesFolder,
    cache: Cache = None,
    redo: Redo = None,
) -> None:
    """Rebuild every committed table but the detector's adapters, from cached stages."""
    from kakiwake.check.homophones.tables import TABLES
    from kakiwake.lab.train.fitting import Inputs, build_tables

    inputs = Inputs(corpus, benchmark, sources / _IME_WORDS)
    with progress_bar() as progress:
        build_tables(inputs, TABLES, _work(cache), redo or (), progress)


@app.command()
def detector(
    corpus: Corpus,
    benchmark: Benchmark,
    sources: SourcesFolder,
    cache: Cache = None,
    redo: Redo = None,
    minutes: Annotated[float, typer.Option(min=1, help="How long to train.")] = 15,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Start from the model, not from the present adapters.")
    ] = False,
) -> None:
    """Train the detector's adapters further, which takes a GPU. It can be resumed."""
    from kakiwake.lab.train.fitting import Inputs, build_detector

    inputs = Inputs(corpus, benchmark, sources / _IME_WORDS)
    with progress_bar() as progress:
        build_detector(inputs, minutes, _work(cache), redo or (), progress, afresh=afresh)
    print("Now run `kakiwake setup`, and then `kakiwake fit tables`.")


@app.command()
def decision(
    benchmark: Benchmark,
    corpus: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            file_okay=False,
            help=f"{_CORPUS_HELP} Only the default model learns from it.",
        ),
    ] = None,
    cache: Cache = None,
) -> None:
    """Fit the decision for the model in use, and keep it in the data folder."""
    from kakiwake.check.homophones.tables import DECISION
    from kakiwake.lab.train.fitting import build_own_decision

    path = data_folder() / DECISION
    with progress_bar() as progress:
        name = build_own_decision(benchmark, corpus, _work(cache), path, progress)
    print(printable(f"Fitted for {name}: {path}"))


def _work(cache: Path | None) -> Path:
    return cache or data_folder() / "fit-cache"
