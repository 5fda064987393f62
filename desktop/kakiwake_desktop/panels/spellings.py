"""The list of words that a work spells in more than one way."""

from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from kakiwake_desktop.panels.rows import Row, RowList, Run
from kakiwake_desktop.text.buffer import Spot
from kakiwake_desktop.widgets.plain import plain_label


class Variants(NamedTuple):
    """One word."""

    # Each spelling's count, commonest first.
    counts: dict[str, int]
    documents: int
    # A spelling's places. A common word has thousands, so they are worked out when asked for.
    spots: Callable[[str], Iterator[Spot]]

    @property
    def key(self) -> Hashable:
        return frozenset(self.counts)


class SpellingsPanel(QWidget):
    chosen = Signal(object)  # the Spot
    # The Variants' key, and the spelling to keep.
    unifying_wanted = Signal(object, str)
    shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._words: dict[Hashable, Variants] = {}
        self._unfolded: set[Hashable] = set()
        self._offered: Variants | None = None
        self._current = False
        self.state = plain_label(look="faint", wrap=True)
        self.state.setIndent(8)
        self.list = RowList(self.tr("Spellings"))
        self.list.chosen.connect(self._choose)
        self.list.pressed_on.connect(self._fold)
        self.list.keys["Ctrl+C"] = self._copy
        self.spelling = QComboBox()
        self.spelling.setAccessibleName(self.tr("The spelling to keep"))
        self.spelling.setToolTip(self.spelling.accessibleName())
        self.spelling.view().setAccessibleName(self.spelling.accessibleName())
        self.unify = QPushButton(self.tr("Use Everywhere"))
        self.unify.setObjectName("primary")
        self.unify.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.unify.clicked.connect(self._unify)
        self.setFocusProxy(self.list)
        bottom = QHBoxLayout()
        bottom.addWidget(self.spelling, 1)
        bottom.addWidget(self.unify)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 10)
        column.addWidget(self.state)
        column.addWidget(self.list, 1)
        column.addLayout(bottom)
        self._offer()

    def show_words(self, words: list[Variants], state: str) -> None:
        self._words, self._current = {each.key: each for each in words}, True
        self.state.setText(state)
        self._list_rows()

    def outdate(self, state: str) -> None:
        """The list stays, but nothing can be unified by it."""
        self._current = False
        self.state.setText(state)
        self._offer()

    def showEvent(self, event: QShowEvent) -> None:
        self.shown.emit()

    def _list_rows(self) -> None:
        self.list.show_rows([row for each in self._words.values() for row in self._rows(each)])
        self._offer()

    def _rows(self, word: Variants) -> Iterator[Row]:
        title = [
            run
            for text, count in word.counts.items()
            for run in (Run(text, "ink", bold=True), Run(f" {count}　"))
        ]
        where = self.tr("In one document")
        if word.documents > 1:
            where = self.tr("In {count} documents").format(count=word.documents)
        unfolded = word.key in self._unfolded
        spoken = "".join(run.text for run in title) + where
        yield Row((word.key, None), spoken, tuple(title), where, "▼" if unfolded else "▶")
        # The rarest are those that the writer is looking for.
        for text in reversed(word.counts) if unfolded else ():
            for spot in word.spots(text):
                spoken, name = f"{spot.place_name}: {text}", (Run(text, "ink"),)
                yield Row((word.key, spot[:2]), spoken, name, spot, spot.place_name, True)

    def _in_hand(self) -> Variants | None:
        row = self.list.current
        return self._words.get(row.key[0]) if row and isinstance(row.key, tuple) else None

    def _offer(self) -> None:
        word, before = self._in_hand(), self._offered
        kept = self.spelling.currentData() if word and before and word.key == before.key else None
        self._offered = word
        self.spelling.clear()
        for text, count in word.counts.items() if word else ():
            self.spelling.addItem(f"{text} ({count})", text)
        self.spelling.setCurrentIndex(max(0, self.spelling.findData(kept)))
        self.spelling.setEnabled(word is not None)
        self.unify.setEnabled(word is not None and self._current)

    def _choose(self, row: Row) -> None:
        self._offer()
        if isinstance(row.detail, Spot):
            self.chosen.emit(row.detail)

    def _fold(self, row: Row) -> None:
        if not row.in_group and (word := self._in_hand()):
            self._unfolded ^= {word.key}
            self._list_rows()

    def _unify(self) -> None:
        if word := self._in_hand():
            self.unifying_wanted.emit(word.key, self.spelling.currentData())

    def _copy(self) -> None:
        if word := self._in_hand():
            spellings = (f"{text} ({count})" for text, count in word.counts.items())
            QGuiApplication.clipboard().setText(" / ".join(spellings))
