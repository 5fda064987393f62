"""A benchmark folder: real errors and clean text, each split once into two parts."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, Literal, TypeVar

import kakiwake_resources
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import kanji_of
from kakiwake.language.sentences import sentences_of, split_sentences

# Nothing is fitted or tuned on the "report" part.
Part = Literal["fit", "report"]
Row = TypeVar("Row")

GENERAL, TEXTBOOK = "general", "textbook"
# Non-words, idioms, single kanji and moved boundaries, in short sentences.
HARD_SLIPS = "hard-slips"
WRITTEN = {kind: kakiwake_resources.FOLDER / f"{kind}.txt" for kind in (TEXTBOOK, HARD_SLIPS)}
# A confidence is the chance of error in a draft that has this many mistakes.
ERRORS_PER_CHARACTER = 0.001
# Neighbouring lines share an article. Unless empty lines end its documents, a file is cut so.
_BLOCK = 100


@dataclass(frozen=True)
class Mistake:
    text: str
    start: int
    end: int
    right: str
    # The document around the text, where it is known.
    before: str = ""
    after: str = ""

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

    def document(self) -> list[str]:
        """Its sentences."""
        return sentences_of([*self.before.splitlines(), self.text, *self.after.splitlines()])

    def in_its_sentence(self) -> "Mistake":
        """Without the other sentences of its text."""
        spans = [span for span in split_sentences(self.text) if self.overlaps(*span)]
        first, stop = spans[0][0], spans[-1][1]
        return Mistake(self.text[first:stop], self.start - first, self.end - first, self.right)

    def overlaps(self, start: int, end: int) -> bool:
        return start < self.end and end > self.start

    def is_mended_by(self, start: int, end: int, replacement: str) -> bool:
        return self.text[:start] + replacement + self.text[end:] == self.corrected


def read_rows(path: Path, parse: Callable[[Any], Row]) -> list[Row]:
    """A file of JSON lines, each of which has a `text`, and a word from `start` to `end`."""
    rows = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if line.strip():
            try:
                row = json.loads(line)
                if not 0 <= row["start"] < row["end"] <= len(row["text"]):
                    raise ValueError("start and end hold no word of the text")
                rows.append(parse(row))
            except (ValueError, KeyError, TypeError) as error:
                raise KakiwakeError(f"{path}:{number}: not a benchmark row ({error})") from error
    return rows


def read_mistakes(path: Path) -> list[Mistake]:
    def parse(row: Any) -> Mistake:
        around = row.get("before", ""), row.get("after", "")
        mistake = Mistake(row["text"], row["start"], row["end"], row["right"], *around)
        if mistake.wrong != row["wrong"]:
            raise ValueError("start and end do not hold the wrong word")
        return mistake

    return read_rows(path, parse)


def mistakes_by_kind(folder: Path, part: Part) -> dict[str, list[Mistake]]:
    """The files of a subfolder are one kind, which is named after it."""
    kinds: dict[str, list[Mistake]] = defaultdict(list)
    for path in _files(folder, "errors-*.jsonl"):
        kind = path.stem.removeprefix("errors-") if path.parent == folder else path.parent.name
        kinds[kind] += read_mistakes(path)
    if GENERAL not in kinds:
        raise KakiwakeError(f"{folder} holds no errors-{GENERAL}.jsonl.")
    return {
        kind: [mistake for mistake in mistakes if mistake.part == part]
        for kind, mistakes in {
            **kinds,
            **{kind: written_mistakes(kind) for kind in WRITTEN},
        }.items()
    }


def clean_documents_by_genre(folder: Path, part: Part) -> dict[str, list[list[str]]]:
    """A document is its lines. The parts take every second one."""
    genres = {}
    for path in _files(folder, "clean-*.txt"):
        # With no text in a part, a genre would pass for one with no false marks.
        if not (documents := _documents(path)[part == "report" :: 2]):
            raise KakiwakeError(f"{path} needs two documents, or more than {_BLOCK} lines.")
        genres[path.stem.removeprefix("clean-")] = documents
    return genres


def _documents(path: Path) -> list[list[str]]:
    text = path.read_text(encoding="utf-8-sig").strip("\n")
    if "\n\n" in text:
        return [document.splitlines() for document in re.split(r"\n{2,}", text)]
    lines = text.splitlines()
    return [lines[start : start + _BLOCK] for start in range(0, len(lines), _BLOCK)]


def _files(folder: Path, pattern: str) -> list[Path]:
    if not (paths := sorted(folder.rglob(pattern))):
        raise KakiwakeError(f"{folder} holds no {pattern} file.")
    return paths


def written_mistakes(kind: str) -> list[Mistake]:
    """Model-written short sentences, each with one mistake."""
    mistakes = []
    for line in WRITTEN[kind].read_text("utf-8").splitlines():
        if not line.startswith("#"):
            before, wrong, right, after = re.split("[{|}]", line)
            span = len(before), len(before) + len(wrong)
            mistakes.append(Mistake(before + wrong + after, *span, right))
    return mistakes


def files(folder: Path) -> list[Path]:
    return sorted([*folder.rglob("clean-*.txt"), *folder.rglob("*.jsonl")])


def all_text(folder: Path) -> Iterator[str]:
    """Whatever the folder holds, in both parts, which no training text may repeat."""

    def texts(row: Any) -> list[str]:
        text = row["text"]
        own = [row.get("before", ""), text, row.get("after", "")]
        if "right" in row:
            own.append(text[: row["start"]] + row["right"] + text[row["end"] :])
        return own

    for path in sorted(folder.rglob("clean-*.txt")):
        yield path.read_text(encoding="utf-8-sig")
    for path in sorted(folder.rglob("*.jsonl")):
        yield from chain.from_iterable(read_rows(path, texts))
