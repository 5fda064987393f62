"""The list of a document's marks."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QAction,
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListView,
    QMenu,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from kakiwake_desktop.panels.unchecked import UncheckedPanel
from kakiwake_desktop.text.buffer import LineColumn, Mark, TextBuffer
from kakiwake_desktop.text.underlines import draw_underline
from kakiwake_desktop.theme import colours_of
from kakiwake_desktop.widgets.plain import flat_button, plain_label

_CONTEXT_BEFORE, _CONTEXT_AFTER = 7, 40
_PADDING = 8
_Index = QModelIndex | QPersistentModelIndex


class _Row(NamedTuple):
    mark: Mark
    line_text: str
    place_name: str


class FindingsPanel(QWidget):
    chosen = Signal(object)  # the Mark

    def __init__(self) -> None:
        super().__init__()
        self._heading = plain_label(look="heading")
        self._empty = plain_label(look="faint", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list = FindingsList()
        self.list.chosen.connect(self.chosen)
        self.unchecked = UncheckedPanel()
        self._top, self._bottom = QHBoxLayout(), QHBoxLayout()
        self._top.setContentsMargins(_PADDING, 0, 0, 0)
        self._top.addWidget(self._heading, 1)
        self._buttons: list[QPushButton] = []
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 10)
        column.addWidget(self.unchecked)
        column.addLayout(self._top)
        column.addWidget(self.list, 1)
        column.addWidget(self._empty, 1)
        column.addLayout(self._bottom)

    def offer(
        self, previous: QAction, following: QAction, accept: QAction, ignores: list[QAction]
    ) -> None:
        self._top.addWidget(flat_button("up", self.tr("Previous finding"), previous.trigger))
        self._top.addWidget(flat_button("down", self.tr("Next finding"), following.trigger))
        correct, ignore = QPushButton(self.tr("Use Suggestion")), QPushButton(self.tr("Ignore"))
        correct.setObjectName("primary")
        correct.clicked.connect(accept.trigger)
        ignore.setObjectName("withMenu")
        scopes = QMenu(ignore)
        scopes.addActions(ignores)
        ignore.setMenu(scopes)
        self._buttons = [correct, ignore]
        for button in self._buttons:
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._bottom.addWidget(button)
        self.list.keys = {
            Qt.Key.Key_Return: accept,
            Qt.Key.Key_Enter: accept,
            Qt.Key.Key_Delete: ignores[0],
        }

    def show_marks(
        self, buffer: TextBuffer, place_name: Callable[[LineColumn], str], when_empty: str
    ) -> None:
        rows = [_Row(m, buffer.lines[m.line].text, place_name(m.place)) for m in buffer.marks()]
        self.list.show_rows(rows)
        heading = self.tr("Findings")
        self._heading.setText(f"{heading}  {len(rows)}" if rows else heading)
        self._empty.setText(when_empty)
        self._empty.setVisible(not rows)
        self.list.setVisible(bool(rows))

    def point_at(self, mark: Mark | None, *, correctable: bool) -> None:
        self.list.point_at(mark)
        for button, allowed in zip(self._buttons, (correctable, True), strict=False):
            button.setEnabled(allowed and mark is not None)


class FindingsList(QListView):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[_Row] = []
        self.keys: dict[int, QAction] = {}
        self._numbers: dict[Mark, int] = {}
        self._following_caret = False
        # The rows are painted by the delegate; these strings are what a screen reader says.
        self._spoken = QStringListModel(self)
        self.setObjectName("findings")
        self.setAccessibleName(self.tr("Findings"))
        self.setModel(self._spoken)
        self.setItemDelegate(_RowPainter(self))
        self.setUniformItemSizes(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(self._choose)
        self.clicked.connect(self._choose)

    def show_rows(self, rows: list[_Row]) -> None:
        if rows == self.rows:
            return
        self.rows = rows
        self._numbers = {row.mark: number for number, row in enumerate(rows)}
        likely = self.tr("{place}: {word} is probably a mistake for {suggestions}")
        doubtful = self.tr("{place}: {word} might be {suggestions}")
        spoken = [
            (likely if finding.likely else doubtful).format(
                place=place, word=finding.word, suggestions="、".join(finding.suggestions)
            )
            for (_, finding), _, place in rows
        ]
        if spoken != self._spoken.stringList():
            scrolled = self.verticalScrollBar().value()
            self._spoken.setStringList(spoken)
            self.verticalScrollBar().setValue(scrolled)
        self.viewport().update()

    def point_at(self, mark: Mark | None) -> None:
        self._following_caret = True
        self.setCurrentIndex(self._spoken.index(self._numbers.get(mark, -1) if mark else -1))
        self._following_caret = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._choose(self._spoken.index(max(0, self.currentIndex().row())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := self.keys.get(event.key()):
            action.trigger()
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._following_caret:
            self.chosen.emit(self.rows[index.row()].mark)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: FindingsList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(100, 2 * self._view.fontMetrics().height() + 2 * _PADDING + 6)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        (_, finding), text, place = self._view.rows[index.row()]
        colours = colours_of(QGuiApplication.palette())
        plain, bold = self._view.font(), QFont(self._view.font())
        bold.setBold(True)
        metrics = self._view.fontMetrics()
        card = QRectF(option.rect).adjusted(0, 1, 0, -1)
        left, right = card.left() + _PADDING, card.right() - _PADDING

        def write(words: str, x: float, y: float, font: QFont, colour: str) -> float:
            measure = QFontMetrics(font)
            shown = measure.elidedText(words, Qt.TextElideMode.ElideRight, round(right - x))
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(round(x), round(y), shown)
            return x + measure.horizontalAdvance(shown)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QColor(colours.accent if self._view.hasFocus() else colours.selection))
            painter.setBrush(QColor(colours.selection))
            painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

        y = card.top() + _PADDING + metrics.ascent() + metrics.height() + 1
        cut = max(0, finding.start - _CONTEXT_BEFORE)
        before = ("…" if cut else "") + text[cut : finding.start].lstrip()
        start = write(before, left, y, plain, colours.faint)
        end = write(finding.word, start, y, plain, colours.ink)
        write(text[finding.end : finding.end + _CONTEXT_AFTER], end, y, plain, colours.faint)
        size = self._view.fontInfo().pixelSize()
        draw_underline(painter, QRectF(start, y, end - start, 1), y, size, finding, colours)

        y -= metrics.height() + 2
        place = metrics.elidedText(place, Qt.TextElideMode.ElideRight, round(card.width() / 2))
        width = metrics.horizontalAdvance(place) + 2
        write(place, right - width, y, plain, colours.faint)
        right -= width + _PADDING
        x = write(
            finding.word, left, y, bold, colours.likely if finding.likely else colours.doubtful
        )
        x = write(" → ", x, y, plain, colours.faint)
        write("、".join(finding.suggestions), x, y, bold, colours.ink)
        painter.restore()
