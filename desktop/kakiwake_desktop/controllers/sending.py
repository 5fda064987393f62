"""Sending findings back: a Word copy with tracked changes, an HTML report, or a table."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication

from kakiwake.documents.word_file import WordDocument
from kakiwake.errors import KakiwakeError
from kakiwake.storage import write_atomically
from kakiwake_desktop.controllers.file_commands import FileCommands
from kakiwake_desktop.controllers.reporter import Reporter
from kakiwake_desktop.dialogs.files import FileDialogs
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.language import describe, in_language
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import Tabs
from kakiwake_desktop.widgets.plain import waiting

if TYPE_CHECKING:
    from kakiwake.reports.report import Report


class Sending(QObject):
    """What is sent is what the list of findings shows. No manuscript is written to."""

    # A text, and the name and the action of its button.
    told = Signal(str, str, object)

    def __init__(self, tabs: Tabs, shelf: Shelf, reporter: Reporter, files: FileCommands) -> None:
        super().__init__(tabs)
        self._tabs, self._shelf, self._reporter, self._files = tabs, shelf, reporter, files
        self.dialogs = FileDialogs(tabs)

    def annotate(self) -> None:
        from kakiwake.reports.word import annotated

        tab = self._tabs.front
        if isinstance(document := tab.manuscript.document, WordDocument):
            self._send(
                [tab.manuscript],
                self.tr("{name} (proofread)").format(name=Path(tab.name).stem) + ".docx",
                lambda report: annotated(document, tab.buffer.text(), report.findings, in_language),
            )

    def report(self, kind: Literal["html", "csv"]) -> None:
        from kakiwake.reports.csv import as_csv
        from kakiwake.reports.html import as_html

        write, tab, shelf = {"html": as_html, "csv": as_csv}[kind], self._tabs.front, self._shelf
        whole = shelf.shows_the_folder and not self._reporter.findings.filter.only_the_front
        name = shelf.work.folder.name if shelf.work and whole else Path(tab.name).stem
        self._send(
            shelf.in_view() if whole else [tab.manuscript],
            self.tr("{name} findings").format(name=name) + f".{kind}",
            lambda report: write(report, in_language),
            of_the_folder=whole,
        )

    def _send(
        self,
        manuscripts: list[Manuscript],
        name: str,
        content: Callable[["Report"], bytes],
        *,
        of_the_folder: bool = False,
    ) -> None:
        QGuiApplication.inputMethod().commit()
        if of_the_folder and not self._shelf.complete:
            self.dialogs.tell(self.tr("The folder is still being read. Try again in a moment."))
            return
        if not all(line.checked for each in manuscripts for line in each.buffer.lines):
            question = self.tr("The check has not finished. Write out the findings so far?")
            if not self.dialogs.dare(question, self.tr("Write Them Out")):
                return
        # Beside a work's folder, since within it the file would be proofread as a chapter.
        work = self._shelf.work if self._shelf.shows_the_folder else None
        folder = work.folder.parent if work else self._files.folder()
        if not (path := self.dialogs.path_to_save(folder / name)):
            return
        if self._is_a_manuscript(path):
            refusal = self.tr("“{name}” is being proofread. Choose another name.")
            self.dialogs.tell(refusal.format(name=path.name))
            return
        try:
            with waiting():
                report = self._gather(manuscripts, of_the_folder)
                write_atomically(path, content(report))
        except KakiwakeError as error:
            self.dialogs.tell(describe(error))
            return
        said = self.tr("Wrote {path}. Findings: {count}.")
        self.told.emit(
            said.format(path=path, count=len(report.findings)),
            self.tr("Open"),
            lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)),
        )

    def _gather(self, manuscripts: list[Manuscript], of_the_folder: bool) -> "Report":
        from kakiwake.reports.report import Report

        report, hidden, standings = Report(), 0, self._reporter.standings
        listed = {(spot.buffer, *spot.span[:2]) for spot in self._reporter.listed()}
        for each in manuscripts:
            first = len(report.findings)
            # What was not checked is known only once the last edit has been parsed.
            each.buffer.checked.read_through()
            report.add(self._shelf.name_of(each), each.document, each.buffer.checked)
            report.notices += [gap.text for gap in standings.gaps_of_includes(each)]
            found = report.findings[first:]
            kept = [f for f in found if (each.buffer, f.line - 1, f.column - 1) in listed]
            report.findings[first:] = kept
            hidden += len(found) - len(kept)
        if hidden:
            notice = self.tr("Findings left out by a filter: {count}.")
            report.notices.append(notice.format(count=hidden))
        if of_the_folder:
            report.notices += [gap.text for gap in standings.gaps_of_the_folder()]
        return report

    def _is_a_manuscript(self, path: Path) -> bool:
        """An earlier report that lies among a work's documents may be replaced."""
        from kakiwake.reports.html import is_report

        if any(tab.manuscript.is_at(path) for tab in self._tabs.all()):
            return True
        return any(
            not (isinstance(member, Manuscript) and is_report(member.document.text))
            for known, member in self._shelf.members.items()
            if known.resolve() == path.resolve()
        )
