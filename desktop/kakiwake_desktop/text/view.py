"""The text area."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QFont,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QTextBlock,
    QWheelEvent,
)
from PySide6.QtWidgets import QPlainTextEdit

from kakiwake_desktop.text.buffer import LineColumn, Span, TextBuffer
from kakiwake_desktop.text.qt_text import to_utf16
from kakiwake_desktop.text.underlines import draw_underline
from kakiwake_desktop.theme import colours_of

_WHEEL_NOTCH = 120


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class TextView(QPlainTextEdit):
    """Underlines are painted over the visible rows, so they never enter the text or its undo."""

    composing_changed = Signal()
    files_dropped = Signal(list)
    zoom_wanted = Signal(int)
    # The LineColumn of the character under the mouse, or None.
    pointed = Signal(object)
    # The user did something that a hover card must not stand in the way of.
    disturbed = Signal()
    # The LineColumn asked about, and where on the screen its menu goes.
    menu_wanted = Signal(object, QPoint)

    def __init__(self, buffer: TextBuffer) -> None:
        super().__init__()
        self.buffer = buffer
        self.composing = False
        self._wheel_turn = 0
        self._resuming = False
        self.setDocument(buffer.document)
        buffer.setParent(self)
        self.setAccessibleName(self.tr("Text"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setCursorWidth(2)
        self.viewport().setMouseTracking(True)
        buffer.marks_changed.connect(self._repaint)
        buffer.edited.connect(self.disturbed)
        self.cursorPositionChanged.connect(self.disturbed)
        self.cursorPositionChanged.connect(self._note_composing)
        self.verticalScrollBar().valueChanged.connect(self.disturbed)

    def set_type(self, font: QFont, line_spacing: int) -> None:
        self.buffer.layout.set_spacing(font, line_spacing)
        self.setFont(font)
        self.setTabStopDistance(2 * self.fontMetrics().horizontalAdvance("国"))
        self.buffer.document.setDefaultFont(font)

    def caret(self) -> LineColumn:
        return self.buffer.place(self.textCursor().selectionStart())

    def selection_end(self) -> LineColumn:
        return self.buffer.place(self.textCursor().selectionEnd())

    def selected_text(self) -> str:
        return self.buffer.stand_ins.from_qt(self.textCursor().selectedText())

    def as_typed(self, text: str) -> str:
        """What goes in for a text that comes from outside."""
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def reveal(self, line: int, start: int, end: int) -> None:
        """Select a span, in the middle of the page unless it is in full view already."""
        cursor = self.buffer.select(line, start, end)
        first, last = self.visible_range()
        self.setTextCursor(cursor)
        if not first <= (line, start) <= last:
            self.centerCursor()

    def resume_at(self, position: int) -> None:
        """Put the caret at a position of Qt's that was noted in an earlier state of the text."""
        line, column = self.buffer.place(
            max(0, min(position, self.document().characterCount() - 1))
        )
        self.setTextCursor(self.buffer.select(line, column, column))
        self._resuming = position > 0
        self._centre_resumed()

    def place_at(self, point: QPoint) -> LineColumn:
        """The character under a point of the viewport."""
        cursor = self.cursorForPosition(self._on_row(QPointF(point)).toPoint())
        line, column = self.buffer.place(cursor.position())
        # The nearest gap between characters may be the one after the character pointed at.
        if column and self.cursorRect(cursor).left() > point.x():
            column -= 1
        return LineColumn(line, column)

    def visible_range(self) -> tuple[LineColumn, LineColumn]:
        area = self.viewport().rect()
        return self.place_at(area.topLeft()), self.place_at(area.bottomRight())

    def character_under(self, point: QPoint) -> LineColumn | None:
        """None beyond the end of a row, or below the text."""
        line, column = place = self.place_at(point)
        boxes = self.boxes(Span(line, column, column + 1))
        return place if any(box.contains(point) for box in boxes) else None

    def global_box(self, span: Span, near: LineColumn | None = None) -> QRect:
        """Of a span on two rows, the part on the row of `near`, or else the first."""
        boxes = self.boxes(span)
        if near and (here := self.boxes(Span(*near, near.column + 1))):
            boxes = [box for box in boxes if box.top() == here[0].top()]
        box = boxes[0].toAlignedRect() if boxes else self.cursorRect()
        return QRect(self.viewport().mapToGlobal(box.topLeft()), box.size())

    def boxes(self, span: Span) -> list[QRectF]:
        """Where a span is on the viewport: one box for each row that it is on."""
        block = self.buffer.document.findBlockByNumber(span.line)
        top = self._top_of(block)
        layout = block.layout()
        text = self.buffer.lines[span.line].text
        start, end = to_utf16(text, span.start), to_utf16(text, span.end)
        # The layout holds an input method's uncommitted text, which the document does not.
        if uncommitted := layout.preeditAreaText():
            if layout.preeditAreaPosition() <= start:
                shift = to_utf16(uncommitted, len(uncommitted))
                start, end = start + shift, end + shift
            elif layout.preeditAreaPosition() < end:
                return []
        boxes = []
        pitch = self.buffer.layout.pitch
        while start < end and (row := layout.lineForTextPosition(start)).isValid():
            stop = min(end, row.textStart() + row.textLength())
            if stop <= start:
                break
            left, right = row.cursorToX(start)[0], row.cursorToX(stop)[0]  # type: ignore[index]
            boxes.append(QRectF(left, top + row.lineNumber() * pitch, right - left, pitch))
            start = stop
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = colours_of(self.palette())
        size = self.fontInfo().pixelSize()
        first, last = self.visible_range()
        with QPainter(self.viewport()) as painter:
            for number in range(first.line, last.line + 1):
                for finding in self.buffer.lines[number].findings:
                    if (number, finding.end) < first or (number, finding.start) > last:
                        continue
                    # A Word document's headings and notes have another size.
                    block = self.buffer.document.findBlockByNumber(number)
                    for box in self.boxes(Span(number, finding.start, finding.end)):
                        ascent = block.layout().lineAt(0).ascent()
                        baseline = box.top() + self.buffer.layout.space_above + ascent
                        # The top margin shows no text of the row that has scrolled past it.
                        if box.center().y() > 0:
                            draw_underline(painter, box, baseline, size, finding, colours)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        # Qt takes an input method's text wherever text can be selected.
        if not self.isReadOnly():
            super().inputMethodEvent(event)
        self._note_composing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Qt would insert U+2028, which looks like a line end but is not saved as one.
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):
            event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier(0))
        if event.key() == Qt.Key.Key_Escape:
            self.disturbed.emit()
        super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._note_composing()
        self.disturbed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._centre_resumed()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            # Below the row, so that the menu does not hide the word it is about.
            below = self._on_row(QPointF(event.pos())) + QPointF(0, self.buffer.layout.pitch / 2)
            corner = self.viewport().mapToGlobal(below.toPoint())
            self.menu_wanted.emit(self.place_at(event.pos()), corner)
        else:
            self.ask_for_menu()

    def ask_for_menu(self) -> None:
        self.ensureCursorVisible()
        corner = self.viewport().mapToGlobal(self.cursorRect().bottomLeft())
        self.menu_wanted.emit(self.caret(), corner)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._wheel_turn += event.angleDelta().y()
            if steps := int(self._wheel_turn / _WHEEL_NOTCH):
                self._wheel_turn = 0
                self.zoom_wanted.emit(steps)
        else:
            super().wheelEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        # Qt's own copy turns no-break spaces into spaces. Reading it first stops it refilling.
        data = super().createMimeDataFromSelection()
        data.text()
        data.clear()
        data.setText(self.selected_text())
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := dropped_files(source):
            self.files_dropped.emit(paths)
        elif not self.isReadOnly():
            self.insertPlainText(self.buffer.stand_ins.to_qt(self.as_typed(source.text())))
            self.ensureCursorVisible()

    # Qt takes a point between two rows for the end of a row, so each is moved onto its row.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.disturbed.emit()
        super().mousePressEvent(self._click_on_row(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(self._click_on_row(event))
        idle = not (event.buttons() or self.composing)
        self.pointed.emit(self.character_under(event.position().toPoint()) if idle else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(self._click_on_row(event))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        super().mouseDoubleClickEvent(self._click_on_row(event))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        point = self._on_row(event.position())
        moved = QDragMoveEvent(
            point, event.possibleActions(), event.mimeData(), event.buttons(), event.modifiers()
        )
        super().dragMoveEvent(moved)
        event.setAccepted(moved.isAccepted())

    def dropEvent(self, event: QDropEvent) -> None:
        point = self._on_row(event.position())
        moved = QDropEvent(
            point, event.possibleActions(), event.mimeData(), event.buttons(), event.modifiers()
        )
        super().dropEvent(moved)
        # A file manager that is told "moved" deletes the file.
        if dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(moved.isAccepted())

    def _click_on_row(self, event: QMouseEvent) -> QMouseEvent:
        return QMouseEvent(
            event.type(),
            self._on_row(event.position()),
            event.scenePosition(),
            event.globalPosition(),
            event.button(),
            event.buttons(),
            event.modifiers(),
            event.source(),
        )

    def _on_row(self, point: QPointF) -> QPointF:
        pitch = self.buffer.layout.pitch
        top = self._top_of(self.firstVisibleBlock())
        row = (point.y() - top) // pitch
        return QPointF(point.x(), top + (row + 0.5) * pitch)

    def _note_composing(self) -> None:
        # Qt can also end a composition by itself, with no event from the input method.
        block = self.textCursor().block()
        if (composing := bool(block.layout().preeditAreaText())) != self.composing:
            self.composing = composing
            self.composing_changed.emit()
            self.disturbed.emit()

    def _centre_resumed(self) -> None:
        """Only once the view is shown does it have the width that its rows depend on."""
        if self._resuming and self.isVisible():
            self._resuming = False
            QTimer.singleShot(0, self, self.centerCursor)

    def _repaint(self) -> None:
        self.viewport().update()

    def _top_of(self, block: QTextBlock) -> float:
        top = self.blockBoundingGeometry(block).top() + self.contentOffset().y()
        return top - self.buffer.layout.space_above
