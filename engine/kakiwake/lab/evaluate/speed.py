"""Speed and memory of `kakiwake check`, beside one fill-mask call for each site."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from kakiwake.check.checker import Checker
from kakiwake.errors import KakiwakeError
from kakiwake.lab.data.benchmark import Part, clean_documents_by_genre, mistakes_by_kind
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import split_words
from kakiwake.model.device import DeviceChoice

_TIMED_LINES, _BASELINE_LINES = 500, 25


@dataclass(frozen=True)
class Run:
    characters: int
    seconds: float
    megabytes: float


def measure_speed(
    folder: Path, lengths: Sequence[int], device: DeviceChoice
) -> tuple[list[list[str]], list[str]]:
    """A table with a row for each length of text, and notes."""
    lines = _benchmark_lines(folder)
    ends = list(accumulate(map(len, lines)))
    # Before anything large is loaded here: a child's peak memory starts from its parent's.
    runs = [run_check(lines[: bisect(ends, length)], device) for length in lengths]
    checker = Checker(device=device)
    times = sentence_seconds(checker, lines[:_TIMED_LINES])
    median, *_, slow = (1000 * t for t in statistics.quantiles(times, n=20)[9:])
    baseline, calls = fill_mask_speed(checker, lines[:_BASELINE_LINES])
    table = [["Characters", "Seconds", "Characters a second", "Times fill-mask", "Peak MB"]]
    for run in runs:
        rate = run.characters / run.seconds
        figures = f"{run.seconds:.1f}", f"{rate:,.0f}", f"{rate / baseline:.0f}"
        table.append([f"{run.characters:,}", *figures, f"{run.megabytes:.0f}"])
    sample = ends[_BASELINE_LINES - 1]
    return table, [
        f"Fill-mask: {baseline:.1f} characters a second ({calls} sites in {sample} characters)",
        f"One sentence: median {median:.0f} ms, 95th percentile {slow:.0f} ms",
    ]


def _benchmark_lines(folder: Path) -> list[str]:
    parts: tuple[Part, ...] = ("report", "fit")
    lines = []
    for part in parts:
        genres = clean_documents_by_genre(folder, part).values()
        own = [line for genre in genres for document in genre for line in document]
        lines += random.Random(0).sample(own, len(own))
    for part in parts:
        lines += [row.text for rows in mistakes_by_kind(folder, part).values() for row in rows]
    return lines


def run_check(lines: Sequence[str], device: DeviceChoice) -> Run:
    """A process of its own, from start to exit, so that nothing is cached."""
    if sys.platform == "win32":
        raise KakiwakeError("The speed benchmark needs Linux or macOS.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        path.write_text("\n".join(lines), encoding="utf-8")
        command = [sys.executable, "-m", "kakiwake", "check", "--format=json", f"--device={device}"]
        began = time.perf_counter()
        with subprocess.Popen([*command, path], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise KakiwakeError("`kakiwake check` failed, so there is nothing to measure.")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(sum(map(len, lines)), seconds, peak_bytes / 1e6)


def sentence_seconds(checker: Checker, lines: Sequence[str]) -> list[float]:
    """The time for each sentence, checked alone as after an edit."""
    times = []
    for sentence in dict.fromkeys(sentences_of(lines)):
        began = time.perf_counter()
        checker.check(sentence)
        times.append(time.perf_counter() - began)
    return times


def fill_mask_speed(checker: Checker, lines: Sequence[str]) -> tuple[float, int]:
    """Characters a second with one pipeline call for each one-word site, and those sites' count."""
    from transformers import pipeline

    from kakiwake.model.export.pretrained import load_pretrained

    model, tokenizer = load_pretrained(checker.model.name)
    fill_mask = pipeline("fill-mask", model=model, tokenizer=tokenizer, device="cpu")
    masked = [
        line[: site.start] + tokenizer.mask_token + line[site.end :]
        for line in lines
        for words in [split_words(line)]
        for site in checker.judge.screen.sources.candidates.sites(
            line, words, range(len(words)), ()
        )
        if site.first == site.last
    ]
    fill_mask(masked[0])
    began = time.perf_counter()
    for text in masked:
        fill_mask(text)
    return sum(map(len, lines)) / (time.perf_counter() - began), len(masked)
