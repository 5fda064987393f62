"""Going through the marks: next, previous, correct and ignore."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from kakiwake.check.ignores import Ignores, Scope
from kakiwake.errors import KakiwakeError
from kakiwake_desktop.controllers.explainer import Explainer
from kakiwake_desktop.kinds import Kinds
from kakiwake_desktop.tabs import Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark

if TYPE_CHECKING:
    from kakiwake_desktop.explain.card import Offer

_SUGGESTIONS_ON_A_CARD = 4


class Review(QObject):
    failed = Signal(object)  # a KakiwakeError
    # The marks or the one in hand have changed, by the user's own act.
    acted = Signal()

    def __init__(self, tabs: Tabs, ignores: Ignores, explainer: Explainer) -> None:
        super().__init__(tabs)
        self._tabs, self._ignores, self._explainer = tabs, ignores, explainer
        self.scope_names = {
            Scope.ONCE: self.tr("Ignore Once"),
            Scope.DOCUMENT: self.tr("Ignore in This Document"),
            Scope.ALWAYS: self.tr("Always Ignore"),
        }
        explainer.offers = self._offers

    def select(self, mark: Mark) -> None:
        if self._is_current(mark):
            self._tabs.front.view.reveal(mark.line, mark.finding.start, mark.finding.end)
            self.acted.emit()

    def go(self, step: int) -> None:
        """To the next mark (1) or the previous one (-1), wrapping round."""
        tab = self._tabs.front
        here, marks = tab.view.caret(), tab.buffer.marks()
        if step < 0:
            ahead = [mark for mark in marks if mark.place < here][::-1] or marks[::-1]
        else:
            on_it = tab.view.textCursor().hasSelection()
            ahead = [m for m in marks if m.place > here or (m.place == here and not on_it)] or marks
        if ahead:
            self.select(ahead[0])
            self._explainer.show_card(ahead[0])

    def go_to(self, place: LineColumn) -> None:
        tab = self._tabs.front
        if place.line < len(tab.buffer.lines):
            tab.view.reveal(place.line, place.column, len(tab.buffer.lines[place.line].text))
            tab.setFocus()

    def correct_and_go_on(self) -> None:
        if mark := self._mark_in_hand():
            self.correct(mark, mark.finding.suggestions[0])
            self.go(1)

    def ignore_and_go_on(self, scope: Scope) -> None:
        if mark := self._mark_in_hand():
            self.ignore(mark, scope)
            self.go(1)

    def correct(self, mark: Mark, suggestion: str) -> None:
        tab, finding = self._tabs.front, mark.finding
        if self._is_current(mark) and not tab.manuscript.read_only:
            tab.buffer.replace([(mark.line, finding.start, finding.end)], suggestion)
            end = finding.start + len(suggestion)
            tab.view.reveal(mark.line, end, end)
            self.acted.emit()

    def ignore(self, mark: Mark, scope: Scope) -> None:
        if not self._is_current(mark):
            return
        tab, finding = self._tabs.front, mark.finding
        line = tab.buffer.lines[mark.line].text
        self._explainer.hide_card()
        try:
            self._ignores.add(scope, line, finding.start, finding.end, tab.manuscript.key)
        except KakiwakeError as error:
            self.failed.emit(error)
        self.follow_ignores()

    def follow_ignores(self) -> None:
        for tab in self._tabs.all():
            tab.follow_ignores()
        self.acted.emit()

    def _mark_in_hand(self) -> Mark | None:
        tab = self._tabs.front
        return None if tab.view.composing else tab.buffer.mark_at(tab.view.caret())

    def _is_current(self, mark: Mark) -> bool:
        """A menu or the list can outlive the text that its mark was on."""
        lines = self._tabs.front.buffer.lines
        line, start, end = mark.span
        return line < len(lines) and lines[line].text[start:end] == mark.finding.word

    def _offers(self, mark: Mark) -> list["Offer"]:
        from kakiwake_desktop.explain.card import Offer

        read_only = self._tabs.front.manuscript.read_only
        suggestions = () if read_only else mark.finding.suggestions[:_SUGGESTIONS_ON_A_CARD]
        return [
            *(
                Offer(f"→ {Kinds().suggestion(each)}", partial(self.correct, mark, each), True)
                for each in suggestions
            ),
            *(
                Offer(self.scope_names[scope], partial(self.ignore, mark, scope))
                for scope in (Scope.ONCE, Scope.DOCUMENT)
            ),
        ]
