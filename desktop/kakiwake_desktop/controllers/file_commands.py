"""Opening, saving and closing, with every question that keeps text from being lost."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from kakiwake.check.ignores import Ignores
from kakiwake.check.work_file import NAME as WORK_FILE
from kakiwake.errors import KakiwakeError
from kakiwake_desktop.dialogs.files import FileDialogs
from kakiwake_desktop.files.drafts import Draft, Drafts
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.widgets.plain import ask, names_in_brief
from kakiwake_resources import FOLDER

_Role = QMessageBox.ButtonRole
# More unsaved documents than this are asked about together.
MOST_QUESTIONS = 3


class FileCommands(QObject):
    # A KakiwakeError that the user should know of, but need not answer.
    failed = Signal(object)

    def __init__(self, tabs: Tabs, shelf: Shelf, settings: SettingsStore, ignores: Ignores) -> None:
        super().__init__(tabs)
        self._tabs, self._settings, self._ignores = tabs, settings, ignores
        self._shelf = shelf
        shelf.opened.connect(self._open_first_document)
        self._dialogs = FileDialogs(tabs)
        self.drafts = Drafts(self)
        self.drafts.failed.connect(self.failed)
        tabs.added.connect(self._watch)
        tabs.tabCloseRequested.connect(lambda index: self.close(tabs.all()[index]))

    def new(self) -> None:
        self._tabs.add(Manuscript.untitled())

    def open_sample(self) -> None:
        text = (FOLDER / "sample.txt").read_text(encoding="utf-8")
        self._show(Manuscript.untitled(text), self.tr("Sample"))

    def choose_and_open(self) -> None:
        self.open(self._dialogs.files_to_open(self.folder()))

    def choose_and_open_folder(self) -> None:
        self.open(self._dialogs.folder_to_open(self.folder()))

    def open(self, paths: Iterable[Path], *, remember: bool = True) -> None:
        """A folder opens as a work."""
        for path in map(Path.absolute, paths):
            if os.path.isdir(path):  # noqa: PTH112
                self._shelf.open(path)
            elif tabs := self._tabs_of(path):
                self._tabs.setCurrentWidget(tabs[0])
                continue
            elif manuscript := self._shelf.read_already(path) or self._dialogs.read(path, None):
                self._show(manuscript)
            else:
                continue
            if remember:
                self._settings.remember_file(str(path))

    def open_work_file(self) -> None:
        work = self._shelf.front_work()
        if work and work.file.exists():
            self.open([work.file], remember=False)
        else:
            self._dialogs.tell(self.tr("This work has no words or spellings of its own yet."))

    def open_later(self, paths: list[Path]) -> None:
        """A dialog during a drop would hold up the program that the files came from."""
        QTimer.singleShot(0, self, partial(self.open, paths))

    def reopen(self, tab: DocumentTab, encoding: str | None) -> None:
        path = tab.manuscript.path
        if path is None:
            return
        if tab.manuscript.modified:
            question = self.tr("Reopen “{name}” and lose your unsaved changes?")
            question = question.format(name=tab.name)
            if not self._dialogs.dare(question, self.tr("Reopen")):
                return
        if manuscript := self._dialogs.read(path, encoding):
            self._replace(tab, manuscript)

    def notice_changes_on_disk(self) -> None:
        for tab in self._tabs.all():
            self._look_for_file(tab)
        tab = self._tabs.front
        if tab.manuscript.changed_on_disk():
            tab.disk_banner.tell(
                self.tr("Another program has changed this file."),
                self.tr("Reload"),
                lambda: self.reopen(tab, tab.manuscript.chosen_encoding),
            )

    def keep_drafts(self) -> None:
        """For when the process is about to be ended from outside."""
        QGuiApplication.inputMethod().commit()
        for tab in self._tabs.all():
            self._look_for_file(tab)
        self.drafts.flush()

    def save(self, tab: DocumentTab, encoding: str | None = None) -> bool:
        path = tab.manuscript.path
        if path is None or (tab.manuscript.missing and not os.path.isdir(path.parent)):  # noqa: PTH112
            return self.save_as(tab, encoding)
        return self._write(tab, path, encoding)

    def save_all(self) -> bool:
        """Those that raise a question come last, so that cancelling one leaves the rest saved."""
        for tab in self._tabs.all():
            self._look_for_file(tab)
        asks = {
            tab: not each.path or each.missing or each.changed_on_disk()
            for tab in self._tabs.all()
            if (each := tab.manuscript).unsaved
        }
        for tab in sorted(asks, key=asks.__getitem__):
            # Saving one under the name of another closes that other.
            if tab not in self._tabs.all():
                continue
            if asks[tab]:
                self._tabs.setCurrentWidget(tab)
            if not self.save(tab):
                self._tabs.setCurrentWidget(tab)
                return False
        return True

    def save_as(self, tab: DocumentTab, encoding: str | None = None) -> bool:
        path = self._choose_new_path(tab)
        if path is None:
            return False
        if not tab.manuscript.suits(path):
            self._dialogs.tell(self.tr("Kakiwake does not convert between text, Word and PDF."))
            return False
        other = next((each for each in self._tabs_of(path) if each is not tab), None)
        if other and other.manuscript.unsaved:
            question = self.tr("“{name}” is open in another tab. Lose its unsaved changes?")
            if not self._dialogs.dare(question.format(name=other.name), self.tr("Overwrite")):
                return False
        if (saved := self._write(tab, path, encoding)) and other:
            self._remove(other)
        return saved

    def close(self, tab: DocumentTab) -> None:
        if self._may_close(tab):
            self._remove(tab)

    def close_all(self) -> bool:
        """For quitting. Nothing is given up until every document has its answer."""
        QGuiApplication.inputMethod().commit()
        for tab in self._tabs.all():
            self._look_for_file(tab)
        unsaved = [tab for tab in self._tabs.all() if tab.manuscript.unsaved]
        if not (
            self._may_close_many(unsaved)
            if len(unsaved) > MOST_QUESTIONS
            else all(map(self._may_close, unsaved))
        ):
            return False
        for tab in self._tabs.all():
            self.forget(tab.manuscript.id)
        self.drafts.close()
        return True

    def restore(self, draft: Draft) -> None:
        """One path has one tab, so a second draft of a file becomes an untitled text."""
        open_already = self._tabs_of(Path(draft.path)) if draft.path else []
        manuscript = draft.restore(apart=any(tab.manuscript.unsaved for tab in open_already))
        if manuscript.path and open_already:
            self._replace(open_already[0], manuscript)
        else:
            # An untitled text still says which file it came from.
            self._show(manuscript, Path(draft.path).stem)

    def forget(self, manuscript_id: str) -> None:
        self.drafts.discard(manuscript_id)
        try:
            self._ignores.forget(manuscript_id)
        except KakiwakeError as error:
            self.failed.emit(error)

    def folder(self) -> Path:
        """Where a file dialog starts."""
        near = [self._tabs.front.manuscript.path, *map(Path, self._settings.values.recent_files)]
        documents = QStandardPaths.StandardLocation.DocumentsLocation
        default = Path(QStandardPaths.writableLocation(documents))
        return next((path.parent for path in near if path), default)

    def _open_first_document(self) -> None:
        if self._tabs.front.is_blank():
            self.open(list(self._shelf.members)[:1], remember=False)

    def _replace(self, tab: DocumentTab, manuscript: Manuscript) -> None:
        fresh = self._tabs.add(manuscript, index=self._tabs.indexOf(tab))
        fresh.view.resume_at(tab.view.textCursor().position())
        self._remove(tab)

    def _look_for_file(self, tab: DocumentTab) -> None:
        if tab.manuscript.read_only or not tab.manuscript.look_for_file():
            return
        self.drafts.note_edit(tab.manuscript)
        self._tabs.retitle()
        tab.disk_banner.hide()
        if tab.manuscript.missing:
            tab.disk_banner.tell(
                self.tr("This file has been deleted or moved. The text here may be its last copy."),
                self.tr("Save As…"),
                partial(self.save_as, tab),
                alarm=True,
            )

    def _watch(self, tab: DocumentTab) -> None:
        tab.buffer.edited.connect(lambda: self.drafts.note_edit(tab.manuscript))
        tab.view.files_dropped.connect(self.open_later)

    def _show(self, manuscript: Manuscript, name: str = "") -> None:
        blank = [tab for tab in self._tabs.all() if tab.is_blank()]
        self._tabs.add(manuscript, name or (blank[0].name if blank else ""))
        for tab in blank:
            self._remove(tab)

    def _tabs_of(self, path: Path) -> list[DocumentTab]:
        return [tab for tab in self._tabs.all() if tab.manuscript.is_at(path)]

    def _write(self, tab: DocumentTab, path: Path, encoding: str | None) -> bool:
        QGuiApplication.inputMethod().commit()
        manuscript, old_key = tab.manuscript, tab.manuscript.key
        if manuscript.is_at(path) and manuscript.changed_on_disk():
            question = self.tr("Another program has changed “{name}”. Overwrite its changes?")
            question = question.format(name=tab.name)
            if not self._dialogs.dare(question, self.tr("Overwrite")):
                return False
        if not self._dialogs.write(manuscript, path, encoding):
            return False
        self.drafts.discard(manuscript.id)
        # Chapters would push their own folder out of the recent files.
        if path != old_key or not self._shelf.holds(manuscript):
            self._settings.remember_file(str(path))
        if path != old_key:
            try:
                self._ignores.rename(old_key, path)
            except KakiwakeError as error:
                self.failed.emit(error)
            tab.follow_ignores()
            self._tabs.files_changed.emit()
        if path != old_key or path.name == WORK_FILE:
            self._shelf.refresh()
        tab.disk_banner.hide()
        self._tabs.retitle()
        return True

    def _may_close(self, tab: DocumentTab) -> bool:
        QGuiApplication.inputMethod().commit()
        self._look_for_file(tab)
        if not tab.manuscript.unsaved:
            return True
        self._tabs.setCurrentWidget(tab)
        question = self.tr("Save your changes to “{name}”?")
        if tab.manuscript.missing:
            question = self.tr("“{name}” has been deleted or moved. Save the text again?")
        answer = ask(
            self._tabs,
            question.format(name=tab.name),
            accept=self.tr("Save"),
            destroy=self.tr("Don't Save"),
            cancel=self.tr("Cancel"),
        )
        return self.save(tab) if answer == _Role.AcceptRole else answer == _Role.DestructiveRole

    def _may_close_many(self, unsaved: list[DocumentTab]) -> bool:
        names = names_in_brief([tab.name for tab in unsaved])
        question = self.tr("Save your changes to these {count} documents?")
        answer = ask(
            self._tabs,
            "\n".join([question.format(count=len(unsaved)), *names]),
            accept=self.tr("Save All"),
            destroy=self.tr("Don't Save"),
            cancel=self.tr("Cancel"),
        )
        if answer == _Role.AcceptRole:
            return self.save_all()
        return answer == _Role.DestructiveRole

    def _remove(self, tab: DocumentTab) -> None:
        self.forget(tab.manuscript.id)
        self._tabs.remove(tab)

    def _choose_new_path(self, tab: DocumentTab) -> Path | None:
        name = tab.manuscript.path.name if tab.manuscript.path else f"{tab.name}.txt"
        return self._dialogs.path_to_save(self.folder() / name)
