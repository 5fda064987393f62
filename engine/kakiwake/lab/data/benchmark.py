"""A benchmark folder: real errors and clean text, each split once into two parts."""

import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import kakiwake_resources
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import kanji_of

# Nothing is fitted or tuned on the "report" part.
Part = Literal["fit", "report"]

GENERAL, TEXTBOOK = "general", "textbook"
# A confidence is the chance of error in a draft that has this many mistakes.
ERRORS_PER_CHARACTER = 0.001
# Neighbouring lines share an article, so clean text alternates in blocks.
_BLOCK = 100


@dataclass(frozen=True)
class Mistake:
    text: str
    start: int
    end: int
    right: str

    @property
    def wrong(self) -> str:
        return self.text[self.start : self.end]

    @property
    def corrected(self) -> str:
        return self.text[: self.start] + self.right + self.text[self.end :]

    @property
    def pair(self) -> int:
        """A hash of the kanji that differ: the same for the pair's inflections and its reverse."""
        wrong, right = set(kanji_of(self.wrong)), set(kanji_of(self.right))
        return zlib.crc32("".join(sorted(wrong ^ right)).encode())

    @property
    def part(self) -> Part:
        return "fit" if self.pair % 2 else "report"

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and end > self.start

    def is_mended_by(self, start: int, end: int, replacement: str) -> bool:
        return self.text[:start] + replacement + self.text[end:] == self.corrected


def read_mistakes(path: Path) -> list[Mistake]:
    mistakes = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if line.strip():
            try:
                row = json.loads(line)
                mistakes.append(Mistake(row["text"], row["start"], row["end"], row["right"]))
                if mistakes[-1].wrong != row["wrong"]:
                    raise ValueError("start and end do not hold the wrong word")
            except (ValueError, KeyError, TypeError) as error:
                raise KakiwakeError(f"{path}:{number}: not an error row ({error})") from error
    return mistakes


def mistakes_by_kind(folder: Path, part: Part) -> dict[str, list[Mistake]]:
    kinds = {
        kind: read_mistakes(path) for kind, path in _files(folder, "errors-", ".jsonl").items()
    }
    if GENERAL not in kinds:
        raise KakiwakeError(f"{folder} holds no errors-{GENERAL}.jsonl.")
    return {
        kind: [mistake for mistake in mistakes if mistake.part == part]
        for kind, mistakes in {**kinds, TEXTBOOK: textbook_mistakes()}.items()
    }


def clean_lines_by_genre(folder: Path, part: Part) -> dict[str, list[str]]:
    return {
        genre: [
            line
            for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines())
            if number // _BLOCK % 2 == (part == "report")
        ]
        for genre, path in _files(folder, "clean-", ".txt").items()
    }


def _files(folder: Path, prefix: str, suffix: str) -> dict[str, Path]:
    paths = sorted(folder.glob(f"{prefix}*{suffix}"))
    if not paths:
        raise KakiwakeError(f"{folder} holds no {prefix}*{suffix} file.")
    return {path.stem.removeprefix(prefix): path for path in paths}


def textbook_mistakes() -> list[Mistake]:
    """Model-written short sentences, each with one mistake that schools teach."""
    mistakes = []
    for line in (kakiwake_resources.FOLDER / "textbook.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            before, wrong, right, after = re.split("[{|}]", line)
            span = len(before), len(before) + len(wrong)
            mistakes.append(Mistake(before + wrong + after, *span, right))
    return mistakes
