"""`kakiwake evaluate senses` and `kakiwake evaluate definitions`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.lab.evaluate.jsemcor import Split, read_jsemcor, require_tuning

_SHOWN_SCORES = 25
_SHOWN_WORDS = 30


def senses(
    archive: Annotated[Path, typer.Argument(help="JSemCor's KAF files, as a tar archive.")],
    part: Split = Split.REPORT,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Take a fixed random sample of this many words.")
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Also score other settings, on the tuning part.")
    ] = False,
    write_counts: Annotated[
        Path | None,
        typer.Option(metavar="FILE.xz", help="Only write the tuning part's sense counts."),
    ] = None,
) -> None:
    """Score the sense in context against the first-sense baseline."""
    from kakiwake.lab.evaluate.senses import count_senses, run_trials, score_methods
    from kakiwake.model.language_model import LanguageModel

    if write_counts:
        count_senses(read_jsemcor(archive, Split.TUNING)).write(write_counts)
        return
    require_tuning(part, compare)
    model = LanguageModel()
    with progress_bar() as progress:
        trials = run_trials(model, archive, part, limit, progress)
    print(printable(f"{model.name}, {part} part: {len(trials):,} words with two or more senses"))
    print("  right  over the most frequent (± standard error)")
    for score in score_methods(trials, compare)[:_SHOWN_SCORES]:
        gain = f"{100 * score.gain:+5.1f} ± {100 * score.error:.1f}"
        print(f"{score.accuracy:7.1%}  {gain}  {score.method}")


def definitions(
    errors: Annotated[Path, typer.Argument(help="Real errors, as JSON lines.")],
    limit: Annotated[int | None, typer.Option(min=1, help="Check only the first rows.")] = None,
) -> None:
    """Measure the share of real words in the findings that have a Japanese definition."""
    from kakiwake.check.checker import Checker
    from kakiwake.dictionary.dictionary import Dictionary
    from kakiwake.lab.data.benchmark import read_mistakes
    from kakiwake.lab.evaluate.definitions import findings_in, measure_coverage

    texts = list(dict.fromkeys(mistake.text for mistake in read_mistakes(errors)[:limit]))
    checker, dictionary = Checker(), Dictionary()
    with progress_bar() as progress:
        marks = list(findings_in(texts, checker, progress))
    print(f"{len(marks):,} findings in {len(texts):,} sentences")
    for title, suggestions in (("the first suggestion", 1), ("every suggestion", None)):
        coverage = measure_coverage(dictionary, marks, suggestions)
        print(f"\nThe written word and {title}")
        print(f"  {coverage.share:.1%} of {coverage.real_words:,} real words are defined")
        _print_counts("by", coverage.defined)
        _print_counts("undefined", coverage.undefined)
        _print_counts("left out as non-words", coverage.non_words)


def _print_counts(label: str, counts: Counter[str]) -> None:
    commonest = ", ".join(f"{name} {count}" for name, count in counts.most_common(_SHOWN_WORDS))
    print(printable(f"  {label} ({counts.total()}): {commonest}"))
