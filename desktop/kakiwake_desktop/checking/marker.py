"""Keeps one document's marks up to date: what to check next, and what to do with the answer."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from kakiwake.check.finding import Finding
from kakiwake.documents.prose import Markup
from kakiwake_desktop.text.buffer import Change, Line, Place
from kakiwake_desktop.text.sentences import Sentence, outline
from kakiwake_desktop.text.view import TextView

_PAUSE_MS = 300
# Bounds the window's own work in one step when every sentence is already known.
_LINES_A_STEP = 40
_EDITS_REMEMBERED = 20
_NEARBY_LINES = 60

# Given a line's findings and its text, returns those that the user has not ignored.
Sieve = Callable[[list[Finding], str], list[Finding]]
# The revision that was parsed, and the sentences of the lines that changed. None if it gave up.
Outline = tuple[int, dict[int, tuple[Sentence, ...]]] | None


class Batch(NamedTuple):
    sentences: list[str]
    lines: list[Line]


class Marker(QObject):
    """Findings are kept by the sentence's text, so an edit costs only the sentences it changed."""

    wants_work = Signal()
    progressed = Signal()

    def __init__(self, view: TextView, markup: Markup, sieve: Sieve) -> None:
        super().__init__(view)
        self._view, self._buffer, self._sieve = view, view.buffer, sieve
        self._markup = markup
        self._outlined = markup is Markup.PLAIN
        self._known: dict[str, Sequence[Finding]] = {}
        self._edited: dict[Line, int] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.wants_work)
        self._buffer.edited.connect(self._note_edit)
        view.composing_changed.connect(self._pause.start)

    def is_paused(self) -> bool:
        """While the user types, the processor is theirs."""
        return self._pause.isActive() or self._view.composing

    def share_checked(self) -> float:
        lines = self._buffer.lines
        left = sum([len(line.text) + 1 for line in lines if not line.checked])
        share = 1 - left / sum([len(line.text) + 1 for line in lines]) if left else 1.0
        return share if self._outlined else min(share, 0.999)

    def set_markup(self, markup: Markup) -> None:
        if markup is not self._markup:
            self._markup = markup
            self._outlined = markup is Markup.PLAIN
            self._buffer.revision += 1
            for line in self._buffer.lines:
                line.sentences = None
            self.start_again()

    def start_again(self) -> None:
        """For a new checker or sensitivity."""
        self._known = {}
        for line in self._buffer.lines:
            line.checked = False
        self.progressed.emit()
        self.wants_work.emit()

    def sift_again(self) -> None:
        """For a change in what is ignored."""
        self.mark([line for line in self._buffer.lines if line.marks or self._has_findings(line)])

    def outline_job(self) -> Callable[[], Outline] | None:
        """Markdown must be parsed whole, since one fence changes every line after it.

        That is slow in a long document, so what was just typed is checked before it.
        """
        if self._outlined or self._outline_edits():
            return None
        revision, markup = self._buffer.revision, self._markup
        texts = [line.text for line in self._buffer.lines]
        before = [line.sentences for line in self._buffer.lines]

        def is_typing() -> bool:
            # The parse holds Python's lock, which an input method's keys need too.
            return self._buffer.revision != revision or self._view.composing

        def changed_lines() -> Outline:
            if not (now := outline(texts, markup, give_up=is_typing)):
                return None
            return revision, {n: found for n, found in enumerate(now) if found != before[n]}

        return changed_lines

    def take_outline(self, result: Outline) -> None:
        if result and result[0] == self._buffer.revision:
            for number, sentences in result[1].items():
                line = self._buffer.lines[number]
                line.sentences, line.checked = sentences, False
            self._outlined = True
            self.progressed.emit()

    def next_batch(self, characters: int) -> Batch | None:
        """Edited lines first, then visible ones, then the rest; nearest the user within a line."""
        for tier in self._tiers():
            batch = Batch([], [])
            for line, column in tier:
                batch.lines.append(line)
                for sentence in sorted(self._sentences(line), key=lambda s: _distance(s, column)):
                    text = sentence.prose.text
                    if text not in self._known and text not in batch.sentences:
                        batch.sentences.append(text)
                        characters -= len(text)
                        if characters <= 0:
                            return batch
                if len(batch.lines) == _LINES_A_STEP:
                    break
            if batch.lines:
                return batch
        return None

    def take_findings(self, batch: Batch, findings: list[list[Finding]]) -> None:
        self._known.update(zip(batch.sentences, findings, strict=True))
        self.mark(batch.lines)

    def mark(self, lines: list[Line]) -> None:
        changed = False
        for line in lines:
            found = [
                placed
                for sentence in self._sentences(line)
                for finding in self._known.get(sentence.prose.text, ())
                for placed in sentence.on_line(finding, line.text)
            ]
            marks = tuple(self._sieve(found, line.text)) if found else ()
            changed |= marks != line.marks
            line.marks = marks
            line.checked = all(each.prose.text in self._known for each in self._sentences(line))
        if changed:
            self._buffer.marks_changed.emit()
        self.progressed.emit()

    def sentence_at(self, place: Place) -> tuple[Sentence, int] | None:
        """The sentence around a place, and the place's offset in its prose."""
        for sentence in self._sentences(self._buffer.lines[place.line]):
            if (offset := sentence.offset_in_prose(place.column)) is not None:
                return sentence, offset
        return None

    def finding_in_prose(self, sentence: Sentence, offset: int) -> Finding | None:
        """The whole word, where ruby or markup has narrowed its mark to a part."""
        known = self._known.get(sentence.prose.text, ())
        return next((finding for finding in known if finding.start <= offset < finding.end), None)

    def _sentences(self, line: Line) -> tuple[Sentence, ...]:
        if line.sentences is not None:
            return line.sentences
        [alone] = outline([line.text], self._markup)
        if self._markup is Markup.PLAIN:
            line.sentences = alone
        return alone

    def _outline_edits(self) -> bool:
        """Whether an edited line can be checked on the strength of the lines around it."""
        lines = self._buffer.lines
        for line in [line for line in self._edited if line.sentences is None]:
            number = lines.index(line)
            if (first := _block_start(lines, number)) is None:
                del self._edited[line]
                continue
            last = min(len(lines), number + _NEARBY_LINES)
            stop = next((n for n in range(number + 1, last) if not lines[n].text), last)
            nearby = outline([each.text for each in lines[first:stop]], self._markup)
            line.sentences = nearby[number - first]
        return any(not line.checked for line in self._edited)

    def _has_findings(self, line: Line) -> bool:
        return any(self._known.get(sentence.prose.text) for sentence in line.sentences or ())

    def _tiers(self) -> Iterator[Iterator[tuple[Line, int]]]:
        self._edited = {line: at for line, at in self._edited.items() if not line.checked}
        yield reversed(self._edited.items())
        lines = self._buffer.lines
        first, last = self._view.visible_range()
        visible = enumerate(lines[first.line : last.line + 1])
        yield ((line, 0 if n else first.column) for n, line in visible if not line.checked)
        onwards = chain(lines[last.line :], lines[: first.line])
        yield ((line, 0) for line in onwards if not line.checked)

    def _note_edit(self, change: Change) -> None:
        for line in change.old:
            self._edited.pop(line, None)
        for number, line in enumerate(change.new[:_EDITS_REMEMBERED]):
            self._edited[line] = 0 if number else change.column
        self._outlined = self._markup is Markup.PLAIN
        self._pause.start()


def _block_start(lines: list[Line], before: int) -> int | None:
    """A nearby line above that is known to be outside any code, list item or front matter."""
    for number in range(before - 1, max(0, before - _NEARBY_LINES), -1):
        line = lines[number]
        if line.sentences and line.text[0] not in " \t" and not lines[number - 1].text:
            return number
    return 0 if before < _NEARBY_LINES else None


def _distance(sentence: Sentence, column: int) -> int:
    return max(0, sentence.column - column, column - sentence.column - sentence.prose.end)
