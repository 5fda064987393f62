"""The list of marks, with equal ones grouped."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from kakiwake.check.equal_findings import group_findings
from kakiwake.check.finding import Finding
from kakiwake_desktop.kinds import Kinds
from kakiwake_desktop.panels.finding_filter import FindingFilter
from kakiwake_desktop.panels.rows import Row, RowList, Run
from kakiwake_desktop.panels.unchecked import UncheckedPanel
from kakiwake_desktop.text.buffer import Mark, Spot, TextBuffer
from kakiwake_desktop.theme import colour_name
from kakiwake_desktop.widgets.plain import flat_button, menu_text, plain_label

# A larger group starts folded.
_MOST_UNFOLDED = 4


class FindingsPanel(QWidget):
    """Its buttons act on the selected row: one finding, or all of a group."""

    chosen = Signal(object)  # the Spot
    # The Spots, and their suggestion.
    correction_wanted = Signal(object, str)
    # The Spots, and the Scope, which is None for the work's own words.
    ignoring_wanted = Signal(object, object)
    counted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        # Those that pass the filter, in the order of the text.
        self.shown: list[Spot] = []
        self._grouped: bool | None = None
        self._members: dict[Hashable, list[Spot]] = {}
        self._group_of: dict[Hashable, Hashable] = {}
        self._unfolded: dict[Hashable, bool] = {}
        self._pointed: Hashable = None
        self._correctable = False
        self._kinds = Kinds(self)
        self._empty = plain_label(look="faint", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.filter = FindingFilter()
        self.list = RowList(self.tr("Findings"))
        self.list.chosen.connect(self._choose)
        self.list.pressed_on.connect(self._fold)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.keys |= {"Return": self._correct, "Ctrl+C": self.copy}
        self.unchecked = UncheckedPanel()
        self.correct, self.ignore = QPushButton(), QPushButton()
        self.correct.setObjectName("primary")
        self.correct.clicked.connect(lambda: self._correct())
        self.ignore.setObjectName("withMenu")
        self.ignore.setMenu(QMenu(self.ignore))
        self._top, bottom = QHBoxLayout(), QHBoxLayout()
        self._top.setSpacing(2)
        self._top.addWidget(self.filter, 1)
        for button in (self.correct, self.ignore):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            bottom.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 10)
        column.addWidget(self.unchecked)
        column.addLayout(self._top)
        column.addWidget(self.list, 1)
        column.addWidget(self._empty, 1)
        column.addLayout(bottom)
        self._name_buttons()

    def offer(self, previous: QAction, following: QAction, scopes: dict[object, str]) -> None:
        self._top.addWidget(flat_button("up", self.tr("Previous finding"), previous.trigger))
        self._top.addWidget(flat_button("down", self.tr("Next finding"), following.trigger))
        for scope, name in scopes.items():
            self.ignore.menu().addAction(name, partial(self._ignore, scope))
        self.list.keys["Del"] = self.ignore.menu().actions()[0].trigger

    def show_spots(
        self, spots: list[Spot], front: TextBuffer, when_empty: str, *, grouped: bool
    ) -> None:
        shown = self.filter.apply(spots, front)
        if (shown, grouped) != (self.shown, self._grouped):
            self.shown, self._grouped = shown, grouped
            self._list_rows()
        count = f"{len(shown)} / {len(spots)}" if len(shown) < len(spots) else len(spots) or ""
        self.counted.emit(str(count))
        self._empty.setText(self.tr("The filter hides every finding.") if spots else when_empty)
        self._empty.setVisible(not shown)
        self.list.setVisible(bool(shown))

    def point_at(self, buffer: TextBuffer, mark: Mark | None, *, correctable: bool) -> None:
        """Follows the caret. A selected group stays so while the caret is on its first member."""
        key = (buffer, mark.span) if mark else None
        held, group = self.list.current, self._group_of.get(key)
        self._correctable = correctable
        if not (held and group and held.key == group and _key(self._members[group][0]) == key):
            if group and key != self._pointed and not self._is_unfolded(group):
                self._unfolded[group] = True
                self._list_rows()
            self.list.point_at(key)
        self._pointed = key
        self._name_buttons()

    def copy(self, *, everything: bool = False) -> None:
        """A line for each, with tabs between its parts, so that it also pastes as a table."""
        spots = self.shown if everything else self._in_hand()
        if lines := [self._as_line(spot, spot.finding) for spot in spots if spot.finding]:
            QGuiApplication.clipboard().setText("\n".join(lines))

    def _as_line(self, spot: Spot, finding: Finding) -> str:
        change = f"{finding.word} → {self._kinds.suggestions(finding)}"
        parts = spot.place_name, self._kinds.name(finding.kind), change, spot.sentence()
        return "\t".join(" ".join(part.split()) for part in parts)

    def _in_hand(self) -> list[Spot]:
        return self._members.get(row.key, []) if (row := self.list.current) else []

    def _is_unfolded(self, group: Hashable) -> bool:
        return self._unfolded.get(group, len(self._members[group]) <= _MOST_UNFOLDED)

    def _list_rows(self) -> None:
        found = {n: [spot.finding] for n, spot in enumerate(self.shown) if spot.finding}
        groups = [[(n, each)] for n, (each,) in found.items()]
        if self._grouped:
            groups = [group.members for group in group_findings(found)]
        self._members, self._group_of = {_key(spot): [spot] for spot in self.shown}, {}
        rows = []
        for members in groups:
            spots, first = [self.shown[n] for n, _ in members], members[0][1]
            if len(spots) == 1:
                rows.append(self._row(spots[0], first, in_group=False))
                continue
            key = first.kind, first.word, first.suggestions[0]
            self._members[key] = spots
            self._group_of |= dict.fromkeys(map(_key, spots), key)
            rows.append(self._group_row(key, max((f for _, f in members), key=lambda f: f.likely)))
            if self._is_unfolded(key):
                rows += [self._row(self.shown[n], each, in_group=True) for n, each in members]
        self.list.show_rows(rows)

    def _title(self, finding: Finding, suggestions: str) -> tuple[Run, ...]:
        kind = "" if finding.kind == "homophone" else f"　{self._kinds.name(finding.kind)}"
        word = Run(finding.word, colour_name(finding), bold=True)
        return word, Run(" → "), Run(suggestions, "ink", bold=True), Run(kind)

    def _row(self, spot: Spot, finding: Finding, *, in_group: bool) -> Row:
        suggestions = self._kinds.suggestions(finding)
        if finding.kind == "term":
            spoken = self.tr("{place}: this work writes {word} as {suggestions}")
        elif finding.likely:
            spoken = self.tr("{place}: {word} is probably a mistake for {suggestions}")
        else:
            spoken = self.tr("{place}: {word} might be {suggestions}")
        spoken = spoken.format(place=spot.place_name, word=finding.word, suggestions=suggestions)
        if in_group:
            return Row(_key(spot), spoken, (Run(spot.place_name),), spot, in_group=True)
        return Row(_key(spot), spoken, self._title(finding, suggestions), spot, spot.place_name)

    def _group_row(self, key: Hashable, finding: Finding) -> Row:
        spots = self._members[key]
        documents = len({spot.buffer for spot in spots})
        text = self.tr("{count} places")
        if documents > 1:
            text = self.tr("{count} places in {documents} documents")
        text = text.format(count=len(spots), documents=documents)
        title = self._title(finding, self._kinds.suggestion(finding.suggestions[0]))
        spoken = f"{''.join(run.text for run in title)}: {text}"
        return Row(key, spoken, title, text, "▼" if self._is_unfolded(key) else "▶")

    def _name_buttons(self) -> None:
        count = len(self._in_hand())
        if count > 1:
            self.correct.setText(self.tr("Change All {count}").format(count=count))
            self.ignore.setText(self.tr("Ignore All"))
        else:
            self.correct.setText(self.tr("Use Suggestion"))
            self.ignore.setText(self.tr("Ignore"))
        self.correct.setEnabled(count > 1 or (count > 0 and self._correctable))
        self.ignore.setEnabled(count > 0)

    def _choose(self, row: Row) -> None:
        self.chosen.emit(self._members[row.key][0])

    def _fold(self, row: Row) -> None:
        if len(self._members.get(row.key, ())) > 1:
            self._unfolded[row.key] = not self._is_unfolded(row.key)
            self._list_rows()

    def _suggestions(self) -> list[str]:
        """Those that all the findings in hand have."""
        each = [spot.finding.suggestions for spot in self._in_hand() if spot.finding]
        return [one for one in each[0] if all(one in own for own in each)] if each else []

    def _correct(self, suggestion: str | None = None) -> None:
        if self.correct.isEnabled():
            wanted = self._suggestions()[0] if suggestion is None else suggestion
            self.correction_wanted.emit(self._in_hand(), wanted)

    def _ignore(self, scope: object) -> None:
        if spots := self._in_hand():
            self.ignoring_wanted.emit(spots, scope)

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self.list)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for each in self._suggestions() if self.correct.isEnabled() else ():
            text = menu_text(f"→ {self._kinds.suggestion(each)}")
            menu.addAction(text, partial(self._correct, each))
        menu.addSeparator()
        if self._in_hand():
            menu.addActions(self.ignore.menu().actions())
            menu.addSeparator()
            menu.addAction(self.tr("Copy"), lambda: self.copy())
        menu.addAction(self.tr("Copy All Findings"), lambda: self.copy(everything=True))
        menu.popup(self.list.viewport().mapToGlobal(at))


def _key(spot: Spot) -> Hashable:
    return spot.buffer, spot.span
