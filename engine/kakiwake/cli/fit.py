"""`kakiwake fit`: rebuilds the checker's tables and weights."""

from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.options import Benchmark
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.folders import data_folder

app = typer.Typer(help="Rebuild the tables, or refit the weights.", no_args_is_help=True)

_CORPUS_HELP = "A folder of GENRE.txt.xz files."


@app.command()
def tables(
    corpus: Annotated[Path, typer.Argument(exists=True, file_okay=False, help=_CORPUS_HELP)],
    benchmark: Benchmark,
    keep_corpus_tables: Annotated[
        bool, typer.Option("--keep-corpus-tables", help="Enough after a change to the guide.")
    ] = False,
) -> None:
    """Rebuild every committed table in place. For developers; takes about an hour."""
    from kakiwake.check.homophones.tables import TABLES
    from kakiwake.lab.train.fitting import build_tables

    with progress_bar() as progress:
        build_tables(corpus, benchmark, TABLES, progress, recount=not keep_corpus_tables)


@app.command()
def decision(
    benchmark: Benchmark,
    corpus: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help=_CORPUS_HELP)
    ] = None,
) -> None:
    """Fit the decision for the model in use, and keep it in the data folder."""
    from kakiwake.check.homophones.tables import DECISION, TABLES
    from kakiwake.lab.train.decision_fitting import fit_decision
    from kakiwake.model.language_model import LanguageModel

    model = LanguageModel()
    with progress_bar() as progress:
        network = fit_decision(model, TABLES, benchmark, corpus, progress)
    data_folder().mkdir(parents=True, exist_ok=True)
    network.save(data_folder() / DECISION)
    print(printable(f"Fitted for {model.name}: {data_folder() / DECISION}"))
