"""Speed and memory of `kakiwake check`, beside one fill-mask call for each site."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kakiwake.check.checker import Checker
from kakiwake.errors import KakiwakeError
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import split_words
from kakiwake.model.device import DeviceChoice


@dataclass(frozen=True)
class Run:
    characters: int
    seconds: float
    megabytes: float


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


def fill_mask_speed(checker: Checker, sentences: Sequence[str]) -> tuple[float, int]:
    """Characters a second with one pipeline call for each one-word site, and those sites' count."""
    from transformers import pipeline

    from kakiwake.model.export.pretrained import load_pretrained

    model, tokenizer = load_pretrained(checker.model.name)
    fill_mask = pipeline("fill-mask", model=model, tokenizer=tokenizer, device="cpu")
    masked = [
        sentence[: site.start] + tokenizer.mask_token + sentence[site.end :]
        for sentence in sentences
        for site in checker.judge.screen.candidates.sites(sentence, split_words(sentence))
        if site.first == site.last
    ]
    fill_mask(masked[0])
    began = time.perf_counter()
    for text in masked:
        fill_mask(text)
    return sum(map(len, sentences)) / (time.perf_counter() - began), len(masked)
