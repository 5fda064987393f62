"""An `Accuracy` as tables to read, lists to study and a plot."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import get_args

import numpy as np

from kakiwake.lab.data.benchmark import ERRORS_PER_CHARACTER, GENERAL, TEXTBOOK
from kakiwake.lab.data.read_marks import sentence_key
from kakiwake.lab.evaluate.accuracy import Accuracy, Stage

Row = list[str]

_CONFIDENCE_BANDS = (0.05, 0.2, 0.5, 0.8, 1.0)


def measures(result: Accuracy, thresholds: dict[str, float]) -> Iterator[Row]:
    levels = thresholds.values()
    yield ["Measure", *thresholds]
    for kind, outcomes in result.outcomes.items():
        name = f"{kind} ({len(outcomes)})"
        yield [f"{name}: found", *(f"{result.found(kind, t):.1%}" for t in levels)]
        yield [
            f"{name}: first suggestion right",
            *(f"{result.first_right(kind, t):.1%}" for t in levels),
        ]
        for listed, label in ((True, "listed"), (False, "unlisted")):
            own = [result.found_by_listing(kind, t, listed=listed) for t in levels]
            yield [f"{kind}: found, of {own[0][0]} {label} pairs", *(f"{s:.1%}" for _, s in own)]
    yield [f"{TEXTBOOK}: corrected", *(f"{result.corrected(TEXTBOOK, t):.1%}" for t in levels)]
    novel = [result.corrected_beyond_guide(threshold) for threshold in levels]
    yield [
        f"{TEXTBOOK}: corrected, of the {novel[0][0]} with no phrase of the guide",
        *(f"{share:.1%}" for _, share in novel),
    ]
    yield [
        f"{TEXTBOOK}: marks in the {result.textbook.lines} correct forms",
        *(str(len(result.textbook.marks_above(t))) for t in levels),
    ]
    for genre, text in result.genres.items():
        name = f"false marks: {genre} ({text.characters:,} characters)"
        yield [name, *(f"{text.false_marks(t):.2f}" for t in levels)]
    yield ["false marks: mean", *(f"{result.false_marks(t):.2f}" for t in levels)]
    marks = [[m for text in result.genres.values() for m in text.marks_above(t)] for t in levels]
    yield ["all marks in clean text", *(str(len(own)) for own in marks)]
    for label, verdict in (("read, and real errors", True), ("not read", None)):
        counts = (sum(mark.is_real_error is verdict for mark in own) for own in marks)
        yield [f"of those, {label}", *map(str, counts)]


def losses(result: Accuracy, threshold: float) -> Iterator[Row]:
    stages = get_args(Stage)
    yield [
        "Errors",
        "Right word among the candidates",
        "Past the screen",
        *(f"Missed at: {s}" for s in stages),
    ]
    for kind, outcomes in result.outcomes.items():
        lost = Counter(one.stage for one in outcomes if not one.is_found(threshold))
        shares = (
            f"{share:.1%}" for share in (result.among_candidates(kind), result.past_screen(kind))
        )
        yield [kind, *shares, *(str(lost[stage]) for stage in stages)]


def calibration(result: Accuracy) -> Iterator[Row]:
    """How many marks of each confidence are errors, were `general` ones at the assumed rate."""
    yield ["Confidence", "Marks that are errors"]
    for low, high in pairwise(_CONFIDENCE_BANDS):
        found = result.found(GENERAL, low) - result.found(GENERAL, high)
        errors = 1000 * ERRORS_PER_CHARACTER * found
        marks = errors + result.false_marks(low) - result.false_marks(high)
        yield [f"{low:.2f} to {high:.2f}", f"{errors / marks:.0%}" if marks else "none"]


def write_lists(result: Accuracy, threshold: float, least: float, folder: Path) -> None:
    """The misses at `threshold`, and the false marks down to `least`."""
    _write(
        folder / "misses.tsv",
        ["kind", "lost at", "confidence", "wrong", "right", "text"],
        (
            [
                kind,
                one.stage,
                f"{one.suspicion.chance if one.suspicion else 0:.3f}",
                one.mistake.wrong,
                one.mistake.right,
                one.mistake.text,
            ]
            for kind, outcomes in result.outcomes.items()
            for one in outcomes
            if not one.is_found(threshold)
        ),
    )
    _write(
        folder / "false-marks.tsv",
        ["key", "start", "end", "read", "genre", "confidence", "word", "suggestion", "text"],
        (
            [
                *(sentence_key(text), str(one.start), str(one.end)),
                *("no" if verdict is None else "yes", genre, f"{one.chance:.3f}"),
                *(text[one.start : one.end], one.suggestions[0], text),
            ]
            for genre, clean in {**result.genres, TEXTBOOK: result.textbook}.items()
            for text, one, verdict in clean.marks_above(least)
            if not verdict
        ),
    )


def plot(result: Accuracy, thresholds: dict[str, float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    levels = 1 / (1 + np.exp(-np.linspace(-6, 7, 200)))
    false_marks = [result.false_marks(level) for level in levels]
    for kind in result.outcomes:
        axes.plot(false_marks, [100 * result.found(kind, level) for level in levels], label=kind)
    for name, threshold in thresholds.items():
        axes.axvline(result.false_marks(threshold), color="grey", linestyle=":")
        axes.annotate(f" {name}", (result.false_marks(threshold), 3), color="dimgrey")
    axes.set(xlim=(0, 1.5), ylim=(0, 100))
    axes.set(xlabel="False marks per 1,000 characters", ylabel="Errors found (%)")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=110)


def _write(path: Path, header: Row, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([header, *rows])
