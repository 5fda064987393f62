"""The order of work in a document that is being written: what the user sees comes first."""

from collections.abc import Container, Iterator
from itertools import chain
from typing import NamedTuple

from kakiwake.check.lines import Line, Splice
from kakiwake.check.sentence import Sentence

# Bounds the work on the document's own thread when every sentence is already known.
_LINES_A_BATCH = 40
_EDITS_REMEMBERED = 20


class Sight(NamedTuple):
    """The lines in view, and the column at which the first comes into view."""

    first: int = 0
    last: int = 0
    column: int = 0


class Batch(NamedTuple):
    sentences: list[str]
    lines: list[Line]


class Agenda:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        # Each with the column of its edit, the latest last.
        self._edited: dict[Line, int] = {}

    def note(self, edit: Splice) -> None:
        for line in edit.old:
            self._edited.pop(line, None)
        for number, line in enumerate(edit.new[:_EDITS_REMEMBERED]):
            self._edited[line] = 0 if number else edit.column

    def edited_batch(self, characters: int, cached: Container[str]) -> Batch | None:
        self._edited = {line: at for line, at in self._edited.items() if not line.checked}
        return _batch(reversed(self._edited.items()), characters, cached)

    def other_batch(self, characters: int, cached: Container[str], sight: Sight) -> Batch | None:
        """The lines in view, and then the rest from there on."""
        lines = self._lines
        visible = enumerate(lines[sight.first : sight.last + 1])
        in_view = ((line, 0 if n else sight.column) for n, line in visible if not line.checked)
        onwards = chain(lines[sight.last :], lines[: sight.first])
        the_rest = ((line, 0) for line in onwards if not line.checked)
        return _batch(in_view, characters, cached) or _batch(the_rest, characters, cached)


def _batch(
    places: Iterator[tuple[Line, int]], characters: int, cached: Container[str]
) -> Batch | None:
    """Within a line, the sentences nearest the column. Cached ones cost nothing."""
    sentences: dict[str, None] = {}
    lines = []
    for line, column in places:
        if not line.outlined:
            continue
        lines.append(line)
        for sentence in sorted(line.sentences, key=lambda each: _distance(each, column)):
            text = sentence.prose.text
            if text in sentences or text in (line.partly or ()):
                continue
            if text in cached:
                sentences[text] = None
            elif characters > 0:
                sentences[text] = None
                characters -= len(text)
        if characters <= 0 or len(lines) == _LINES_A_BATCH:
            break
    return Batch(list(sentences), lines) if lines else None


def _distance(sentence: Sentence, column: int) -> int:
    return max(0, sentence.column - column, column - sentence.column - sentence.prose.end)
