"""When the card comes and goes."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from kakiwake.check.sentence import Sentence
from kakiwake_desktop.controllers.explainer import Explainer
from kakiwake_desktop.explain.sense import SenseAnswer
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark, Span
from kakiwake_desktop.worker import Result, Worker

if TYPE_CHECKING:
    from kakiwake.dictionary.entry import Entry
    from kakiwake_desktop.explain.card import HoverCard, Offer, Sheet

# A pointer rests on plain words by chance, so their cards wait longer.
MARK_PAUSE_MS, WORD_PAUSE_MS = 200, 500
# From this far into the pause, the card is looked up and laid out, so that only showing is left.
# A pointer that is passing by costs nothing.
_MARK_REST_MS, _WORD_REST_MS = 40, 150
# Time to get from the word onto its card.
_GRACE_MS = 250


class _Content(NamedTuple):
    sheet: "Sheet"
    span: Span
    # Of a word with no mark.
    entry: "Entry | None" = None


def _as_shown(mark: Mark | None) -> Mark | None:
    """Its confidence drifts as the work is read, and is not on the card."""
    return mark._replace(finding=replace(mark.finding, confidence=0)) if mark else None


class Hover(QObject):
    failed = Signal(object)  # the exception

    def __init__(self, tabs: Tabs, settings: SettingsStore, explainer: Explainer) -> None:
        super().__init__(tabs)
        self._tabs, self._settings, self._explainer = tabs, settings, explainer
        # The buttons of a mark's card.
        self.offers: Callable[[Mark], list[Offer]] = lambda _: []
        # Where the pointer waits, the mark that was there when it came, and the card made for it.
        self._pointed: LineColumn | None = None
        self._mark: Mark | None = None
        self._ready: _Content | None = None
        # Counts the waits, since an equal place may be that of a later one, in another text.
        self._waits = 0
        # What the card is up for, and the entry if that is a word with no mark.
        self._shown: Span | None = None
        self._entry: Entry | None = None
        self._worker = Worker("looking up a word", self)
        self._rest = self._timer(self._look_up)
        self._pause = self._timer(self._show_when_due)
        self._grace = self._timer(self._take_down)
        tabs.added.connect(self._watch)
        tabs.currentChanged.connect(self.hide_card)
        explainer.warmed_up.connect(lambda: self.card.ensurePolished())

    @cached_property
    def card(self) -> "HoverCard":
        """Made late, since it imports MeCab and the window must not wait for that."""
        from kakiwake_desktop.explain.card import HoverCard

        card = HoverCard(self._tabs)
        card.entered.connect(self._hold_card)
        card.followed.connect(self._follow)
        return card

    def show_card(self, mark: Mark) -> None:
        """At once, for the keyboard."""
        if steps := self._steps_for_mark(mark):
            look_up, lay_out = steps
            self._show(lay_out(look_up()))

    def hide_card(self) -> None:
        self._wait_at(None)
        self._take_down()

    def stop(self) -> None:
        self._worker.stop()

    def _timer(self, then: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(then)
        return timer

    def _watch(self, tab: DocumentTab) -> None:
        tab.view.pointed.connect(self._point)
        tab.view.disturbed.connect(self.hide_card)

    def _wait_at(self, place: LineColumn | None) -> None:
        if self._ready:
            self._ready.sheet.deleteLater()
        self._pointed, self._ready = place, None
        self._mark = self._mark_pointed()
        self._waits += 1
        self._rest.stop()
        self._pause.stop()

    def _point(self, place: LineColumn | None) -> None:
        if place != self._pointed:
            self._begin_pause(place)

    def _begin_pause(self, place: LineColumn | None) -> None:
        self._wait_at(place)
        mark = self._mark
        if place and self._shown and self._shown.holds(place) and not (mark and self._entry):
            self._grace.stop()
            return
        if self._shown and not self._grace.isActive():
            self._grace.start(_GRACE_MS)
        if mark or (place and self._settings.values.hover == "words"):
            self._rest.start(_MARK_REST_MS if mark else _WORD_REST_MS)
            self._pause.start(MARK_PAUSE_MS if mark else WORD_PAUSE_MS)

    def _mark_pointed(self) -> Mark | None:
        mark = self._tabs.front.buffer.mark_at(self._pointed) if self._pointed else None
        return mark if mark and self._pointed and mark.span.holds(self._pointed) else None

    def _look_up(self) -> None:
        place = self._pointed
        if self._mark:
            if steps := self._steps_for_mark(self._mark):
                self._prepare(*steps)
        elif place and (found := self._tabs.front.buffer.checked.sentence_at(*place)):
            sentence, offset = found
            look_up = partial(self._explainer.dictionary.lookup_at, sentence.prose.text, offset)
            self._prepare(look_up, partial(self._lay_out_word, place, sentence))

    def _prepare(
        self, look_up: Callable[[], Result], lay_out: Callable[[Result], _Content | None]
    ) -> None:
        """Whichever step has not begun when the pointer moves on is skipped."""
        wait = self._waits

        def take(found: Result | None) -> None:
            if wait == self._waits and found is not None:
                self._ready = lay_out(found)
                self._show_when_due()

        self._worker.submit(
            lambda: look_up() if wait == self._waits else None, take, failed=self.failed.emit
        )

    def _steps_for_mark(
        self, mark: Mark
    ) -> "tuple[Callable[[], list[Entry]], Callable[[list[Entry]], _Content]] | None":
        """The look-up, which any thread may run, and the layout of what it finds."""
        tab, card, dictionary = self._tabs.front, self.card, self._explainer.dictionary
        if tab.view.composing or not (found := tab.buffer.checked.sentence_at(*mark.place)):
            return None
        sentence, offset = found
        # The whole word, where markup has narrowed its mark. Just after an edit there is none yet.
        finding = tab.buffer.lines[mark.line].finding_in_prose(sentence, offset) or replace(
            mark.finding, start=offset, end=offset + len(mark.finding.word)
        )
        anchor = tab.view.global_box(mark.span)
        others = finding.suggestions[: card.columns(anchor) - 1]

        def look_up() -> "list[Entry]":
            if finding.kind != "homophone":
                return []
            return dictionary.compare(sentence.prose.text, finding.start, finding.end, others)

        def lay_out(compared: "list[Entry]") -> _Content:
            sheet = card.mark_sheet(finding, compared, anchor, self.offers(mark))
            return _Content(sheet, mark.span)

        return look_up, lay_out

    def _lay_out_word(
        self, place: LineColumn, sentence: Sentence, entry: "Entry | None"
    ) -> _Content | None:
        if not (entry and entry.context and (entry.senses or entry.parts or entry.reading)):
            return None
        offsets = sentence.prose.offsets[entry.context.start : entry.context.end]
        columns = [place.column, *(sentence.column + each for each in offsets if each >= 0)]
        span = Span(place.line, max(0, min(columns)), max(columns) + 1)
        anchor = self._tabs.front.view.global_box(span, place)
        return _Content(self.card.word_sheet(entry, anchor), span, entry)

    def _show_when_due(self) -> None:
        if self._pause.isActive():
            return
        place, mark = self._pointed, self._mark_pointed()
        # Checking may have changed the mark since the pause began.
        if _as_shown(mark) == _as_shown(self._mark):
            if content := self._ready:
                self._ready = None
                self._show(content)
        elif mark:
            self._wait_at(place)
            self._look_up()
        else:
            self._begin_pause(place)

    def _show(self, content: _Content) -> None:
        sheet, self._shown, entry = content
        self._entry = entry
        self._grace.stop()
        self.card.present(sheet)
        # Not asked sooner, since a long entry takes seconds from the check. A sense that is
        # already being read is not swapped for another.
        if entry and entry.needs_model and not entry.sense:
            self._explainer.pick_sense(entry, self._show_sense, lambda: entry is self._entry)

    def _show_sense(self, answer: SenseAnswer) -> None:
        card = self.card
        if answer.asked is self._entry and answer.marked.sense and not card.underMouse():
            self._entry = answer.marked
            card.present(card.word_sheet(answer.marked, card.sheet.anchor))

    def _hold_card(self, held: bool) -> None:
        self._wait_at(None)
        self._grace.stop()
        if self._shown and not held:
            self._grace.start(_GRACE_MS)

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
