"""`kakiwake align`."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kakiwake.align.corpora.choices import (
    LAYER,
    PAPER,
    PAPER_LAYER,
    Features,
    Method,
    Optimiser,
    RuleName,
    Training,
)
from kakiwake.cli.options import Cache, Device, Encoding
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.errors import KakiwakeError

app = typer.Typer(help="Build an alignment table: senses to categories.", no_args_is_help=True)

_GOLD_HELP = "A table of word, sense and category to score against."


def _training(explanation: str, **limits: Any) -> Any:
    return typer.Option(help=f"Fine-tuning: {explanation}", **limits)


@app.command()
def corpora(
    senses: Annotated[Path, typer.Argument(help="Sense-tagged text: word, tag, sentence.")],
    categories: Annotated[Path, typer.Argument(help="Category-tagged text, likewise.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The table (default: standard output).")
    ] = None,
    method: Annotated[Method, typer.Option(help="How uses are matched.")] = Method.UNSUPERVISED,
    decision: Annotated[
        RuleName, typer.Option(help="all is 全部列挙, majority is 多数決.")
    ] = RuleName.THRESHOLD,
    min_votes: Annotated[
        float | None, typer.Option(min=0, help="Threshold: the votes that a runner-up needs.")
    ] = None,
    min_share: Annotated[
        float | None, typer.Option(min=0, max=1, help="Threshold: its share of the leader's votes.")
    ] = None,
    gold: Annotated[Path | None, typer.Option(help=_GOLD_HELP)] = None,
    layer: Annotated[
        int | None,
        typer.Option(help=f"The vectors' layer, from 1; -1 is the last (default: {LAYER})."),
    ] = None,
    shared_tags: Annotated[
        bool,
        typer.Option("--shared-tags", help="Pooled: a sense tag means the same under every word."),
    ] = False,
    paper: Annotated[
        bool, typer.Option("--paper", help="Start from the paper's settings for the method.")
    ] = False,
    train_layers: Annotated[int | None, _training("top layers to train; -1: all.", min=-1)] = None,
    features: Annotated[Features | None, _training("what the classifier sees.")] = None,
    optimiser: Annotated[Optimiser | None, _training("how it learns.")] = None,
    learning_rate: Annotated[float | None, _training("its step size.", min=0)] = None,
    epochs: Annotated[int | None, _training("passes over the pairs.", min=1)] = None,
    batch_size: Annotated[int | None, _training("pairs a step.", min=1)] = None,
    sentences_a_sense: Annotated[int | None, _training("sentences to learn from.", min=2)] = None,
    voters_a_tag: Annotated[int | None, _training("sentences that vote; 0: all.", min=0)] = None,
    seed: Annotated[int | None, _training("for every random choice.", min=0, max=2**32)] = None,
    encoding: Encoding = None,
    cache: Cache = None,
    device: Device = "auto",
) -> None:
    """Align the tags of two corpora. Run it again to resume."""
    from kakiwake.align.cache import VectorCache
    from kakiwake.align.corpora.alignment import align_corpora
    from kakiwake.align.corpora.corpus import read_categories, read_gold, read_senses
    from kakiwake.align.corpora.methods import Recipe
    from kakiwake.align.corpora.votes import RULES, Rule
    from kakiwake.dictionary.links import check_replaceable, table_lines, write_links
    from kakiwake.model.language_model import LanguageModel

    changes = _given(
        layers=train_layers,
        features=features,
        optimiser=optimiser,
        learning_rate=learning_rate,
        epochs=epochs,
        batch_size=batch_size,
        sentences_a_sense=sentences_a_sense,
        voters_a_tag=voters_a_tag,
        seed=seed,
    )
    limits = _given(min_votes=min_votes, min_share=min_share)
    if changes and method != Method.FINE_TUNED:
        raise KakiwakeError("The fine-tuning options need --method fine-tuned.")
    if shared_tags and method != Method.POOLED:
        raise KakiwakeError("--shared-tags needs --method pooled.")
    if limits and decision != RuleName.THRESHOLD:
        raise KakiwakeError("--min-votes and --min-share need --decision threshold.")
    training = replace(PAPER if paper else Training(), **changes)
    if layer is None:
        layer = PAPER_LAYER if paper else LAYER
    recipe = Recipe(method, layer, not paper, shared_tags, training=training)
    rules = RULES | ({RuleName.THRESHOLD: Rule(**limits)} if limits else {})

    # Whatever can be refused is refused before the long work starts.
    if output:
        check_replaceable(output)
    uses = read_senses(senses, encoding), read_categories(categories, encoding)
    answers = read_gold(gold, encoding) if gold else None
    with progress_bar() as progress:
        table, notes, scores = align_corpora(
            *uses,
            answers,
            recipe,
            rules,
            decision,
            lambda: VectorCache(LanguageModel(device), cache, progress),
        )
    notes = list(map(printable, notes))

    if output:
        write_links(output, table, notes)
    else:
        for line in table_lines(table, notes):
            print("\t".join(map(printable, line.split("\t"))))
    unlinked = sum(not links for links in table.values())
    print(f"{len(table):,} senses, {unlinked:,} with no correspondence", file=sys.stderr)
    for name, scored in scores.items():
        print(f"{name:14}{scored}", file=sys.stderr)


@app.command()
def dictionaries(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The table (default: where the editor finds it)."),
    ] = None,
    cache: Cache = None,
    device: Device = "auto",
) -> None:
    """Link the senses of the guide and of the installed dictionaries to 分類語彙表."""
    from kakiwake.align.cache import VectorCache
    from kakiwake.align.linking.table import link_dictionaries, table_notes
    from kakiwake.dictionary.library import Library
    from kakiwake.dictionary.links import TABLE_NAME, check_replaceable, write_links
    from kakiwake.folders import data_folder
    from kakiwake.model.language_model import LanguageModel

    model = LanguageModel(device)
    output = output or data_folder() / TABLE_NAME
    with Library() as library, progress_bar() as progress:
        check_replaceable(output)
        table = link_dictionaries(library, VectorCache(model, cache, progress))
        write_links(output, table, map(printable, table_notes(library, model.name)))
    linked = Counter(
        (key.sense.partition(":")[0], links[0].origin) for key, links in table.items() if links
    )
    print(printable(f"Linked {linked.total():,} senses: {output}"))
    for (source, origin), count in sorted(linked.items()):
        print(printable(f"{count:9,}  {source}, {origin}"))


@app.command()
def score(
    table: Annotated[Path, typer.Argument(help="An alignment table.")],
    gold: Annotated[Path, typer.Argument(help=_GOLD_HELP)],
    encoding: Encoding = None,
) -> None:
    """Print a table's precision, recall and F."""
    from kakiwake.align.corpora.corpus import read_gold
    from kakiwake.align.corpora.scores import score_table
    from kakiwake.dictionary.links import read_links

    print(score_table(read_links(table), read_gold(gold, encoding)))


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
