"""The order of work in a document that is being written: what the user sees comes first."""

from collections.abc import Container, Iterator
from itertools import chain
from typing import NamedTuple

from kakiwake.check.lines import Line, Splice
from kakiwake.check.outline import Sentence

# Bounds the work on the document's own thread when every sentence is already known.
_LINES_A_BATCH = 40
_EDITS_REMEMBERED = 20
_LINES_ABOVE, _LINES_BELOW = 60, 8


class Sight(NamedTuple):
    """The lines in view, and the column at which the first comes into view."""

    first: int = 0
    last: int = 0
    column: int = 0


class Batch(NamedTuple):
    sentences: list[str]
    lines: list[Line]


class Neighbourhood(NamedTuple):
    """Lines to parse by themselves, for a quick guess at the sentences of an edited one."""

    lines: list[Line]
    edited: int
    # The guess is good only if it starts with this sentence. None at the top of the document.
    anchor: Sentence | None

    def trusted(self, guess: list[tuple[Sentence, ...]]) -> list[tuple[Line, tuple[Sentence, ...]]]:
        """The guess for the edited line, and for those that share a sentence with it."""
        if self.anchor and guess[0][:1] != (self.anchor,):
            return []
        runs_on = [any(sentence.column < 0 for sentence in line) for line in guess] + [False]
        first, stop = self.edited, self.edited + 1
        while runs_on[first]:
            first -= 1
        while runs_on[stop]:
            stop += 1
        return list(zip(self.lines[first:stop], guess[first:stop], strict=True))


class Agenda:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines
        # Each with the column of its edit, the latest last.
        self._edited: dict[Line, int] = {}
        self._unguessed: dict[Line, None] = {}

    def note(self, edit: Splice) -> None:
        for line in edit.old:
            self._edited.pop(line, None)
            self._unguessed.pop(line, None)
        for number, line in enumerate(edit.new[:_EDITS_REMEMBERED]):
            self._edited[line] = 0 if number else edit.column
            self._unguessed[line] = None

    def next_guess(self) -> Neighbourhood | None:
        while self._unguessed:
            line = next(iter(self._unguessed))
            if line.sentences is None and (found := self._around(self._lines.index(line))):
                return found
            self.guessed(line)
        return None

    def guessed(self, line: Line) -> None:
        self._unguessed.pop(line, None)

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

    def _around(self, edited: int) -> Neighbourhood | None:
        """From a nearby line whose first sentence starts on it, and ends above the edit."""
        lines, stop = self._lines, edited + 1 + _LINES_BELOW
        for number in range(edited - 1, max(0, edited - _LINES_ABOVE), -1):
            for first in (lines[number].sentences or ())[:1]:
                ends_on = number + first.prose.source.count("\n")
                if first.column >= 0 and ends_on < edited - 1:
                    return Neighbourhood(lines[number:stop], edited - number, first)
        return Neighbourhood(lines[:stop], edited, None) if edited <= _LINES_ABOVE else None


def _batch(
    places: Iterator[tuple[Line, int]], characters: int, cached: Container[str]
) -> Batch | None:
    """Within a line, the sentences nearest the column. Cached ones cost nothing."""
    sentences: dict[str, None] = {}
    lines = []
    for line, column in places:
        if line.sentences is None:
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
