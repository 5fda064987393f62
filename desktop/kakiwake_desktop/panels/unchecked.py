"""The list of what may be prose in a document, and was not checked."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QVBoxLayout

from kakiwake_desktop.text.buffer import Place
from kakiwake_desktop.widgets.plain import plain_label

_ROWS_OF_TEXT = 9


class Gap(NamedTuple):
    """Its place is None for a part of the file that is not in the text at all."""

    text: str
    place: Place | None = None


class UncheckedPanel(QFrame):
    """Hidden while there is nothing to say."""

    chosen = Signal(object)  # the Place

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
        rows = min(3 * len(gaps), _ROWS_OF_TEXT)
        self.list.setFixedHeight(rows * self.fontMetrics().lineSpacing() + 8)
        self.setVisible(bool(gaps))

    def _choose(self, item: QListWidgetItem) -> None:
        if place := self._gaps[self.list.row(item)].place:
            self.chosen.emit(place)
