"""`kakiwake evaluate senses`, `coverage`, `definitions` and `sense-counts`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.options import Cache, Device, Part
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.errors import KakiwakeError
from kakiwake.lab.evaluate.jsemcor import read_jsemcor
from kakiwake.lab.evaluate.split import Split, require_tuning

_SHOWN_WORDS = 30


def senses(
    sentences: Annotated[Path, typer.Argument(help="Headword, reading, gloss and sentence.")],
    part: Split = Split.REPORT,
    pointing: Annotated[
        bool, typer.Option("--pointing", help="Point at each word, and do not select it.")
    ] = False,
    fit: Annotated[bool, typer.Option("--fit", help="Print new weights as well.")] = False,
    cache: Cache = None,
    device: Device = "auto",
) -> None:
    """Score the marked sense and its category, on sentences written apart from the dictionary."""
    from kakiwake.align.cache import VectorCache
    from kakiwake.lab.evaluate import senses as benchmark
    from kakiwake.model.language_model import LanguageModel

    require_tuning(part, fit)
    rows = benchmark.read_sentences(sentences, part)
    model = LanguageModel(device)
    with progress_bar() as progress:
        trials = benchmark.run_trials(rows, VectorCache(model, cache, progress), pointing)
    if not any(sense.categories for trial in trials for sense in trial.entry.senses):
        raise KakiwakeError("No sense here has a category: run `kakiwake dictionary install`.")
    print(printable(f"{model.name}, {part} part"))
    for row in (row for row in rows if not row.sense):
        print(printable(f"left out, as the dictionary has no such gloss: {row.word}, {row.gloss}"))
    for method, outcome in benchmark.score_methods(trials).items():
        print(f"{method:24}{outcome}")
    for line in benchmark.fitted_lines(trials) if fit else ():
        print(line)


def coverage(
    words: Annotated[Path, typer.Argument(help="Words, one a line.")],
    part: Split = Split.REPORT,
    text: Annotated[
        bool, typer.Option("--text", help="The file is running text: point at its words.")
    ] = False,
) -> None:
    """Measure the share of words that have an entry, and what their entries hold."""
    from kakiwake.lab.evaluate import coverage as benchmark

    entries = benchmark.pointed_entries if text else benchmark.typed_entries
    total, counts, missing = benchmark.measure_words(entries(benchmark.read_lines(words), part))
    print(f"{total:,} words, {part} part")
    for name, count in counts.items():
        print(f"{count / total:7.1%}  {name}")
    print(printable(f"with no entry ({len(missing)}): {', '.join(missing[:_SHOWN_WORDS])}"))


def sense_counts(
    archive: Annotated[Path, typer.Argument(help="JSemCor's KAF files, as a tar archive.")],
    output: Annotated[Path, typer.Argument(metavar="FILE.xz")],
) -> None:
    """Count the tags of JSemCor's tuning part, which put WordNet's senses in order."""
    from kakiwake.dictionary.sense_counts import SenseCounts

    words = read_jsemcor(archive, Split.TUNING)
    SenseCounts(Counter((word.lemma, word.synset) for word in words)).write(output)


def definitions(
    errors: Annotated[Path, typer.Argument(help="Real errors, as JSON lines.")],
    part: Part = "report",
    limit: Annotated[int | None, typer.Option(min=1, help="Check only the first rows.")] = None,
) -> None:
    """Measure the share of real words in the findings that have a Japanese definition."""
    from kakiwake.check.checker import Checker
    from kakiwake.dictionary.dictionary import Dictionary
    from kakiwake.lab.data.benchmark import read_mistakes
    from kakiwake.lab.evaluate.definitions import findings_in, measure_coverage

    mistakes = [mistake for mistake in read_mistakes(errors) if mistake.part == part]
    texts = list(dict.fromkeys(mistake.text for mistake in mistakes[:limit]))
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
