"""The text area for a Word document, whose paragraphs can be typed in but not split or joined."""

import re
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
)

from kakiwake.documents.document import Document
from kakiwake_desktop.text.buffer import Span, TextBuffer
from kakiwake_desktop.text.view import TextView
from kakiwake_desktop.text.word_look import WordLook
from kakiwake_desktop.theme import colours_of

_Key = QKeySequence.StandardKey
_BACKWARDS = (_Key.Backspace, _Key.DeleteStartOfWord)
_FORWARDS = (_Key.Delete, _Key.DeleteEndOfWord, _Key.DeleteEndOfLine)
# Word's line break within a paragraph.
_LINE_BREAK = "\u2028"
# What a .docx cannot hold, and other programs put on the clipboard.
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_MARGIN = 12


class WordView(TextView):
    # A key was turned down, since it would have split or joined paragraphs.
    refused = Signal()

    def __init__(self, buffer: TextBuffer, source: Document) -> None:
        super().__init__(buffer)
        # Setting the margin counts as an edit, and a restored draft is modified already.
        modified = buffer.document.isModified()
        buffer.document.setDocumentMargin(_MARGIN)
        buffer.document.clearUndoRedoStacks()
        buffer.document.setModified(modified)
        self.look = WordLook(buffer.document, source)
        self._free = self.textInteractionFlags()
        self.selectionChanged.connect(self._guard_selection)

    def set_type(self, font: QFont, line_spacing: int) -> None:
        super().set_type(font, line_spacing)
        self.look.rehighlight()

    def as_typed(self, text: str) -> str:
        text = _CONTROL.sub("", super().as_typed(text)).removesuffix("\n")
        return re.sub("[\n\v\f\u2029]", _LINE_BREAK, text)

    def paragraphs_in_view(self) -> Iterator[tuple[int, QRectF]]:
        """Each line's number, and its band across the viewport."""
        first, last = self.visible_range()
        for line in range(first.line, last.line + 1):
            block = self.buffer.document.findBlockByNumber(line)
            height = self.blockBoundingRect(block).height()
            yield line, QRectF(0, self._top_of(block), self.viewport().width(), height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._would_cross(event):
            self.refused.emit()
        elif event.matches(_Key.InsertLineSeparator):
            self.insertPlainText(_LINE_BREAK)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        cursor, start, length = (
            self.textCursor(),
            event.replacementStart(),
            event.replacementLength(),
        )
        at = cursor.selectionStart() - cursor.block().position() + start
        room = cursor.block().length() - (cursor.selectionEnd() - cursor.selectionStart())
        if self.isReadOnly():
            if event.commitString() or event.preeditString():
                self.refused.emit()
        elif at < 0 or at + length >= room:
            self.refused.emit()
            return
        # A registered phrase, or dictation, can hold line ends.
        if (typed := self.as_typed(event.commitString())) != event.commitString():
            event.setCommitString(typed, start, length)
        super().inputMethodEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for line, band in self.paragraphs_in_view():
                self._paint_ground(painter, line, band)
                self._paint_marks(painter, line, band)
                self._paint_end(painter, line, band)
        super().paintEvent(event)

    def _guard_selection(self) -> None:
        """While it spans paragraphs nothing may replace it: no key, cut, drag or input method."""
        cursor, document = self.textCursor(), self.buffer.document
        spans = document.findBlock(cursor.anchor()) != cursor.block()
        fixed = self._free & ~Qt.TextInteractionFlag.TextEditable
        self.setTextInteractionFlags(fixed if spans else self._free)

    def _would_cross(self, event: QKeyEvent) -> bool:
        cursor = self.textCursor()
        backwards = event.key() == Qt.Key.Key_Backspace or any(map(event.matches, _BACKWARDS))
        forwards = any(map(event.matches, _FORWARDS))
        if event.matches(_Key.InsertParagraphSeparator):
            return True
        if self.isReadOnly():
            edits = (_Key.Cut, _Key.Paste, _Key.InsertLineSeparator)
            types = bool(event.text()) and event.text().isprintable()
            return backwards or forwards or types or any(map(event.matches, edits))
        at_an_edge = (backwards and cursor.atBlockStart()) or (forwards and cursor.atBlockEnd())
        return at_an_edge and not cursor.hasSelection()

    def _paint_ground(self, painter: QPainter, line: int, band: QRectF) -> None:
        colours, look = colours_of(self.palette()), self.look.of(line)
        before = self.look.of(line - 1) if line else None
        rule = QRectF(band.left(), round(band.top()), band.width(), 1)
        if look.cell:
            # A row's cells stand one below another, and share a tint.
            _, row, _ = look.cell
            painter.fillRect(band, QColor(colours.chrome if row % 2 else colours.paper))
            edge = QColor(colours.faint)
            edge.setAlpha(150)
            if not (before and before.cell and before.cell[:2] == look.cell[:2]):
                painter.fillRect(rule, edge)
            elif before.cell != look.cell:
                painter.fillRect(rule, QColor(colours.border))
            for x in (band.left(), band.right() - 1):
                painter.fillRect(QRectF(x, band.top(), 1, band.height()), edge)
            if not self.look.of(line + 1).cell:
                painter.fillRect(rule.translated(0, band.height() - 1), edge)
        elif look.role == "box":
            painter.fillRect(band, QColor(colours.notice))
        elif look.role == "quotation":
            painter.fillRect(band, QColor(colours.chrome))
            painter.fillRect(QRectF(0, band.top(), 3, band.height()), QColor(colours.faint))
        elif look.role in ("note", "margin") and before and before.role != look.role:
            painter.fillRect(rule, QColor(colours.border))

    def _paint_end(self, painter: QPainter, line: int, band: QRectF) -> None:
        """As in Word, since paragraphs have no indent or space here to tell them apart."""
        layout = self.buffer.document.findBlockByNumber(line).layout()
        last = layout.lineAt(layout.lineCount() - 1).naturalTextRect()
        size = self.fontInfo().pixelSize() / 7
        x, y = last.right() + 2 * size, band.bottom() - self.buffer.layout.pitch / 2 + 2 * size
        arrow = ((3, -3), (3, 0), (0, 0), (1, -1), (0, 0), (1, 1))
        colour = QColor(colours_of(self.palette()).faint)
        colour.setAlpha(110)
        painter.setPen(colour)
        painter.drawPolyline(
            [QPointF(x + across * size, y + down * size) for across, down in arrow]
        )

    def _paint_marks(self, painter: QPainter, line: int, band: QRectF) -> None:
        layout = self.buffer.layout
        for at, mark in self.look.marks(line, self.buffer.lines[line].text).items():
            # One at the start has no character to make room after, and stands in the margin.
            boxes = self.boxes(Span(line, at - 1, at)) if at else []
            box = boxes[-1] if boxes else QRectF(0, band.top(), _MARGIN, layout.pitch)
            raised = box.top() + layout.baseline - self.fontInfo().pixelSize() * 0.4
            painter.setFont(self.look.mark_font())
            painter.setPen(QColor(colours_of(self.palette()).accent))
            painter.drawText(QPointF(box.right() - self.look.mark_width(mark) + 1, raised), mark)
