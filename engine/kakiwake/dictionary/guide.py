"""Reads the usage guide. Its format is described in the guide folder's README."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import kakiwake_resources
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

GUIDE_FOLDER = kakiwake_resources.FOLDER / "guide"
_MARKED = re.compile(r"([^{}]*)\{([^{}]+)\}([^{}]*)")


@dataclass(frozen=True)
class Example:
    """A sentence or phrase, and the span of the word it shows."""

    text: str
    start: int
    end: int

    @classmethod
    def parse(cls, marked: str) -> "Example":
        match = _MARKED.fullmatch(marked.strip())
        if not match:
            raise ValueError(f"mark the word once with {{braces}} in: {marked}")
        before, word, after = match.groups()
        return cls(before + word + after, len(before), len(before) + len(word))

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]


@dataclass(frozen=True)
class GuideSense:
    definition: str
    examples: tuple[Example, ...]


@dataclass
class GuideWord:
    spelling: str
    reading: str
    senses: list[GuideSense] = field(default_factory=list)
    phrases: list[Example] = field(default_factory=list)
    # Only fitting reads these, so they are kept as their lines.
    collocations: list[str] = field(default_factory=list)
    # Neighbours that this word may stand in for without being a mistake.
    covers: list[str] = field(default_factory=list)


@dataclass
class GuideGroup:
    reading: str
    tip: str = ""
    words: list[GuideWord] = field(default_factory=list)


@cache
def load_guide() -> tuple[GuideGroup, ...]:
    return tuple(group for path in sorted(GUIDE_FOLDER.glob("*.txt")) for group in read_guide(path))


def guide_phrases() -> list[str]:
    """All that the checker counts, each once."""
    words = [word for group in load_guide() for word in group.words]
    phrases = [phrase.text for word in words for phrase in word.phrases]
    phrases += (one for word in words for line in word.collocations for one in line.split())
    return list(dict.fromkeys(phrases))


def read_guide(path: Path) -> Iterator[GuideGroup]:
    groups: list[GuideGroup] = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                _add_line(groups, line.strip())
            except ValueError as error:
                raise KakiwakeError(
                    Message("{path}:{number}: {cause}", path=path, number=number, cause=error)
                ) from error
            except IndexError as error:
                raise KakiwakeError(
                    Message("{path}:{number}: no group or word has begun", path=path, number=number)
                ) from error
    return iter(groups)


def _add_line(groups: list[GuideGroup], line: str) -> None:
    sign, _, rest = line.partition(" ")
    match sign:
        case "==":
            groups.append(GuideGroup(rest))
        case "tip:":
            groups[-1].tip = rest
        case "*":
            groups[-1].words.append(GuideWord(rest, groups[-1].reading))
        case "-":
            definition, *examples = rest.split("|")
            sense = GuideSense(definition.strip(), tuple(map(Example.parse, examples)))
            groups[-1].words[-1].senses.append(sense)
        case "+":
            groups[-1].words[-1].phrases += map(Example.parse, rest.split())
        case "&":
            groups[-1].words[-1].collocations.append(rest)
        case "covers:":
            groups[-1].words[-1].covers += rest.split()
        case _:
            raise ValueError(f"a line cannot start with {sign!r}")
