"""Going through the marks: next, previous, correct, ignore, and the menu of a word."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu

from kakiwake.check.ignores import Ignores, Scope
from kakiwake.errors import KakiwakeError
from kakiwake_desktop.controllers.explainer import Explainer
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark
from kakiwake_desktop.widgets.plain import menu_text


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
        # What the menu of a word ends with.
        self.edit_actions: list[QAction] = []
        tabs.added.connect(self._watch)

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
        if self._is_current(mark) and not self._tabs.front.manuscript.read_only:
            tab, finding = self._tabs.front, mark.finding
            tab.buffer.replace([(mark.line, finding.start, finding.end)], suggestion)
            end = finding.start + len(suggestion)
            tab.view.reveal(mark.line, end, end)
            self.acted.emit()

    def ignore(self, mark: Mark, scope: Scope) -> None:
        if not self._is_current(mark):
            return
        tab, finding = self._tabs.front, mark.finding
        line = tab.buffer.lines[mark.line].text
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
        return mark.line < len(lines) and mark.finding in lines[mark.line].findings

    def _watch(self, tab: DocumentTab) -> None:
        tab.view.menu_wanted.connect(self._show_menu)

    def _show_menu(self, place: LineColumn, at: QPoint) -> None:
        tab = self._tabs.front
        if tab.view.composing:
            QGuiApplication.inputMethod().commit()
            return
        if not tab.view.textCursor().hasSelection():
            tab.view.setTextCursor(tab.buffer.select(place.line, place.column, place.column))
        menu = QMenu(tab.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if mark := tab.buffer.mark_at(place):
            place = mark.place
            for suggestion in mark.finding.suggestions:
                action = menu.addAction(
                    menu_text(suggestion), partial(self.correct, mark, suggestion)
                )
                action.setEnabled(not tab.manuscript.read_only)
                font = action.font()
                font.setBold(True)
                action.setFont(font)
            menu.setActiveAction(menu.actions()[0])
            menu.addSeparator()
            for scope, name in self.scope_names.items():
                menu.addAction(name, partial(self.ignore, mark, scope))
            menu.addSeparator()
        menu.addActions(self.edit_actions)
        self._explainer.look_up(place)
        menu.popup(at)
