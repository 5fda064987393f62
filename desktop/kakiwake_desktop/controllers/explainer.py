"""Connects the text to the hover card and the dictionary pane."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QSplitter

from kakiwake_desktop.checking.service import CheckService
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark

if TYPE_CHECKING:
    from kakiwake_desktop.explain.card import HoverCard
    from kakiwake_desktop.explain.pane import DictionaryPane

_HOVER_MS = 200


class Explainer(QObject):
    """Both are made late, since they import MeCab and the window must not wait for it."""

    pane_toggled = Signal(bool)
    failed = Signal(object)  # the exception

    def __init__(self, tabs: Tabs, service: CheckService, side: QSplitter) -> None:
        super().__init__(tabs)
        self._tabs, self._service, self._side = tabs, service, side
        self._pointed: Mark | None = None
        self._card_is_up = False
        self._hover = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._hover.timeout.connect(self._show_pointed)
        tabs.added.connect(self._watch)
        tabs.currentChanged.connect(self.hide_card)
        service.state_changed.connect(self._prepare_card)

    @cached_property
    def card(self) -> "HoverCard":
        from kakiwake.dictionary.dictionary import Dictionary
        from kakiwake_desktop.explain.card import HoverCard

        return HoverCard(Dictionary(), self._tabs)

    @cached_property
    def pane(self) -> "DictionaryPane":
        from kakiwake.dictionary.dictionary import Dictionary
        from kakiwake_desktop.explain.pane import DictionaryPane, pick_sense

        pane = DictionaryPane(Dictionary())
        pane.sense_wanted.connect(
            lambda request: self._service.submit(
                lambda checker: pick_sense(checker.model, request),
                pane.show_sense,
                self.failed.emit,
            )
        )
        self._side.addWidget(pane)
        self._side.setSizes([4200, 5800])
        return pane

    def show_card(self, mark: Mark) -> None:
        tab = self._tabs.front
        if tab.view.composing or not (found := tab.buffer.checked.sentence_at(*mark.place)):
            return
        sentence, offset = found
        # The whole word, where markup has narrowed its mark. Just after an edit there is none yet.
        finding = tab.buffer.lines[mark.line].finding_in_prose(sentence, offset) or replace(
            mark.finding, start=offset, end=offset + len(mark.finding.word)
        )
        self.card.show_for(sentence.prose.text, finding, tab.view.global_box(mark))
        self._card_is_up = True

    def hide_card(self) -> None:
        self._hover.stop()
        self._pointed = None
        if self._card_is_up:
            self._card_is_up = False
            self.card.hide()

    def look_up(self, place: LineColumn) -> None:
        """The word at a place, or the one just before it at the end of a sentence."""
        sentence_at = self._tabs.front.buffer.checked.sentence_at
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

    def _prepare_card(self) -> None:
        """Once the worker has loaded the dictionary, so that the first hover finds it made."""
        if self._service.checker:
            self.card.ensurePolished()

    def _watch(self, tab: DocumentTab) -> None:
        tab.view.pointed.connect(self._point)
        tab.view.disturbed.connect(self.hide_card)

    def _point(self, mark: Mark | None) -> None:
        if mark != self._pointed:
            self.hide_card()
            self._pointed = mark
            if mark:
                self._hover.start()

    def _show_pointed(self) -> None:
        if self._pointed:
            self.show_card(self._pointed)
