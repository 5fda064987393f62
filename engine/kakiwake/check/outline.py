"""Finds the sentences on each line, and after an edit on just the lines that it can affect."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from kakiwake.check.lines import Line
from kakiwake.check.sentence import Sentence, quotations_after, sentences_in
from kakiwake.documents.markup.pieces import Include
from kakiwake.documents.prose import Markup, Unchecked, stretches


class Outline(NamedTuple):
    """Of some lines in a row, from the one numbered `first`."""

    first: int
    sentences: list[tuple[Sentence, ...]]
    # By the number of the line.
    unchecked: dict[int, list[Unchecked | Include]]
    opening_stretches: set[int]
    # Whether the outline of the lines below still holds.
    rejoins: bool


def outline(lines: Sequence[Line], markup: Markup, characters: int | None = None) -> Outline:
    """From above the first line that is not outlined, until the old outline holds again.

    It stops sooner, at the end of a stretch, once it is `characters` past that line.
    """
    changed = next(number for number, line in enumerate(lines) if not line.outlined)
    # A stretch depends on the next one, so the one before the changed one is read again too.
    above = (number for number in range(changed - 1, 0, -1) if lines[number].opens_stretch)
    next(above, 0)
    first = next(above, 0)
    starts = [0, *accumulate([len(line.text) + 1 for line in lines])]
    text = "\n".join([line.text for line in lines])
    sentences: dict[int, list[Sentence]] = defaultdict(list)
    unchecked: dict[int, list[Unchecked | Include]] = defaultdict(list)
    opening, stop, rejoins = {first}, len(lines), True

    def line_at(offset: int) -> int:
        return bisect_right(starts, offset) - 1

    for stretch in stretches(text, markup, starts[first]):
        for passage in stretch.passages:
            quotations = 0
            for start, prose in sentences_in(passage):
                for number in range(line_at(start), line_at(start + prose.end - 1) + 1):
                    sentences[number].append(Sentence(prose, start - starts[number], quotations))
                quotations = quotations_after(prose.text, quotations)
        pieces: list[Unchecked | Include] = [*stretch.unchecked, *stretch.includes]
        for piece in pieces:
            at = starts[number := line_at(piece.start)]
            unchecked[number].append(piece._replace(start=piece.start - at, end=piece.end - at))
        number = line_at(stretch.end)
        if stretch.end == starts[number] and stretch.end < len(text):
            opening.add(number)
            if number > changed:
                as_before = lines[number].outlined and lines[number].opens_stretch
                if as_before or (characters and stretch.end - starts[changed] >= characters):
                    stop, rejoins = number, as_before
                    break
    on_lines = [tuple(sentences.pop(number, ())) for number in range(first, stop)]
    return Outline(first, on_lines, dict(unchecked), opening, rejoins)
