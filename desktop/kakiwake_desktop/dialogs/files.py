"""Choosing, reading and writing a file, with the questions that may come up on the way."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from kakiwake.documents.files import ENCODINGS, UndecodableError, UnencodableError
from kakiwake.documents.formats import FORMATS, SUFFIXES
from kakiwake.errors import KakiwakeError
from kakiwake.log import log_failure
from kakiwake_desktop.files.manuscript import UNMISTAKABLE, Manuscript, WouldNotReopenError
from kakiwake_desktop.language import describe, in_language
from kakiwake_desktop.widgets.plain import ask, choose, waiting

_Role = QMessageBox.ButtonRole


class FileDialogs(QObject):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._parent = parent

    def files_to_open(self, folder: Path) -> list[Path]:
        kinds = {
            self.tr("Documents"): SUFFIXES,
            **{in_language(kind.name): kind.suffixes for kind in FORMATS},
            self.tr("All files"): ("",),
        }
        filters = ";;".join(
            f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"
            for name, suffixes in kinds.items()
        )
        names, _ = QFileDialog.getOpenFileNames(self._parent, self.tr("Open"), str(folder), filters)
        return list(map(Path, names))

    def folder_to_open(self, near: Path) -> list[Path]:
        name = QFileDialog.getExistingDirectory(self._parent, self.tr("Open a Folder"), str(near))
        return [Path(name)] if name else []

    def path_to_save(self, suggested: Path) -> Path | None:
        dialog = QFileDialog(self._parent, self.tr("Save As"), str(suggested.parent))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suggested.suffix)
        dialog.selectFile(suggested.name)
        chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return chosen

    def read(self, path: Path, encoding: str | None) -> Manuscript | None:
        while True:
            try:
                with waiting():
                    return Manuscript.open(path, encoding)
            except UndecodableError as error:
                advice = self.tr("Choose an encoding to open it with:")
                encoding = choose(self._parent, f"{describe(error)}\n{advice}", ENCODINGS)
                if encoding is None:
                    return None
            except KakiwakeError as error:
                log_failure("opening a file", error)
                self.tell(describe(error))
                return None

    def write(self, manuscript: Manuscript, path: Path, encoding: str | None) -> bool:
        anyway = False
        while True:
            try:
                manuscript.save(path, encoding, anyway=anyway)
                return True
            except UnencodableError as error:
                offer = describe(error) + "\n" + self.tr("UTF-8 can hold every character.")
                accept, cancel = self.tr("Save as UTF-8"), self.tr("Cancel")
                answer = ask(self._parent, offer, accept=accept, cancel=cancel)
                if answer != _Role.AcceptRole or encoding == "UTF-8":
                    return False
                encoding = "UTF-8"
            except WouldNotReopenError as error:
                answer = self._ask_about_reopening(error)
                if answer == _Role.AcceptRole:
                    encoding = UNMISTAKABLE
                elif not (anyway := answer == _Role.DestructiveRole):
                    return False
            except KakiwakeError as error:
                log_failure("saving a file", error)
                comfort = self.tr("Your text is still here, and the old file is unchanged.")
                self.tell(f"{describe(error)}\n{comfort}")
                return False

    def dare(self, question: str, deed: str) -> bool:
        answer = ask(self._parent, question, destroy=deed, cancel=self.tr("Cancel"))
        return answer == _Role.DestructiveRole

    def tell(self, message: str) -> None:
        ask(self._parent, message, accept=self.tr("OK"))

    def _ask_about_reopening(self, error: WouldNotReopenError) -> QMessageBox.ButtonRole:
        if error.encoding_is_why:
            text = self.tr(
                "Saved in this encoding, the text would not be recognised when reopened."
            )
            cure = self.tr("Save as {encoding}").format(encoding=UNMISTAKABLE)
        else:
            text = self.tr("Kakiwake could not open this file again. {cause}")
            text, cure = text.format(cause=describe(error)), ""
        anyway, cancel = self.tr("Save Anyway"), self.tr("Cancel")
        return ask(self._parent, text, accept=cure, destroy=anyway, cancel=cancel)
