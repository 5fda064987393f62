"""When the card comes and goes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal

from kakiwake.check.sentence import Sentence
from kakiwake_desktop.controllers.explainer import Explainer
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark, Span
from kakiwake_desktop.worker import Worker

if TYPE_CHECKING:
    from kakiwake.dictionary.entry import Entry
    from kakiwake_desktop.explain.card import HoverCard, Offer
    from kakiwake_desktop.explain.pane import SenseAnswer

# A pointer rests on plain words by chance, so their cards wait longer. The look-up, which can take
# a tenth of a second, is done in the time between.
MARK_PAUSE_MS, WORD_PAUSE_MS = 200, 500
# Time to get from the word onto its card.
_GRACE_MS = 250


class Hover(QObject):
    failed = Signal(object)  # the exception

    def __init__(self, tabs: Tabs, settings: SettingsStore, explainer: Explainer) -> None:
        super().__init__(tabs)
        self._tabs, self._settings, self._explainer = tabs, settings, explainer
        # The buttons of a mark's card.
        self.offers: Callable[[Mark], list[Offer]] = lambda _: []
        self._pointed: LineColumn | None = None
        # What the card is up for, and the entry if that is a word with no mark.
        self._shown: Span | None = None
        self._entry: Entry | None = None
        # Shows the word pointed at, once that has been looked up.
        self._looked_up: Callable[[], None] | None = None
        self._worker = Worker("looking up a word", self)
        self._mark_pause = self._timer(MARK_PAUSE_MS, self._rest)
        self._word_pause = self._timer(WORD_PAUSE_MS, self._show_looked_up)
        self._grace = self._timer(_GRACE_MS, self._take_down)
        tabs.added.connect(self._watch)
        tabs.currentChanged.connect(self.hide_card)
        explainer.warmed_up.connect(lambda: self.card.ensurePolished())

    @cached_property
    def card(self) -> "HoverCard":
        """Made late, since it imports MeCab and the window must not wait for that."""
        from kakiwake_desktop.explain.card import HoverCard

        card = HoverCard(self._explainer.dictionary, self._tabs)
        card.entered.connect(self._hold_card)
        card.followed.connect(self._follow)
        return card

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

    def hide_card(self) -> None:
        self._wait_at(None)
        self._take_down()

    def stop(self) -> None:
        self._worker.stop()

    def _timer(self, interval: int, then: Callable[[], None]) -> QTimer:
        precise = Qt.TimerType.PreciseTimer
        timer = QTimer(self, singleShot=True, interval=interval, timerType=precise)
        timer.timeout.connect(then)
        return timer

    def _watch(self, tab: DocumentTab) -> None:
        tab.view.pointed.connect(self._point)
        tab.view.disturbed.connect(self.hide_card)

    def _wait_at(self, place: LineColumn | None) -> None:
        self._pointed, self._looked_up = place, None
        self._mark_pause.stop()
        self._word_pause.stop()

    def _point(self, place: LineColumn | None) -> None:
        if place == self._pointed:
            return
        self._wait_at(place)
        mark = self._mark_pointed()
        if place and self._shown and self._shown.holds(place) and not (mark and self._entry):
            self._grace.stop()
            return
        if self._shown and not self._grace.isActive():
            self._grace.start()
        if mark or (place and self._settings.values.hover == "words"):
            self._mark_pause.start()
            self._word_pause.start()

    def _mark_pointed(self) -> Mark | None:
        mark = self._tabs.front.buffer.mark_at(self._pointed) if self._pointed else None
        return mark if mark and self._pointed and mark.span.holds(self._pointed) else None

    def _rest(self) -> None:
        place = self._pointed
        if mark := self._mark_pointed():
            self.show_card(mark)
        elif place and (found := self._tabs.front.buffer.checked.sentence_at(*place)):
            sentence, offset = found
            self._worker.submit(
                partial(self._explainer.dictionary.lookup_at, sentence.prose.text, offset),
                partial(self._take_entry, place, sentence),
                failed=self.failed.emit,
            )

    def _take_entry(self, place: LineColumn, sentence: Sentence, entry: "Entry | None") -> None:
        # An equal place may be that of a later pause, in another text.
        if place is not self._pointed or not (entry and entry.context):
            return
        if entry.senses or entry.parts or entry.reading:
            offsets = sentence.prose.offsets[entry.context.start : entry.context.end]
            columns = [place.column, *(sentence.column + each for each in offsets if each >= 0)]
            span = Span(place.line, max(0, min(columns)), max(columns) + 1)
            self._looked_up = partial(self._show_word, entry, span, place)
            self._show_looked_up()

    def _show_looked_up(self) -> None:
        if self._looked_up and not self._word_pause.isActive():
            self._looked_up()

    def _show_word(self, entry: "Entry", span: Span, place: LineColumn) -> None:
        anchor = self._tabs.front.view.global_box(span, place)
        self.card.show_entry(entry, anchor)
        self._note_shown(span, entry)
        # A sense that is already being read is not swapped for another.
        if entry.needs_model and not entry.sense:
            show = partial(self._show_sense, anchor)
            self._explainer.pick_sense(entry, show, lambda: entry is self._entry)

    def _show_sense(self, anchor: QRect, answer: "SenseAnswer") -> None:
        if answer.asked is self._entry and answer.marked.sense and not self.card.underMouse():
            self._entry = answer.marked
            self.card.show_entry(answer.marked, anchor)

    def _note_shown(self, span: Span, entry: "Entry | None") -> None:
        self._grace.stop()
        self._shown, self._entry = span, entry

    def _hold_card(self, held: bool) -> None:
        self._wait_at(None)
        self._grace.stop()
        if self._shown and not held:
            self._grace.start()

    def _take_down(self) -> None:
        self._grace.stop()
        if self._shown:
            self._shown = self._entry = None
            self.card.hide()

    def _follow(self, action: str, value: str) -> None:
        entry = self._entry
        self.hide_card()
        self._explainer.show_pane(True)
        if entry:
            self._explainer.pane.show_entry(entry)
        self._explainer.pane.follow(action, value)
