"""Searching every document of the folder, and every other tab."""

from itertools import islice

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from kakiwake_desktop.panels.rows import Row, RowList, Run
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import Tabs
from kakiwake_desktop.widgets.plain import plain_label

_MOST_LISTED = 500


class SearchPanel(QWidget):
    chosen = Signal(object)  # the Spot

    def __init__(self, tabs: Tabs, shelf: Shelf) -> None:
        super().__init__()
        self._tabs, self._shelf = tabs, shelf
        self.wanted = QLineEdit(placeholderText=self.tr("Search all documents"))
        self.wanted.setAccessibleName(self.wanted.placeholderText())
        self.tally = plain_label(look="faint", wrap=True)
        self.tally.setIndent(8)
        self.list = RowList(self.tr("Matches"))
        self.list.chosen.connect(lambda row: self.chosen.emit(row.detail))
        self.setFocusProxy(self.wanted)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 10)
        for widget in (self.wanted, self.tally, self.list):
            column.addWidget(widget)
        self._stale = QTimer(self, singleShot=True, interval=250)
        self._stale.timeout.connect(self.search)
        self.wanted.textChanged.connect(self._outdate)
        self.wanted.returnPressed.connect(self._go_to_first)
        tabs.added.connect(lambda tab: tab.buffer.edited.connect(self._outdate))
        tabs.currentChanged.connect(self._outdate)
        shelf.changed.connect(self._outdate)

    def begin(self) -> None:
        if (selected := self._tabs.front.view.selected_text()) and "\n" not in selected:
            self.wanted.setText(selected)
        self.wanted.setFocus()
        self.wanted.selectAll()

    def search(self) -> None:
        self._stale.stop()
        shelf, wanted = self._shelf, self.wanted.text()
        found = {each: spans for each in shelf.manuscripts() if (spans := each.buffer.find(wanted))}
        spots = (shelf.spot(each, at, named=True) for each, spans in found.items() for at in spans)
        rows = [
            Row(spot[:2], spot.place_name, (Run(spot.place_name),), spot)
            for spot in islice(spots, _MOST_LISTED)
        ]
        self.list.show_rows(rows)
        count = sum(map(len, found.values()))
        said = [self.tr("Matches: {count}. Documents: {documents}.") if wanted else ""]
        if count > len(rows):
            said.append(self.tr("The first {listed} are listed."))
        if wanted and any(not each or isinstance(each, str) for each in shelf.members.values()):
            said.append(self.tr("Some documents have not been read."))
        self.tally.setText(
            " ".join(said).format(count=count, documents=len(found), listed=len(rows))
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._outdate()

    def _go_to_first(self) -> None:
        self.search()
        if self.list.rows:
            self.list.setFocus(Qt.FocusReason.TabFocusReason)

    def _outdate(self) -> None:
        if self.isVisible():
            self._stale.start()
