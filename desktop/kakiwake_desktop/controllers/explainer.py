"""Connects the text to the hover card and the dictionary pane."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtWidgets import QSplitter

from kakiwake_desktop.checking.service import CheckService
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark, Span

if TYPE_CHECKING:
    from kakiwake.dictionary.dictionary import Dictionary
    from kakiwake.dictionary.entry import Entry
    from kakiwake_desktop.explain.card import HoverCard, Offer
    from kakiwake_desktop.explain.pane import DictionaryPane, SenseAnswer

# A pointer rests on plain words by chance, so their cards wait longer.
_MARK_PAUSE_MS, _WORD_PAUSE_MS = 200, 500
# Time to get from the word onto its card.
_GRACE_MS = 250


class Explainer(QObject):
    """Both are made late, since they import MeCab and the window must not wait for it."""

    pane_toggled = Signal(bool)
    failed = Signal(object)  # the exception

    def __init__(
        self, tabs: Tabs, service: CheckService, settings: SettingsStore, side: QSplitter
    ) -> None:
        super().__init__(tabs)
        self._tabs, self._service, self._settings, self._side = tabs, service, settings, side
        # The buttons of a mark's card.
        self.offers: Callable[[Mark], list[Offer]] = lambda _: []
        self._pointed: LineColumn | None = None
        # What the card is up for, and the entry if that is a word with no mark.
        self._shown: Span | None = None
        self._entry: Entry | None = None
        self._hover = QTimer(self, singleShot=True)
        self._hover.timeout.connect(self._show_pointed)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._take_down)
        tabs.added.connect(self._watch)
        tabs.currentChanged.connect(self.hide_card)
        service.state_changed.connect(self._prepare_card)

    @cached_property
    def dictionary(self) -> "Dictionary":
        from kakiwake.dictionary.dictionary import Dictionary

        return Dictionary()

    @cached_property
    def card(self) -> "HoverCard":
        from kakiwake_desktop.explain.card import HoverCard

        card = HoverCard(self.dictionary, self._tabs)
        card.entered.connect(self._hold_card)
        card.followed.connect(self._follow)
        return card

    @cached_property
    def pane(self) -> "DictionaryPane":
        from kakiwake_desktop.explain.pane import DictionaryPane

        pane = DictionaryPane(self.dictionary)
        pane.sense_wanted.connect(lambda entry: self._pick_sense(entry, pane.show_sense))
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
        anchor = tab.view.global_box(mark.span)
        self.card.show_for(sentence.prose.text, finding, anchor, self.offers(mark))
        self._note_shown(mark.span, None)

    def show_word_card(self, place: LineColumn) -> None:
        tab = self._tabs.front
        if not (found := tab.buffer.checked.sentence_at(*place)):
            return
        sentence, offset = found
        entry = self.dictionary.lookup_at(sentence.prose.text, offset)
        if not (entry and entry.context and (entry.senses or entry.parts or entry.reading)):
            return
        offsets = sentence.prose.offsets[entry.context.start : entry.context.end]
        columns = [place.column, *(sentence.column + each for each in offsets if each >= 0)]
        span = Span(place.line, max(0, min(columns)), max(columns) + 1)
        anchor = tab.view.global_box(span, place)
        self.card.show_entry(entry, anchor)
        self._note_shown(span, entry)
        # A sense that is already being read is not swapped for another.
        if entry.needs_model and not entry.sense:
            self._pick_sense(entry, partial(self._show_sense, anchor))

    def hide_card(self) -> None:
        self._hover.stop()
        self._pointed = None
        self._take_down()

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

    def _pick_sense(self, entry: "Entry", then: Callable[["SenseAnswer"], None]) -> None:
        from kakiwake_desktop.explain.pane import pick_sense

        self._service.submit(
            lambda checker: pick_sense(checker.model, entry), then, self.failed.emit
        )

    def _show_sense(self, anchor: QRect, answer: "SenseAnswer") -> None:
        if answer.asked is self._entry and answer.marked.sense and not self.card.underMouse():
            self._entry = answer.marked
            self.card.show_entry(answer.marked, anchor)

    def _prepare_card(self) -> None:
        """Once the worker has loaded the dictionary, so that the first hover finds it made."""
        if self._service.checker:
            self.card.ensurePolished()

    def _watch(self, tab: DocumentTab) -> None:
        tab.view.pointed.connect(self._point)
        tab.view.disturbed.connect(self.hide_card)

    def _point(self, place: LineColumn | None) -> None:
        if place == self._pointed:
            return
        self._pointed = place
        self._hover.stop()
        mark = self._mark_pointed()
        if place and self._shown and self._shown.holds(place) and not (mark and self._entry):
            self._grace.stop()
            return
        if self._shown and not self._grace.isActive():
            self._grace.start()
        if mark:
            self._hover.start(_MARK_PAUSE_MS)
        elif place and self._settings.values.hover == "words":
            self._hover.start(_WORD_PAUSE_MS)

    def _mark_pointed(self) -> Mark | None:
        mark = self._tabs.front.buffer.mark_at(self._pointed) if self._pointed else None
        return mark if mark and self._pointed and mark.span.holds(self._pointed) else None

    def _show_pointed(self) -> None:
        if mark := self._mark_pointed():
            self.show_card(mark)
        elif self._pointed:
            self.show_word_card(self._pointed)

    def _note_shown(self, span: Span, entry: "Entry | None") -> None:
        self._grace.stop()
        self._shown, self._entry = span, entry

    def _hold_card(self, held: bool) -> None:
        self._hover.stop()
        self._grace.stop()
        self._pointed = None
        if self._shown and not held:
            self._grace.start()

    def _take_down(self) -> None:
        self._grace.stop()
        if self._shown:
            self._shown = self._entry = None
            self.card.hide()

    def _follow(self, action: str, value: str) -> None:
        from kakiwake_desktop.explain.rich_text import Action

        entry = self._entry
        self.hide_card()
        self.show_pane(True)
        if entry:
            self.pane.show_entry(entry)
        if action != Action.MORE:
            self.pane.follow(action, value)
