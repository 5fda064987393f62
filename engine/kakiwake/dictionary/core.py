"""Reads the core dictionary and its category labels. The core folder's README has the formats."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import kakiwake_resources
from kakiwake.dictionary.guide import Example
from kakiwake.dictionary.senses import Idiom
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import has_kanji, to_hiragana
from kakiwake.messages import Message

CORE_FOLDER = kakiwake_resources.FOLDER / "core"
# Derived from 分類語彙表, so a build without non-commercial data leaves this folder out.
LABELS_FOLDER = CORE_FOLDER / "categories"


class SenseKey(NamedTuple):
    """By gloss, so that reordering the senses or rewording a definition keeps their labels."""

    spelling: str
    reading: str
    gloss: str


@dataclass
class CoreSense:
    definition: str
    gloss: str
    idiom: Idiom | None = None
    examples: list[Example] = field(default_factory=list)
    phrases: list[Example] = field(default_factory=list)


@dataclass
class CoreWord:
    spelling: str
    reading: str
    parts_of_speech: tuple[str, ...]
    other_spellings: tuple[str, ...] = ()
    senses: list[CoreSense] = field(default_factory=list)

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.spelling, *self.other_spellings)

    @property
    def other_readings(self) -> tuple[str, ...]:
        """A kana spelling is its own reading, which may not be the entry's."""
        kana = (to_hiragana(each) for each in self.spellings if not has_kanji(each))
        return tuple(dict.fromkeys(each for each in kana if each != self.reading))

    def key(self, sense: CoreSense) -> SenseKey:
        return SenseKey(self.spelling, self.reading, sense.gloss)


# 分類語彙表 numbers, best first.
Labels = dict[SenseKey, tuple[str, ...]]


@cache
def load_core() -> tuple[CoreWord, ...]:
    return tuple(word for path in sorted(CORE_FOLDER.glob("*.txt")) for word in read_core(path))


@cache
def load_labels() -> Mapping[SenseKey, tuple[str, ...]]:
    """Empty in a build that leaves them out."""
    files = map(read_labels, sorted(LABELS_FOLDER.glob("*.tsv")))
    return {key: numbers for labels in files for key, numbers in labels.items()}


def read_core(path: Path) -> list[CoreWord]:
    words: list[CoreWord] = []
    _read_lines(path, partial(_add_line, words))
    return words


def read_labels(path: Path) -> Labels:
    labels: Labels = {}
    _read_lines(path, partial(_add_label, labels))
    return labels


def _read_lines(path: Path, add: Callable[[str], None]) -> None:
    lines = map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#"):
            continue
        try:
            add(line)
        except ValueError as cause:
            where = Message("{path}:{number}: {cause}", path=path, number=number, cause=cause)
            raise KakiwakeError(where) from cause


def _add_line(words: list[CoreWord], line: str) -> None:
    sign, _, rest = line.partition(" ")
    match sign, [part.strip() for part in rest.split("|")]:
        case "*", [spelling, reading, kinds, *others] if len(others) <= 1:
            spellings = tuple("".join(others).split())
            words.append(CoreWord(spelling, reading, tuple(kinds.split()), spellings))
        case "-", [definition, gloss] if words:
            words[-1].senses.append(CoreSense(definition, gloss))
        case "=", [forms, reading, definition, gloss] if words and forms:
            idiom = Idiom(tuple(map(Example.parse, forms.split())), reading)
            words[-1].senses.append(CoreSense(definition, gloss, idiom))
        case ">", [example] if words and words[-1].senses:
            words[-1].senses[-1].examples.append(Example.parse(example))
        case "+", [phrases] if words and words[-1].senses:
            words[-1].senses[-1].phrases += map(Example.parse, phrases.split())
        case _:
            raise ValueError(f"a line is out of place, or has the wrong fields: {line}")


def _add_label(labels: Labels, line: str) -> None:
    spelling, reading, gloss, numbers = line.split("\t")
    if (key := SenseKey(spelling, reading, gloss)) in labels:
        raise ValueError(f"a sense is labelled twice: {line}")
    labels[key] = tuple(numbers.split())
