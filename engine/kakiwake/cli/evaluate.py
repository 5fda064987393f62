"""`kakiwake evaluate`: the checker's benchmarks, and those of the dictionary under it."""

import random
import statistics
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from kakiwake.check.finding import Sensitivity
from kakiwake.cli import evaluate_alignment, evaluate_meaning, evaluate_rules
from kakiwake.cli.options import Benchmark, Device
from kakiwake.cli.terminal import printable, progress_bar

app = typer.Typer(help="Run a benchmark.", no_args_is_help=True)


_TIMED_LINES = 500
_BASELINE_LINES = 25


@app.command()
def accuracy(
    folder: Benchmark,
    part: Annotated[
        Literal["fit", "report"], typer.Option(help="Study the fit part; quote the report part.")
    ] = "report",
    every: Annotated[int, typer.Option(min=1, help="Take every Nth line of clean text.")] = 1,
    output: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the plot, misses and false marks.")
    ] = None,
    device: Device = "auto",
) -> None:
    """Errors found, first suggestions and false marks."""
    from kakiwake.check.checker import Checker
    from kakiwake.lab.evaluate import accuracy_report as report
    from kakiwake.lab.evaluate.accuracy import measure_accuracy

    checker = Checker(device=device)
    with progress_bar() as progress:
        result = measure_accuracy(checker, folder, part, every, progress)
    thresholds = {name: checker.judge.threshold(name) for name in get_args(Sensitivity)}
    print(printable(f"{checker.model.name} on {checker.model.device.name}, {part} part\n"))
    _print_table(report.measures(result, thresholds))
    _print_table(report.losses(result, thresholds["normal"]))
    _print_table(report.calibration(result))
    if output:
        output.mkdir(parents=True, exist_ok=True)
        report.write_lists(result, thresholds["normal"], output)
        report.plot(result, thresholds, output / "found-against-false-marks.png")


@app.command()
def pairs(folder: Benchmark, device: Device = "auto") -> None:
    """The detection paper's five pairs: its method, ours, and its own figures."""
    from kakiwake.check.checker import Checker
    from kakiwake.lab.evaluate.pairs import PAPER, detection, judge, read_rows, word_accuracy

    rows = read_rows(folder / "five-pairs.jsonl")
    with progress_bar() as progress:
        methods = judge(Checker("high", device), rows, progress)
    scores = {
        "/".join(pair): [*(detection(rows, one, pair) for one in methods.values()), paper[:2]]
        for pair, paper in PAPER.items()
    }
    scores["mean"] = [
        (statistics.fmean(f for f, _ in column), statistics.fmean(s for _, s in column))
        for column in zip(*scores.values(), strict=True)
    ]
    columns = [*methods, "the paper"]
    _print_table(
        [["F / specificity", *columns]]
        + [[name, *(f"{f:.1f} / {s:.1f}" for f, s in row)] for name, row in scores.items()]
    )
    _print_table(
        [["Correct sentences left unmarked", *columns]]
        + [
            [word, *(f"{word_accuracy(rows, one, word):.1f}" for one in methods.values()), str(own)]
            for pair, paper in PAPER.items()
            for word, own in zip(pair, paper[2:], strict=True)
        ]
    )
    print(
        "The paper used newspaper text and Tohoku's BERT; both differ here. A word of several\n"
        "tokens is scored by the chain rule, and ranks where that chance would put one token;\n"
        "a token that both words share stays unmasked. Told the pair, ours picks between the two\n"
        "words as the paper does, with no screen or threshold; the other column is the checker."
    )


@app.command()
def speed(
    folder: Benchmark,
    characters: Annotated[
        list[int] | None, typer.Option(min=1, help="A length of text to check; may be repeated.")
    ] = None,
    device: Device = "auto",
) -> None:
    """Speed and memory, against one transformers fill-mask call for each site."""
    from kakiwake.check.checker import Checker
    from kakiwake.lab.data.benchmark import Part, clean_lines_by_genre, mistakes_by_kind
    from kakiwake.lab.evaluate.speed import fill_mask_speed, run_check, sentence_seconds

    parts: tuple[Part, ...] = ("report", "fit")
    lines = []
    for part in parts:
        own = [line for genre in clean_lines_by_genre(folder, part).values() for line in genre]
        lines += random.Random(0).sample(own, len(own))
    for part in parts:
        lines += [row.text for rows in mistakes_by_kind(folder, part).values() for row in rows]
    ends = list(accumulate(map(len, lines)))
    # Before anything large is loaded here: a child's peak memory starts from its parent's.
    runs = [
        run_check([line for line, end in zip(lines, ends, strict=True) if end <= length], device)
        for length in characters or [100_000]
    ]
    checker = Checker(device=device)
    times = sentence_seconds(checker, lines[:_TIMED_LINES])
    baseline, calls = fill_mask_speed(checker, lines[:_BASELINE_LINES])
    _print_table(
        [["Characters", "Seconds", "Characters a second", "Times fill-mask", "Peak MB"]]
        + [
            [
                f"{run.characters:,}",
                f"{run.seconds:.1f}",
                f"{run.characters / run.seconds:,.0f}",
                f"{run.characters / run.seconds / baseline:.0f}",
                f"{run.megabytes:.0f}",
            ]
            for run in runs
        ]
    )
    sample = ends[_BASELINE_LINES - 1]
    print(f"Fill-mask: {baseline:.1f} characters a second ({calls} sites in {sample} characters)")
    median, *_, slow = (1000 * t for t in statistics.quantiles(times, n=20)[9:])
    print(f"One sentence: median {median:.0f} ms, 95th percentile {slow:.0f} ms")


def _print_table(rows: Iterable[list[str]]) -> None:
    """As Markdown, ready for the docs."""
    header, *body = rows
    for row in (header, ["---"] * len(header), *body):
        print(printable("| " + " | ".join(row) + " |"))
    print()


app.command()(evaluate_meaning.senses)
app.command()(evaluate_meaning.coverage)
app.command()(evaluate_meaning.definitions)
app.command()(evaluate_meaning.sense_counts)
app.command()(evaluate_alignment.alignment)
app.command()(evaluate_alignment.links)
app.command()(evaluate_alignment.core_links)
app.command()(evaluate_rules.slips)
app.command()(evaluate_rules.spellings)
