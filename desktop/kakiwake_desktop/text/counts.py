"""How long a text is, as schools and publishers count it."""

from math import ceil
from typing import NamedTuple

from kakiwake.documents.prose import passages
from kakiwake_desktop.text.buffer import Line, Place

# 原稿用紙 has 20 rows of 20 squares.
_SQUARES_A_ROW = _ROWS_A_SHEET = 20
_NO_SQUARE = dict.fromkeys(
    [*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0), 0x200D, 0x3099, 0x309A]
)


class Counts(NamedTuple):
    characters: int
    sheets: int


def _length_of(text: str) -> int:
    """Ruby, notes, line ends, variation selectors and combining sound marks take no square."""
    return sum(len(passage.text.translate(_NO_SQUARE)) for passage in passages(text))


def count_between(lines: list[Line], start: Place, end: Place) -> int:
    first, last = lines[start.line].text, lines[end.line].text
    if start.line == end.line:
        return _length_of(first[start.column : end.column])
    ends = [Line(first[start.column :]), Line(last[: end.column])]
    return count(lines[start.line + 1 : end.line] + ends).characters


def count(lines: list[Line]) -> Counts:
    characters = rows = 0
    for line in lines:
        if line.length is None:
            line.length = _length_of(line.text)
        characters += line.length
        rows += ceil(line.length / _SQUARES_A_ROW) or 1
    if not lines[-1].text:
        rows -= 1
    return Counts(characters, ceil(rows / _ROWS_A_SHEET))
