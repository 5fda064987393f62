"""Going through the marks: next, previous, correct and ignore, one or many at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from kakiwake.check.ignores import Ignores, Scope
from kakiwake.errors import KakiwakeError
from kakiwake_desktop.controllers.changes import Changes, Deed
from kakiwake_desktop.controllers.hover import Hover
from kakiwake_desktop.kinds import Kinds
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark, Span, Spot
from kakiwake_desktop.widgets.plain import waiting

if TYPE_CHECKING:
    from kakiwake_desktop.explain.card import Offer

_SUGGESTIONS_ON_A_CARD = 4


class Review(QObject):
    failed = Signal(object)  # a KakiwakeError
    # The marks or the one in hand have changed, by the user's own act.
    acted = Signal()

    def __init__(
        self,
        tabs: Tabs,
        shelf: Shelf,
        ignores: Ignores,
        changes: Changes,
        hover: Hover,
        listed: Callable[[], list[Spot]],
    ) -> None:
        """`listed` gives the marks to go through, in order."""
        super().__init__(tabs)
        self._tabs, self._shelf, self._ignores = tabs, shelf, ignores
        self._changes, self._hover, self._listed = changes, hover, listed
        # None stands for the work's own words.
        self.scope_names: dict[Scope | None, str] = {
            Scope.ONCE: self.tr("Ignore Once"),
            Scope.DOCUMENT: self.tr("Ignore in This Document"),
            Scope.ALWAYS: self.tr("Always Ignore"),
            None: self.tr("Add to This Work's Words"),
        }
        hover.offers = self._offers

    def select(self, spot: Spot) -> None:
        if spot.is_current() and (tab := self._shelf.tab_for(spot.buffer, in_front=True)):
            tab.view.reveal(*spot.span)
            self.acted.emit()

    def go_to(self, spot: Spot) -> None:
        self.select(spot)
        self._tabs.front.setFocus()

    def go(self, step: int) -> None:
        """To the next mark (1) or the previous one (-1), through the work and wrapping round."""
        tab, spots = self._tabs.front, self._listed()
        order = {each.buffer: number for number, each in enumerate(self._shelf.in_view())}
        here = order.get(tab.buffer, -1), tab.view.caret()
        placed = [((order[s.buffer], LineColumn(*s.span[:2])), s) for s in spots]
        if step < 0:
            ahead = [spot for at, spot in placed if at < here][::-1] or spots[::-1]
        else:
            on_it = tab.view.textCursor().hasSelection()
            ahead = [
                spot for at, spot in placed if at > here or (at == here and not on_it)
            ] or spots
        if ahead and (finding := ahead[0].finding):
            self.select(ahead[0])
            self._hover.show_card(Mark(ahead[0].span.line, finding))

    def correct_and_go_on(self) -> None:
        if mark := self._mark_in_hand():
            self.correct(mark, mark.finding.suggestions[0])
            self.go(1)

    def ignore_and_go_on(self, scope: Scope | None) -> None:
        if mark := self._mark_in_hand():
            self.ignore(mark, scope)
            self.go(1)

    def correct_listed(self, spots: Sequence[Spot], suggestion: str) -> None:
        if len(spots) == 1:
            self._correct_one(spots[0], suggestion)
            self.go(1)
        else:
            self._changes.tell(self._changes.make([(spot, suggestion) for spot in spots]))
            self.acted.emit()

    def ignore_listed(self, spots: Sequence[Spot], scope: Scope | None) -> None:
        self._ignore(spots, scope)
        if len(spots) == 1:
            self.go(1)

    def correct(self, mark: Mark, suggestion: str) -> None:
        for spot in self._spots_of(mark):
            self._correct_one(spot, suggestion)

    def ignore(self, mark: Mark, scope: Scope | None) -> None:
        self._ignore(self._spots_of(mark), scope)

    def add_selection_to_work(self) -> None:
        """The selected text, such as a whole name of which only a part is marked; or the mark."""
        tab = self._tabs.front
        start, end = tab.view.caret(), tab.view.selection_end()
        if start.line == end.line and tab.view.selected_text().strip():
            self._ignore([self._shelf.spot(tab.manuscript, Span(*start, end.column))], None)
        elif mark := self._mark_in_hand():
            self.ignore(mark, None)

    def follow_ignores(self) -> None:
        self._shelf.follow_ignores()
        self.acted.emit()

    def _correct_one(self, spot: Spot, text: str) -> None:
        in_sight = spot.buffer is self._tabs.front.buffer
        deed = self._changes.make([(spot, text)], in_sight=in_sight)
        if not in_sight:
            self._changes.tell(deed)
        elif deed.revisions:
            end = spot.span.start + len(text)
            self._tabs.front.view.reveal(spot.span.line, end, end)
        self.acted.emit()

    def _ignore(self, spots: Sequence[Spot], scope: Scope | None) -> None:
        self._hover.hide_card()
        wanted = {
            {Scope.ONCE: spot, Scope.DOCUMENT: spot.buffer, None: None}.get(scope): spot
            for spot in filter(Spot.is_current, spots)
        }
        try:
            with waiting():
                for spot in wanted.values():
                    if scope is None:
                        self._add_to_work(spot)
                    elif owner := self._shelf.owner(spot.buffer):
                        self._ignores.add(scope, spot.line_text, *spot.span[1:], owner.key)
        except KakiwakeError as error:
            self.failed.emit(error)
        self.follow_ignores()

    def _add_to_work(self, spot: Spot) -> None:
        owner, deed = self._shelf.owner(spot.buffer), Deed()
        if work := self._shelf.work_of(owner) if owner else None:
            word = spot.word_in_prose().strip()
            self._changes.record(deed, work, word, partial(work.add_word, word))
        else:
            deed.said.append(self.tr("Save the document first: a work's words are kept beside it."))
        self._changes.tell(deed)

    def _mark_in_hand(self) -> Mark | None:
        tab = self._tabs.front
        return None if tab.view.composing else tab.buffer.mark_at(tab.view.caret())

    def _spots_of(self, mark: Mark) -> list[Spot]:
        """Empty where a menu or the card has outlived the text that its mark was on."""
        tab, (line, start, end) = self._tabs.front, mark.span
        lines = tab.buffer.lines
        if line < len(lines) and lines[line].text[start:end] == mark.finding.word:
            return [self._shelf.spot(tab.manuscript, mark.span)._replace(finding=mark.finding)]
        return []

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
