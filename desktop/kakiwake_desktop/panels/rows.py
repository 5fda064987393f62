"""The list that findings, spellings and matches share: rows of two lines, which may be grouped."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from kakiwake_desktop.text.buffer import Spot
from kakiwake_desktop.text.underlines import draw_underline
from kakiwake_desktop.theme import Colours, colours_of
from kakiwake_desktop.widgets.plain import as_rich_text

_CONTEXT_BEFORE, _CONTEXT_AFTER = 7, 40
_PADDING, _INSET = 8, 14
_Index = QModelIndex | QPersistentModelIndex


class Run(NamedTuple):
    text: str
    # The name of one of the theme's colours.
    colour: str = "faint"
    bold: bool = False


class Row(NamedTuple):
    # What it stands for. The selection stays with it when the rows change.
    key: Hashable
    # What a screen reader says.
    spoken: str
    title: tuple[Run, ...]
    # The second line: a place in its context, or a remark.
    detail: Spot | str
    # At the right of the title.
    note: str = ""
    in_group: bool = False


class RowList(QListView):
    chosen = Signal(object)  # the Row, by key or by mouse
    pressed_on = Signal(object)  # the Row, by mouse or Space, after `chosen`

    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: list[Row] = []
        # Commands by their keys, which the list takes before the menus can.
        self.keys: dict[str, Callable[[], object]] = {"Space": self._press}
        self._numbers: dict[Hashable, int] = {}
        self._pointing = False
        # The rows are painted by the delegate.
        self._spoken = QStringListModel(self)
        self.setObjectName("rows")
        self.setAccessibleName(name)
        self.setModel(self._spoken)
        self.setItemDelegate(_RowPainter(self))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(self._choose)
        self.clicked.connect(self._press)

    @property
    def current(self) -> Row | None:
        number = self.currentIndex().row()
        return self.rows[number] if 0 <= number < len(self.rows) else None

    def show_rows(self, rows: list[Row]) -> None:
        if rows == self.rows:
            return
        current, scrolled = self.current, self.verticalScrollBar().value()
        self.rows = rows
        self._numbers = {row.key: number for number, row in enumerate(rows)}
        if (spoken := [row.spoken for row in rows]) != self._spoken.stringList():
            self._spoken.setStringList(spoken)
        self.point_at(current.key if current else None)
        self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def point_at(self, key: Hashable) -> None:
        """Selects a row, or none, without choosing it."""
        self._pointing = True
        self.setCurrentIndex(self._spoken.index(self._numbers.get(key, -1)))
        self._pointing = False

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (command := self.keys.get(_name_of(event))):
            if event.type() == QEvent.Type.KeyPress:
                command()
            event.accept()
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        # A long place is cut short in its row.
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spoken = self.indexAt(event.pos()).data() or ""
            QToolTip.showText(event.globalPos(), as_rich_text(spoken), self)
            return True
        return super().viewportEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would choose the first row, and so move the caret, on any gain of the focus.
        self._pointing = True
        super().focusInEvent(event)
        self._pointing = False
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            if self.rows and not self.current:
                self.point_at(self.rows[0].key)
            self._choose(self.currentIndex())

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._pointing:
            self.chosen.emit(self.rows[index.row()])

    def _press(self) -> None:
        if row := self.current:
            self.chosen.emit(row)
            self.pressed_on.emit(row)


def _name_of(event: QKeyEvent) -> str:
    name = QKeySequence(event.keyCombination()).toString()
    return name.replace("Num+", "").replace("Enter", "Return")


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, 2 * self._view.fontMetrics().height() + 2 * _PADDING + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, colours = self._view.rows[index.row()], colours_of(QGuiApplication.palette())
        metrics = self._view.fontMetrics()
        card = QRectF(option.rect)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row.in_group:
            rule = QRectF(card.left() + _PADDING, card.top(), 2, card.height())
            painter.fillRect(rule, QColor(colours.border))
            card.setLeft(card.left() + _INSET)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(colours.accent if self._view.hasFocus() else colours.selection))
            painter.setBrush(QColor(colours.selection))
            painter.drawRoundedRect(card.adjusted(0.5, 1.5, -0.5, -1.5), 6, 6)
        left, right = card.left() + _PADDING, card.right() - _PADDING
        upper = card.top() + _PADDING - 1 + metrics.ascent()
        pen = _Pen(painter, self._view.font(), colours, left, upper + metrics.height() + 1, right)
        if isinstance(row.detail, str):
            pen.write(Run(row.detail))
        else:
            self._write_context(pen, row.detail)
        title = sum(metrics.horizontalAdvance(run.text) for run in row.title)
        room = max(card.width() / 2, right - left - title - 3 * _PADDING)
        note = metrics.elidedText(row.note, Qt.TextElideMode.ElideMiddle, round(room))
        pen.x, pen.y = right - metrics.horizontalAdvance(note) - 2, upper
        edge = pen.x - _PADDING * bool(note)
        pen.write(Run(note))
        pen.x, pen.right = left, edge
        for run in row.title:
            pen.write(run)
        painter.restore()

    def _write_context(self, pen: "_Pen", spot: Spot) -> None:
        text, (_, start, end) = spot.line_text, spot.span
        cut = max(0, start - _CONTEXT_BEFORE)
        pen.write(Run(("…" if cut else "") + text[cut:start].lstrip()))
        left = pen.x
        pen.write(Run(text[start:end], "ink", bold=not spot.finding))
        if spot.finding:
            box, size = QRectF(left, pen.y, pen.x - left, 1), self._view.fontInfo().pixelSize()
            draw_underline(pen.painter, box, pen.y, size, spot.finding, pen.colours)
        pen.write(Run(text[end : end + _CONTEXT_AFTER]))


class _Pen:
    def __init__(
        self, painter: QPainter, font: QFont, colours: Colours, x: float, y: float, right: float
    ) -> None:
        self.painter, self.colours, self._font = painter, colours, QFont(font)
        self.x, self.y, self.right = x, y, right

    def write(self, run: Run) -> None:
        self._font.setBold(run.bold)
        measure = QFontMetrics(self._font)
        text = run.text.replace("\u2028", " ")
        shown = measure.elidedText(text, Qt.TextElideMode.ElideRight, round(self.right - self.x))
        self.painter.setFont(self._font)
        self.painter.setPen(QColor(getattr(self.colours, run.colour)))
        self.painter.drawText(round(self.x), round(self.y), shown)
        self.x += measure.horizontalAdvance(shown)
