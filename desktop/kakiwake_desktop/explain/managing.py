"""Importing, downloading and removing dictionaries, one change at a time."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from kakiwake.dictionary.install.build import build_dictionary, remove_source
from kakiwake.dictionary.senses import Source
from kakiwake.dictionary.user_dictionaries import import_dictionary
from kakiwake.errors import KakiwakeError
from kakiwake_desktop.explain.rich_text import source_name
from kakiwake_desktop.language import describe, in_language
from kakiwake_desktop.widgets.plain import ask
from kakiwake_desktop.worker import Worker


class Managing(QObject):
    # How the change stands, and whether that is a failure.
    told = Signal(str, bool)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent
        self._worker: Worker | None = None

    def choose_and_import(self) -> None:
        title = self.tr("Import a dictionary")
        kinds = self.tr("Dictionaries (*.zip *.csv *.tsv *.txt);;All files (*)")
        if name := QFileDialog.getOpenFileName(self._parent, title, "", kinds)[0]:
            self.import_file(Path(name))

    def import_file(self, path: Path) -> None:
        done = self.tr("Imported “{}” (senses: {}).")

        def job() -> str:
            source, senses = import_dictionary(path)
            return done.format(source.name, senses)

        self._start(self.tr("Importing…"), job)

    def download(self) -> None:
        done = self.tr("The dictionaries are installed.")

        def job() -> str:
            if notes := build_dictionary(wlsp=True):
                raise KakiwakeError("\n".join(map(in_language, notes)))
            return done

        self._start(self.tr("Downloading…"), job)

    def remove(self, source: Source) -> None:
        question = self.tr("Remove “{}”?").format(source_name(source))
        done = self.tr("Removed “{}”.").format(source_name(source))

        def job() -> str:
            remove_source(source)
            return done

        answer = ask(self._parent, question, destroy=self.tr("Remove"), cancel=self.tr("Cancel"))
        if answer == QMessageBox.ButtonRole.DestructiveRole:
            self._start(self.tr("Removing…"), job)

    def _start(self, waiting: str, job: Callable[[], str]) -> None:
        if self._worker:
            self.told.emit(self.tr("Wait until the last change has finished."), False)
            return
        # Files are replaced whole, so quitting need not wait for it.
        self._worker = Worker("changing the dictionaries", self)
        self._worker.submit(job, self._finish, failed=lambda why: self._finish(describe(why), True))
        self.told.emit(waiting, False)

    def _finish(self, message: str, failed: bool = False) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = None
        self.told.emit(message, failed)
