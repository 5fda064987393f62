"""What was open at the last exit comes back at the next start, with any text left unsaved."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox

from kakiwake.documents.folder_search import absolute_path
from kakiwake_desktop.controllers.file_commands import MOST_QUESTIONS, FileCommands
from kakiwake_desktop.files.drafts import Draft
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import Tabs
from kakiwake_desktop.widgets.plain import ask, names_in_brief, waiting

_Role = QMessageBox.ButtonRole
_DELAY_MS = 2000


class Session(QObject):
    def __init__(
        self, settings: SettingsStore, tabs: Tabs, shelf: Shelf, files: FileCommands
    ) -> None:
        super().__init__(tabs)
        self._settings, self._tabs, self._shelf, self._files = settings, tabs, shelf, files
        # A crash gives no warning, so the tabs are noted as they come and go.
        self._due = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._due.timeout.connect(self.keep)

    def begin(self, paths: list[Path]) -> None:
        """Those that were named. With none, or only the last folder, what was open before."""
        if paths and [str(absolute_path(p)) for p in paths] != [self._settings.values.open_folder]:
            self._files.open(paths)
        else:
            self._reopen()
        self._due.start()
        for signal in (self._tabs.files_changed, self._shelf.opened):
            signal.connect(self._due.start)

    def keep(self) -> None:
        self._due.stop()
        tabs = [tab for tab in self._tabs.all() if tab.manuscript.path]
        self._settings.update(
            open_folder=str(self._shelf.work.folder) if self._shelf.work else "",
            open_files=[str(tab.manuscript.path) for tab in tabs],
            open_carets=[tab.view.textCursor().position() for tab in tabs],
            front_file=str(self._tabs.front.manuscript.path or ""),
        )

    def offer_drafts(self) -> None:
        drafts = self._files.drafts.claim_abandoned()
        for batch in [drafts] if len(drafts) > MOST_QUESTIONS else [[each] for each in drafts]:
            answer = self._ask_about(batch)
            with waiting():
                for draft in batch:
                    if answer == _Role.AcceptRole:
                        self._files.restore(draft)
                    elif answer == _Role.DestructiveRole:
                        self._files.forget(draft.id)
                    else:
                        self._files.drafts.release(draft.id)

    def _reopen(self) -> None:
        last = self._settings.values
        names = [last.open_folder, *last.open_files, last.front_file]
        # What has been moved or deleted since is no fault.
        paths = [Path(name) for name in names if os.path.exists(name)]  # noqa: PTH110
        self._files.open(paths, remember=False)
        carets = dict(zip(last.open_files, last.open_carets, strict=False))
        for tab in self._tabs.all():
            tab.view.resume_at(carets.get(str(tab.manuscript.path), 0))

    def _ask_about(self, drafts: list[Draft]) -> QMessageBox.ButtonRole:
        names = [
            Path(each.path).name or each.text.strip().partition("\n")[0][:20] or self.tr("Untitled")
            for each in drafts
        ]
        question = self.tr("Kakiwake ended before “{name}” was saved. Restore your changes?")
        question = question.format(name=names[0])
        if len(names) > 1:
            question = self.tr(
                "Kakiwake ended before these {count} documents were saved. Restore your changes?"
            )
            question = "\n".join(
                [question.format(count=len(names)), *names_in_brief(sorted(names))]
            )
        return ask(
            self._tabs,
            question,
            accept=self.tr("Restore"),
            destroy=self.tr("Discard"),
            cancel=self.tr("Not Now"),
        )
