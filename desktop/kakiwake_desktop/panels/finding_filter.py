"""Which findings the list shows."""

from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QWidget

from kakiwake.check.finding import Kind
from kakiwake_desktop.kinds import Kinds
from kakiwake_desktop.text.buffer import Spot, TextBuffer


class FindingFilter(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.words = QLineEdit(placeholderText=self.tr("Filter"))
        self.words.setAccessibleName(self.tr("Filter by word or place"))
        self.words.setToolTip(self.words.accessibleName())
        self.kind = QComboBox()
        self.kind.setAccessibleName(self.tr("Findings to show"))
        self.kind.view().setAccessibleName(self.kind.accessibleName())
        self.kind.addItem(self.tr("All"), "")
        self.kind.addItem(self.tr("This document"), "here")
        self.kind.addItem(self.tr("Likely errors"), "likely")
        for kind in get_args(Kind):
            self.kind.addItem(Kinds().name(kind), kind)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        row.addWidget(self.words, 1)
        row.addWidget(self.kind)
        self.words.textChanged.connect(self.changed)
        self.kind.currentIndexChanged.connect(self.changed)

    @property
    def only_the_front(self) -> bool:
        return bool(self.kind.currentData() == "here")

    def apply(self, spots: list[Spot], front: TextBuffer) -> list[Spot]:
        wanted, kind = self.words.text().strip().casefold(), self.kind.currentData()
        if not (wanted or kind):
            return spots
        return [
            spot
            for spot in spots
            if (found := spot.finding)
            and (
                kind in ("", found.kind)
                or (kind == "here" and spot.buffer is front)
                or (kind == "likely" and found.likely and found.kind != "term")
            )
            and wanted in "\n".join((found.word, *found.suggestions, spot.place_name)).casefold()
        ]
