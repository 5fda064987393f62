"""Tells the user how checking stands. Only a finished check may say that nothing was found."""

from PySide6.QtCore import QObject, QTimer

from kakiwake.documents.prose import NO_JAPANESE, Unchecked
from kakiwake_desktop.checking.service import CheckService, CheckState
from kakiwake_desktop.language import in_language
from kakiwake_desktop.panels.findings import FindingsPanel
from kakiwake_desktop.panels.status import StatusBar
from kakiwake_desktop.panels.unchecked import Gap
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.widgets.banner import Banner

_REFRESH_MS = 150


class Reporter(QObject):
    """Whatever looks at the whole document happens here, a few times a second at most."""

    def __init__(
        self,
        service: CheckService,
        tabs: Tabs,
        banner: Banner,
        findings: FindingsPanel,
        status: StatusBar,
    ) -> None:
        super().__init__(tabs)
        self._service, self._tabs = service, tabs
        self._banner, self._findings, self._status = banner, findings, status
        self._notes: list[str] = []
        self._gaps: list[Gap] = []
        self._gaps_of: DocumentTab | None = None
        self._unchecked: list[Unchecked] | None = None
        self._no_japanese = False
        self._due = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._due.timeout.connect(self.refresh)
        service.state_changed.connect(self._announce)
        service.set_up.progressed.connect(self._show_set_up)
        service.set_up.succeeded.connect(self._notes.extend)
        tabs.added.connect(self._watch)
        tabs.front_changed.connect(self.refresh)

    def refresh(self) -> None:
        self._due.stop()
        tab = self._tabs.front
        share = tab.buffer.checked.share_checked()
        checking = self._service.state is CheckState.READY and share < 1
        self._note_gaps(tab)
        summary = self._summary(tab, share)
        self._status.show_state(summary, share if checking and share < 0.95 else None)
        self._status.show_gaps([gap.text for gap in self._gaps])
        selected = tab.buffer.lengths.between(tab.view.caret(), tab.view.selection_end())
        self._status.show_counts(tab.buffer.lengths.whole(), selected)
        self._status.encoding.setText(tab.manuscript.encoding)
        self._status.encoding.setEnabled(tab.manuscript.editable)
        self._findings.unchecked.show_gaps(self._gaps)
        self._findings.show_marks(tab.buffer, tab.place_name, summary)
        in_hand = tab.buffer.mark_at(tab.view.caret())
        self._findings.point_at(in_hand, correctable=not tab.manuscript.read_only)

    def _note_gaps(self, tab: DocumentTab) -> None:
        """Just after an edit they are not known, and the last ones stay so as not to blink."""
        unchecked = tab.buffer.checked.unchecked()
        if tab is self._gaps_of and (unchecked is None or unchecked is self._unchecked):
            return
        self._gaps_of, self._unchecked = tab, unchecked
        self._no_japanese = any(each.cause is NO_JAPANESE for each in unchecked or ())
        included = self.tr("{path} is a file of its own. Open it to check it.")
        causes = sorted(
            [
                (at, in_language(cause))
                for at, _, cause in unchecked or ()
                if cause is not NO_JAPANESE
            ]
            + [(at, included.format(path=path)) for at, _, path in tab.buffer.checked.includes()]
        )
        self._gaps = [Gap(in_language(part)) for part in tab.manuscript.unread]
        places = tab.buffer.places([at for at, _ in causes])
        for (_, cause), place in zip(causes, places, strict=True):
            text = self.tr("{place}: {cause}").format(place=tab.place_name(place), cause=cause)
            self._gaps.append(Gap(text, place))

    def _summary(self, tab: DocumentTab, share: float) -> str:
        match self._service.state:
            case CheckState.LOADING:
                return self.tr("Loading the model…")
            case CheckState.SETTING_UP:
                return self.tr("Checking starts after set-up")
            case CheckState.NEEDS_SET_UP | CheckState.FAILED:
                return self.tr("Not being checked")
        if share < 1:
            return self.tr("Checking…")
        marks = len(tab.buffer.marks())
        if self._gaps:
            text = self.tr("Partly checked. Findings: {count}. Parts not checked: {gaps}")
            return text.format(count=marks, gaps=len(self._gaps))
        if self._no_japanese:
            return self.tr("No Japanese prose to check")
        if marks:
            return self.tr("Checked. Findings: {count}").format(count=marks)
        return self.tr("Checked. No findings")

    def _announce(self) -> None:
        service, banner = self._service, self._banner
        banner.hide()
        self._status.show_device("", "")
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
            self._status.show_device(device.name, reason)
            if checker.notice:
                self._notes.append(in_language(checker.notice))
            if self._notes:
                banner.tell("\n".join(self._notes))
                self._notes.clear()
        self.refresh()

    def _show_set_up(self, step: str, share: float) -> None:
        text = self.tr("Setting up, which takes a few minutes. You can write meanwhile.")
        self._banner.tell(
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
