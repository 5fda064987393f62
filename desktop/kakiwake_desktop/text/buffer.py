"""Qt's document, and beside it the user's exact text, which the engine checks."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.finding import Finding
from kakiwake.documents.prose import Markup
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


class TextBuffer(QObject):
    """Lines and columns count from zero, in code points. An edit costs only its own lines."""

    edited = Signal()
    marks_changed = Signal()

    def __init__(self, text: str, markup: Markup = Markup.PLAIN) -> None:
        super().__init__()
        self.checked = CheckedDocument(text, markup)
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

    def replace(self, spans: Sequence[tuple[int, int, int]], text: str) -> None:
        """Put the text in place of each (line, start, end), given in order, as one undo step."""
        whole = QTextCursor(self.select(*spans[0]))
        whole.beginEditBlock()
        for span in reversed(spans):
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
