"""Qt's document, and beside it the user's exact text, which the engine checks."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.finding import Finding
from kakiwake_desktop.text.counts import Lengths
from kakiwake_desktop.text.qt_text import StandIns, from_utf16, to_utf16
from kakiwake_desktop.text.spacing import SpacedLayout


class LineColumn(NamedTuple):
    line: int
    column: int


class Span(NamedTuple):
    line: int
    start: int
    end: int

    def holds(self, place: LineColumn) -> bool:
        return place.line == self.line and self.start <= place.column < self.end


class Mark(NamedTuple):
    """A finding where the editor shows it. Its offsets are in its line."""

    line: int
    finding: Finding

    @property
    def place(self) -> LineColumn:
        return LineColumn(self.line, self.finding.start)

    @property
    def span(self) -> Span:
        return Span(self.line, self.finding.start, self.finding.end)


class Spot(NamedTuple):
    """A place in any document, as the lists show it."""

    buffer: "TextBuffer"
    span: Span
    line_text: str
    place_name: str
    finding: Finding | None = None

    def is_current(self) -> bool:
        """A list can outlive the text that it was made from."""
        lines = self.buffer.lines
        return self.span.line < len(lines) and lines[self.span.line].text == self.line_text

    def sentence(self) -> str:
        found = self.buffer.checked.sentence_at(*self.span[:2]) if self.is_current() else None
        return found[0].prose.text if found else self.line_text

    def word_in_prose(self) -> str:
        """Without ruby, and whole where markup has narrowed its mark."""
        line, start, end = self.span
        first, last = (self.buffer.checked.sentence_at(line, at) for at in (start, end - 1))
        if not (first and last and first[0] == last[0]):
            return self.line_text[start:end]
        whole = self.buffer.lines[line].finding_in_prose(*first) if self.finding else None
        return whole.word if whole else first[0].prose.text[first[1] : last[1] + 1]


class TextBuffer(QObject):
    """Lines and columns count from zero, in code points. An edit costs only its own lines."""

    edited = Signal()
    marks_changed = Signal()

    def __init__(self, checked: CheckedDocument) -> None:
        super().__init__()
        self.checked, text = checked, checked.text()
        self.lines = self.checked.lines
        self.lengths = Lengths(self.lines)
        self.stand_ins = StandIns(text)
        self.document = QTextDocument(self)
        self.document.setDocumentMargin(1)
        self.layout = SpacedLayout(self.document)
        self.document.setDocumentLayout(self.layout)
        self.document.setPlainText(self.stand_ins.to_qt(text))
        self.document.setModified(False)
        self.document.contentsChange.connect(self._follow)

    def text(self) -> str:
        return self.checked.text()

    def marks(self) -> list[Mark]:
        return [
            Mark(number, finding)
            for number, line in enumerate(self.lines)
            if line.findings
            for finding in line.findings
        ]

    def mark_at(self, place: LineColumn) -> Mark | None:
        """The mark that starts at or covers the place, or else the one that ends there."""
        findings = self.lines[place.line].findings
        touching = [f for f in findings if f.start <= place.column <= f.end]
        return Mark(place.line, touching[-1]) if touching else None

    def place(self, position: int) -> LineColumn:
        block = self.document.findBlock(position)
        number = block.blockNumber()
        return LineColumn(number, from_utf16(self.lines[number].text, position - block.position()))

    def places(self, offsets: Sequence[int]) -> list[LineColumn]:
        """For code point offsets in the whole text."""
        starts = [0, *accumulate([len(line.text) + 1 for line in self.lines])]
        lines = [bisect_right(starts, offset) - 1 for offset in offsets]
        return [
            LineColumn(line, at - starts[line]) for line, at in zip(lines, offsets, strict=True)
        ]

    def select(self, line: int, start: int, end: int) -> QTextCursor:
        block = self.document.findBlockByNumber(line)
        text = self.lines[line].text
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + to_utf16(text, start))
        cursor.setPosition(block.position() + to_utf16(text, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def find(self, wanted: str) -> list[Span]:
        """The text as typed, but for upper and lower case."""
        pattern = re.compile(re.escape(wanted), re.IGNORECASE)
        return [
            Span(number, *match.span())
            for number, line in enumerate(self.lines if wanted else ())
            for match in pattern.finditer(line.text)
        ]

    def replace(self, spans: Sequence[Span], text: str) -> None:
        self.change([(span, text) for span in spans])

    def change(self, edits: Sequence[tuple[Span, str]]) -> None:
        """Put each text in place of its span, given in order, as one undo step."""
        whole = QTextCursor(self.select(*edits[0][0]))
        whole.beginEditBlock()
        for span, text in reversed(edits):
            self.select(*span).insertText(self.stand_ins.to_qt(text))
        whole.endEditBlock()

    def _follow(self, position: int, _removed: int, added: int) -> None:
        document = self.document
        block = document.findBlock(position)
        first = block.blockNumber()
        last = document.findBlock(min(position + added, document.characterCount() - 1))
        texts = []
        for _ in range(last.blockNumber() - first + 1):
            texts.append(self.stand_ins.from_qt(block.text()))
            block = block.next()
        stop = first + len(texts) + len(self.lines) - document.blockCount()
        # Qt reports more than has changed, and reports an input method's uncommitted text too.
        if splice := self.checked.edit(first, stop, texts):
            self.lengths.follow(splice)
            self.edited.emit()
