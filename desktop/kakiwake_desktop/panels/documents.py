"""The list of a work's documents, with their counts of findings."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from kakiwake_desktop.widgets.plain import as_rich_text, flat_button, plain_label


class Listing(NamedTuple):
    path: Path
    name: str
    # A count or a sign, and what that means in words.
    tally: str
    state: str


class DocumentsPanel(QWidget):
    chosen = Signal(object)  # the Path
    close_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.listings: list[Listing] = []
        self._heading = plain_label(look="heading")
        self._heading.setMinimumWidth(1)
        self.total = plain_label(look="faint", wrap=True)
        self.total.setIndent(8)
        self.list = QTreeWidget(columnCount=2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setObjectName("chapters")
        self.list.setAccessibleName(self.tr("Documents of the work"))
        self.list.setUniformRowHeights(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().resizeSection(1, self.fontMetrics().horizontalAdvance("0000…"))
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        top = QHBoxLayout()
        top.setContentsMargins(8, 0, 0, 0)
        top.addWidget(self._heading, 1)
        top.addWidget(flat_button("close", self.tr("Close the folder"), self.close_wanted.emit))
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 8)
        column.addLayout(top)
        column.addWidget(self.list, 1)
        column.addWidget(self.total)
        self.setMinimumWidth(130)
        self.hide()

    def show_documents(self, folder: Path, listings: list[Listing], characters: int) -> None:
        self._heading.setText(folder.name or str(folder))
        self._heading.setToolTip(as_rich_text(str(folder)))
        total = self.tr("Documents: {documents}\nCharacters: {characters:,}")
        self.total.setText(total.format(documents=len(listings), characters=characters))
        if len(listings) != len(self.listings):
            self.listings = []
            self.list.clear()
            self.list.addTopLevelItems([QTreeWidgetItem() for _ in listings])
        for number, listing in enumerate(listings):
            item = self.list.topLevelItem(number)
            if item and [listing] != self.listings[number : number + 1]:
                item.setText(0, listing.name)
                item.setText(1, listing.tally)
                item.setTextAlignment(
                    1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
                item.setData(1, Qt.ItemDataRole.AccessibleTextRole, listing.state)
                for column in (0, 1):
                    item.setToolTip(column, as_rich_text(f"{listing.name}\n{listing.state}"))
        self.listings = listings

    def point_at(self, path: Path | None) -> None:
        number = next((n for n, each in enumerate(self.listings) if each.path == path), -1)
        if not self.list.hasFocus():
            self.list.setCurrentIndex(self.list.model().index(number, 0))

    def _choose(self, item: QTreeWidgetItem) -> None:
        self.chosen.emit(self.listings[self.list.indexOfTopLevelItem(item)].path)
