"""Find and replace."""

from bisect import bisect_left

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QPushButton, QTextEdit

from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import Span
from kakiwake_desktop.theme import colours_of
from kakiwake_desktop.widgets.plain import flat_button, plain_label


class FindBar(QFrame):
    """Finds the text as typed, but for upper and lower case."""

    def __init__(self, tabs: Tabs) -> None:
        super().__init__()
        self._tabs = tabs
        self.setObjectName("findBar")
        self.wanted = QLineEdit(placeholderText=self.tr("Find"))
        self.replacement = QLineEdit(placeholderText=self.tr("Replace with"))
        self.tally = plain_label(look="faint")
        self.tally.setMinimumWidth(self.fontMetrics().horizontalAdvance("国") * 8)
        one, every = QPushButton(self.tr("Replace")), QPushButton(self.tr("Replace All"))
        self._replacing = (self.replacement, one, every)
        for field in (self.wanted, self.replacement):
            field.setAccessibleName(field.placeholderText())
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 8, 10, 8)
        grid.addWidget(self.wanted, 0, 0)
        grid.addWidget(self.tally, 0, 1)
        grid.addWidget(flat_button("up", self.tr("Previous match"), self.find_previous), 0, 2)
        grid.addWidget(flat_button("down", self.tr("Next match"), self.find_next), 0, 3)
        grid.addWidget(flat_button("close", self.tr("Close the search"), self.dismiss), 0, 4)
        grid.addWidget(self.replacement, 1, 0)
        grid.addWidget(one, 1, 1)
        grid.addWidget(every, 1, 2, 1, 3)
        self.setTabOrder(self.wanted, self.replacement)
        self.hide()

        self._stale = QTimer(self, singleShot=True, interval=80)
        self._stale.timeout.connect(self._show_matches)
        self.wanted.textEdited.connect(lambda: self._go(0))
        one.clicked.connect(self.replace)
        every.clicked.connect(self.replace_all)
        tabs.added.connect(self._watch)
        tabs.front_changed.connect(self._outdate)

    def open(self, *, replacing: bool) -> None:
        selected = self._tabs.front.view.selected_text()
        if selected and "\n" not in selected:
            self.wanted.setText(selected)
        for widget in self._replacing:
            widget.setVisible(replacing)
        self.show()
        self.wanted.setFocus()
        self.wanted.selectAll()
        self._show_matches()

    def dismiss(self) -> None:
        self.hide()
        for tab in self._tabs.all():
            tab.view.setExtraSelections([])
        self._tabs.front.setFocus()

    def find_next(self) -> None:
        self._go(1)

    def find_previous(self) -> None:
        self._go(-1)

    def replace(self) -> None:
        tab = self._tabs.front
        if not tab.manuscript.read_only and (span := self._selection()) in self._matches():
            tab.buffer.replace([span], tab.view.as_typed(self.replacement.text()))
        self._go(0)

    def replace_all(self) -> None:
        tab = self._tabs.front
        if not tab.manuscript.read_only and (matches := self._matches()):
            tab.buffer.replace(matches, tab.view.as_typed(self.replacement.text()))
            self._show_matches()
            self.tally.setText(self.tr("{count} replaced").format(count=len(matches)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.replacement.hasFocus():
            self.replace()
        else:
            self._go(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _matches(self) -> list[Span]:
        return self._tabs.front.buffer.find(self.wanted.text())

    def _selection(self) -> Span:
        tab = self._tabs.front
        start, end = tab.view.caret(), tab.view.selection_end()
        return Span(*start, end.column if end.line == start.line else start.column)

    def _go(self, step: int) -> None:
        """To the match before (-1), after (1), or at or after (0) the selection, wrapping round."""
        if matches := self._matches():
            selection = self._selection()
            index = bisect_left(matches, selection[:2])
            if step < 0 or matches[index : index + 1] == [selection]:
                index += step
            self._tabs.front.view.reveal(*matches[index % len(matches)])
        self._outdate()

    def _show_matches(self) -> None:
        self._stale.stop()
        if self.isHidden():
            return
        tab, matches = self._tabs.front, self._matches()
        for widget in self._replacing:
            widget.setEnabled(not tab.manuscript.read_only)
        if (selection := self._selection()) in matches:
            self.tally.setText(f"{matches.index(selection) + 1} / {len(matches)}")
        elif matches:
            self.tally.setText(self.tr("{count} found").format(count=len(matches)))
        else:
            self.tally.setText(self.tr("Not found") if self.wanted.text() else "")
        tint = QColor(colours_of(self.palette()).match)
        first, last = tab.view.visible_range()
        highlights = []
        for span in matches[bisect_left(matches, first) : bisect_left(matches, last) + 1]:
            highlight = QTextEdit.ExtraSelection()
            highlight.cursor = tab.buffer.select(*span)
            highlight.format.setBackground(tint)
            highlights.append(highlight)
        tab.view.setExtraSelections(highlights)

    def _watch(self, tab: DocumentTab) -> None:
        tab.buffer.edited.connect(self._outdate)
        tab.view.verticalScrollBar().valueChanged.connect(self._outdate)

    def _outdate(self) -> None:
        if not self.isHidden():
            self._stale.start()
