"""Tells the user how checking stands. Only a finished check may say that nothing was found."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from kakiwake_desktop.checking.service import CheckService, CheckState
from kakiwake_desktop.controllers.standings import Standing, Standings
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.language import in_language
from kakiwake_desktop.panels.documents import DocumentsPanel, Listing
from kakiwake_desktop.panels.findings import FindingsPanel
from kakiwake_desktop.panels.status import StatusBar
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import Spot
from kakiwake_desktop.widgets.banner import Banner

_REFRESH_MS = 150


class Reporter(QObject):
    """Whatever looks at whole documents happens here, a few times a second at most."""

    def __init__(
        self, service: CheckService, tabs: Tabs, shelf: Shelf, settings: SettingsStore
    ) -> None:
        super().__init__(tabs)
        self._service, self._tabs, self._shelf, self._settings = service, tabs, shelf, settings
        self.banner, self.status = Banner(), StatusBar()
        self.findings, self.documents = FindingsPanel(), DocumentsPanel()
        self.standings = Standings(shelf)
        self._notes: list[str] = []
        self._due = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._due.timeout.connect(self.refresh)
        service.state_changed.connect(self._announce)
        service.set_up.progressed.connect(self._show_set_up)
        service.set_up.succeeded.connect(self._notes.extend)
        tabs.added.connect(self._watch)
        tabs.currentChanged.connect(self.refresh)
        for signal in (tabs.front_changed, shelf.changed, settings.changed):
            signal.connect(self._refresh_soon)
        self.findings.filter.changed.connect(self.refresh)

    def listed(self) -> list[Spot]:
        """The findings that pass the filter, as they are now."""
        return self.findings.filter.apply(self.standings.spots(), self._tabs.front.buffer)

    def refresh(self) -> None:
        self._due.stop()
        tab, known = self._tabs.front, self.standings.now()
        standings = [known[each] for each in self._shelf.in_view()]
        spots = [spot for each in standings for spot in each.spots]
        gaps = [gap for each in standings for gap in each.gaps]
        if self._shelf.shows_the_folder:
            gaps += self.standings.gaps_of_the_folder()
        share = sum(each.share for each in standings) / (len(standings) or 1)
        summary = self._summary(standings, len(spots), len(gaps))
        checking = self._service.state is CheckState.READY and bool(standings) and share < 0.95
        self.status.show_state(summary, share if checking else None)
        self.status.show_gaps([gap.text for gap in gaps])
        selected = tab.buffer.lengths.between(tab.view.caret(), tab.view.selection_end())
        self.status.show_counts(tab.buffer.lengths.whole(), selected)
        self.status.encoding.setText(tab.manuscript.encoding)
        self.status.encoding.setEnabled(tab.manuscript.editable)
        self.findings.unchecked.show_gaps(gaps)
        grouped = self._settings.values.group_findings
        self.findings.show_spots(spots, tab.buffer, summary, grouped=grouped)
        in_hand = tab.buffer.mark_at(tab.view.caret())
        self.findings.point_at(tab.buffer, in_hand, correctable=not tab.manuscript.read_only)
        self._list_documents(known)

    def _list_documents(self, standings: dict[Manuscript, Standing]) -> None:
        shelf = self._shelf
        self.documents.setVisible(shelf.work is not None)
        if not shelf.work:
            return
        listings, characters, front = [], 0, None
        for path, member in shelf.members.items():
            listings.append(self._listing(path, member, standings))
            if isinstance(member, Manuscript):
                characters += member.buffer.lengths.whole().characters
                front = path if member is self._tabs.front.manuscript else front
        self.documents.show_documents(shelf.work.folder, listings, characters)
        self.documents.point_at(front)

    def _listing(
        self, path: Path, member: Manuscript | str | None, standings: dict[Manuscript, Standing]
    ) -> Listing:
        """Only a document that was checked whole gets a tick."""
        name = self._shelf.name_at(path)
        if not isinstance(member, Manuscript):
            return Listing(path, name, "!" if member else "…", member or self.tr("Checking…"))
        standing = standings[member]
        count = len(standing.spots)
        if not standing.settled:
            tally = f"{count or ''}…"
        elif standing.gaps:
            tally = f"{count or ''} !"
        else:
            tally = str(count or ("–" if standing.no_japanese else "✓"))
        state = self._verdict([standing], count, len(standing.gaps))
        return Listing(path, name + " •" * member.unsaved, tally, state)

    def _summary(self, standings: list[Standing], marks: int, gaps: int) -> str:
        match self._service.state:
            case CheckState.LOADING:
                return self.tr("Loading the model…")
            case CheckState.SETTING_UP:
                return self.tr("Checking starts after set-up")
            case CheckState.NEEDS_SET_UP | CheckState.FAILED:
                return self.tr("Not being checked")
        if self._shelf.shows_the_folder and not self._shelf.complete:
            return self.tr("Reading the folder…")
        if (done := sum(each.settled for each in standings)) < len(standings) - 1:
            text = self.tr("Checking… {done} of {count} documents done")
            return text.format(done=done, count=len(standings))
        return self._verdict(standings, marks, gaps)

    def _verdict(self, standings: list[Standing], marks: int, gaps: int) -> str:
        if any(each.share < 1 for each in standings):
            return self.tr("Checking…")
        if gaps:
            text = self.tr("Partly checked. Findings: {count}. Parts not checked: {gaps}")
            return text.format(count=marks, gaps=gaps)
        if all(each.no_japanese for each in standings):
            return self.tr("No Japanese prose to check")
        if marks:
            return self.tr("Checked. Findings: {count}").format(count=marks)
        return self.tr("Checked. No findings")

    def _announce(self) -> None:
        service, banner = self._service, self.banner
        banner.hide()
        self.status.show_device("", "")
        if service.state is CheckState.SETTING_UP:
            self._show_set_up(self.tr("Starting"), -1)
        elif service.state is CheckState.NEEDS_SET_UP:
            text = self.tr("Nothing is checked until set-up has finished. {cause}")
            text = text.format(cause=service.problem)
            banner.tell(text, self.tr("Run Set-up"), service.run_set_up, alarm=True, closable=False)
        elif service.state is CheckState.FAILED:
            text = self.tr("Checking has stopped. You can still write and save. {cause}")
            text = text.format(cause=service.problem)
            banner.tell(text, self.tr("Restart"), service.start, alarm=True, closable=False)
        elif checker := service.checker:
            device = checker.model.device
            reason = in_language(device.reason)
            self.status.show_device(device.name, reason)
            if checker.notice:
                self._notes.append(in_language(checker.notice))
            if self._notes:
                banner.tell("\n".join(self._notes))
                self._notes.clear()
        self.refresh()

    def _show_set_up(self, step: str, share: float) -> None:
        text = self.tr("Setting up, which takes a few minutes. You can write meanwhile.")
        self.banner.tell(
            f"{text}\n{step}",
            self.tr("Cancel"),
            self._service.start,
            closable=False,
            progress=share,
        )

    def _watch(self, tab: DocumentTab) -> None:
        view = tab.view
        changes = (tab.buffer.edited, view.cursorPositionChanged, view.selectionChanged)
        for signal in (*changes, tab.marker.progressed):
            signal.connect(self._refresh_soon)

    def _refresh_soon(self) -> None:
        if not self._due.isActive():
            self._due.start()
