"""The list of what may be prose in a document, and was not checked."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QVBoxLayout

from kakiwake_desktop.text.buffer import Spot
from kakiwake_desktop.widgets.plain import plain_label

_ROWS_OF_TEXT = 9


class Gap(NamedTuple):
    """Its place is None for a part of the file that is not in the text at all."""

    text: str
    place: Spot | None = None


class UncheckedPanel(QFrame):
    """Hidden while there is nothing to say."""

    chosen = Signal(object)  # the Spot

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("unchecked")
        self._gaps: list[Gap] = []
        self._heading = plain_label(look="heading")
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setAccessibleName(self.tr("Not checked"))
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 4, 6)
        column.setSpacing(2)
        column.addWidget(self._heading)
        column.addWidget(self.list)
        self.hide()

    def show_gaps(self, gaps: list[Gap]) -> None:
        if gaps == self._gaps:
            return
        self._gaps = gaps
        self._heading.setText(f"{self.list.accessibleName()}  {len(gaps)}")
        self.list.clear()
        self.list.addItems([gap.text for gap in gaps])
        self.setVisible(bool(gaps))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """As tall as its wrapped entries, but leaving room for the findings."""
        self.list.doItemsLayout()
        items = map(self.list.item, range(min(len(self._gaps), _ROWS_OF_TEXT)))
        height = sum(self.list.visualItemRect(item).height() for item in items)
        self.list.setFixedHeight(min(height, _ROWS_OF_TEXT * self.fontMetrics().lineSpacing()) + 2)

    def _choose(self, item: QListWidgetItem) -> None:
        if place := self._gaps[self.list.row(item)].place:
            self.chosen.emit(place)
