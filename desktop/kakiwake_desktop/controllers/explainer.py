"""Connects the text to the dictionary pane, and the dictionary to the model."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QSplitter

from kakiwake_desktop.checking.service import CheckService
from kakiwake_desktop.explain.sense import SenseAnswer, pick_sense
from kakiwake_desktop.tabs import Tabs
from kakiwake_desktop.text.buffer import LineColumn

if TYPE_CHECKING:
    from kakiwake.check.checker import Checker
    from kakiwake.dictionary.dictionary import Dictionary
    from kakiwake.dictionary.entry import Entry
    from kakiwake_desktop.explain.pane import DictionaryPane


class Explainer(QObject):
    """The dictionary and its pane are made late: the window must not wait for MeCab."""

    pane_toggled = Signal(bool)
    # The worker has loaded the dictionary, so using it no longer costs a wait.
    warmed_up = Signal()
    failed = Signal(object)  # the exception

    def __init__(self, tabs: Tabs, service: CheckService, side: QSplitter) -> None:
        super().__init__(tabs)
        self._tabs, self._service, self._side = tabs, service, side
        service.state_changed.connect(self._note_state)

    @cached_property
    def dictionary(self) -> "Dictionary":
        from kakiwake.dictionary.dictionary import Dictionary

        return Dictionary()

    @cached_property
    def pane(self) -> "DictionaryPane":
        from kakiwake_desktop.explain.pane import DictionaryPane

        pane = DictionaryPane(self.dictionary)
        pane.sense_wanted.connect(lambda entry: self.pick_sense(entry, pane.show_sense))
        self._side.addWidget(pane)
        self._side.setSizes([4200, 5800])
        return pane

    def look_up(self, place: LineColumn) -> None:
        """The selection, if it is there. Else the word, or the one just before a sentence's end."""
        tab = self._tabs.front
        sentence_at = tab.buffer.checked.sentence_at
        start, end = tab.view.caret(), tab.view.selection_end()
        if start < end and start <= place <= end:
            first, last = sentence_at(*start), sentence_at(end.line, end.column - 1)
            if first and last and first[0].prose == last[0].prose and first[1] <= last[1]:
                self.show_pane(True)
                self.pane.show_selection(first[0].prose.text, first[1], last[1] + 1)
                return
        if found := sentence_at(*place) or sentence_at(place.line, place.column - 1):
            self.show_pane(True)
            self.pane.show_word(found[0].prose.text, found[1])

    def look_up_at_caret(self) -> None:
        self.show_pane(True)
        self.look_up(self._tabs.front.view.caret())

    def search(self) -> None:
        self.show_pane(True)
        self.pane.focus_search()

    def show_sources(self) -> None:
        self.show_pane(True)
        self.pane.show_sources()

    def show_pane(self, shown: bool) -> None:
        self.pane.setVisible(shown)
        self.pane_toggled.emit(shown)

    def pick_sense(
        self,
        entry: "Entry",
        then: Callable[[SenseAnswer], None],
        still_wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        """The model's time is taken from the check, so a question that has lapsed is skipped."""

        def job(checker: "Checker") -> SenseAnswer:
            return pick_sense(checker.model, entry) if still_wanted() else SenseAnswer(entry, entry)

        self._service.submit(job, then, self.failed.emit)

    def _note_state(self) -> None:
        if self._service.checker:
            self.warmed_up.emit()
