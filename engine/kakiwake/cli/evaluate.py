"""`kakiwake evaluate`: the checker's benchmarks, and those of the dictionary under it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, get_args

import typer

from kakiwake.check.finding import Sensitivity
from kakiwake.cli import evaluate_alignment, evaluate_meaning, evaluate_rules
from kakiwake.cli.options import Benchmark, Device, Part
from kakiwake.cli.terminal import printable, progress_bar

app = typer.Typer(help="Run a benchmark.", no_args_is_help=True)


@app.command()
def accuracy(
    folder: Benchmark,
    part: Part = "report",
    every: Annotated[int, typer.Option(min=1, help="Take every Nth document of clean text.")] = 1,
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
        report.write_lists(result, thresholds["normal"], thresholds["high"], output)
        report.plot(result, thresholds, output / "found-against-false-marks.png")


@app.command()
def pairs(folder: Benchmark, device: Device = "auto") -> None:
    """The detection paper's five pairs: its method, ours, and its own figures."""
    from kakiwake.check.checker import Checker
    from kakiwake.lab.evaluate.pairs import detection_table, judge, read_pairs, unmarked_table

    rows = read_pairs(folder / "five-pairs.jsonl")
    with progress_bar() as progress:
        methods = judge(Checker("high", device), rows, progress)
    _print_table(detection_table(rows, methods))
    _print_table(unmarked_table(rows, methods))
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
    from kakiwake.lab.evaluate.speed import measure_speed

    table, notes = measure_speed(folder, characters or [100_000], device)
    _print_table(table)
    print(*notes, sep="\n")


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
