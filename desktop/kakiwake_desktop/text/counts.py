"""How long a text is, as schools and publishers count it."""

from math import ceil
from typing import NamedTuple

from kakiwake.check.lines import Line, Splice
from kakiwake.documents.prose import Markup, passages

# 原稿用紙 has 20 rows of 20 squares.
_SQUARES_A_ROW = _ROWS_A_SHEET = 20
_NO_SQUARE = dict.fromkeys(
    [*range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0), 0x200D, 0x3099, 0x309A]
)


class Extent(NamedTuple):
    characters: int
    sheets: int


def _length_of(text: str) -> int:
    """Ruby, notes, line ends, variation selectors and combining sound marks take no square."""
    prose = passages(text, Markup.PARAGRAPHS)
    return sum(len(passage.text.translate(_NO_SQUARE)) for passage in prose)


class Lengths:
    """Each line is measured once, when it is first counted."""

    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        self._known: list[int | None] = [None] * len(lines)
        self._whole: Extent | None = None

    def follow(self, edit: Splice) -> None:
        self._known[edit.first : edit.first + len(edit.old)] = [None] * len(edit.new)
        self._whole = None

    def whole(self) -> Extent:
        if self._whole:
            return self._whole
        lengths = self._of(0, len(self._lines))
        rows = sum([ceil(length / _SQUARES_A_ROW) or 1 for length in lengths])
        if not self._lines[-1].text:
            rows -= 1
        self._whole = Extent(sum(lengths), ceil(rows / _ROWS_A_SHEET))
        return self._whole

    def between(self, start: tuple[int, int], end: tuple[int, int]) -> int:
        """From one line and column to another."""
        (first, left), (last, right) = start, end
        if first == last:
            return _length_of(self._lines[first].text[left:right])
        ends = self._lines[first].text[left:], self._lines[last].text[:right]
        return sum(self._of(first + 1, last)) + sum(map(_length_of, ends))

    def _of(self, first: int, stop: int) -> list[int]:
        self._known[first:stop] = lengths = [
            _length_of(line.text) if known is None else known
            for line, known in zip(self._lines[first:stop], self._known[first:stop], strict=True)
        ]
        return lengths
