"""The menu of a word: a mark's suggestions, and any word's homophones."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QMenu

from kakiwake.check.finding import Finding
from kakiwake.check.ignores import Scope
from kakiwake_desktop.controllers.explainer import Explainer
from kakiwake_desktop.controllers.hover import Hover
from kakiwake_desktop.controllers.review import Review
from kakiwake_desktop.kinds import Kinds
from kakiwake_desktop.language import is_english
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import LineColumn, Mark
from kakiwake_desktop.widgets.plain import menu_text

_HOMOPHONES_IN_VIEW = 6
_HINT_EMS = 20


class WordMenu(QObject):
    def __init__(self, tabs: Tabs, review: Review, explainer: Explainer, hover: Hover) -> None:
        super().__init__(tabs)
        self._tabs, self._review, self._explainer = tabs, review, explainer
        self._hover = hover
        # What the menu ends with.
        self.last_actions: list[QAction] = []
        tabs.added.connect(self._watch)

    def _watch(self, tab: DocumentTab) -> None:
        tab.view.menu_wanted.connect(self._show)

    def _show(self, place: LineColumn, at: QPoint) -> None:
        tab = self._tabs.front
        if tab.view.composing:
            QGuiApplication.inputMethod().commit()
            return
        self._hover.hide_card()
        names, start, end = self._review.scope_names, tab.view.caret(), tab.view.selection_end()
        selected = start < end and start <= place <= end and start.line == end.line
        if start == end:
            tab.view.setTextCursor(tab.buffer.select(place.line, place.column, place.column))
        menu = QMenu(tab.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if mark := tab.buffer.mark_at(place):
            place = mark.place
            self._add_suggestions(menu, mark)
        if not tab.manuscript.read_only:
            self._add_homophones(menu, place, mark.finding.suggestions if mark else ())
        if mark:
            for scope in Scope:
                menu.addAction(names[scope], partial(self._review.ignore, mark, scope))
        if selected:
            menu.addAction(names[None], self._review.add_selection_to_work)
        elif mark:
            menu.addAction(names[None], partial(self._review.ignore, mark, None))
        menu.addSeparator()
        menu.addActions(self.last_actions)
        self._explainer.look_up(place)
        menu.popup(at)

    def _add_suggestions(self, menu: QMenu, mark: Mark) -> None:
        for suggestion in mark.finding.suggestions:
            correct = partial(self._review.correct, mark, suggestion)
            action = menu.addAction(menu_text(Kinds().suggestion(suggestion)), correct)
            action.setEnabled(not self._tabs.front.manuscript.read_only)
            font = action.font()
            font.setBold(True)
            action.setFont(font)
            if len(menu.actions()) == 1:
                menu.setActiveAction(action)
        menu.addSeparator()

    def _add_homophones(self, menu: QMenu, place: LineColumn, offered: tuple[str, ...]) -> None:
        options = [each for each in self._homophones(place) if each[0] not in offered]
        if not options:
            return
        # Beside a mark's suggestions they are second best.
        if offered:
            listed = menu.addMenu(self.tr("Other Homophones"))
        else:
            listed = menu
            menu.addAction(self.tr("Replace with a homophone")).setEnabled(False)
        for number, (text, lemma, change) in enumerate(options):
            if number == _HOMOPHONES_IN_VIEW:
                listed = listed.addMenu(self.tr("More"))
            hint = f"\t{self._hint(menu, lemma)}" if number < _HOMOPHONES_IN_VIEW else ""
            replace = partial(self._review.correct, change, change.finding.suggestions[0])
            listed.addAction(menu_text(text) + hint, replace)
        menu.addSeparator()

    def _homophones(self, place: LineColumn) -> Iterator[tuple[str, str, Mark]]:
        """Each as it would be written, its dictionary form, and the change that writes it."""
        buffer, dictionary = self._tabs.front.buffer, self._explainer.dictionary
        for column in (place.column, place.column - 1):
            found = buffer.checked.sentence_at(place.line, column)
            if found and (others := dictionary.replacements(found[0].prose.text, found[1])):
                break
        else:
            return
        sentence, (start, end, options) = found[0], others
        for option in options:
            change = Finding(start, end, sentence.prose.text[start:end], (option.text,), 0, False)
            # A word that is wrapped over two lines would be left half changed.
            if len(sentence.prose.corrections(start, end, change.suggestions)) == 1:
                for part in sentence.on_line(change, buffer.lines[place.line].text):
                    yield option.text, option.lemma, Mark(place.line, part)

    def _hint(self, menu: QMenu, lemma: str) -> str:
        entry = self._explainer.dictionary.lookup(lemma)
        defined = next((sense.definition for sense in entry.leading_senses), "")
        hint = " ".join(((entry.gloss if is_english() else "") or defined).split())
        metrics = menu.fontMetrics()
        width = _HINT_EMS * metrics.horizontalAdvance("語")
        return menu_text(metrics.elidedText(hint, Qt.TextElideMode.ElideRight, width))
