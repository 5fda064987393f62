"""Copies of unsaved text, for the start after a crash."""

import contextlib
from dataclasses import asdict, dataclass, fields
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder
from kakiwake.storage import (
    damage_error,
    read_versioned_json,
    write_versioned_json,
    writing_error,
)
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.worker import Worker

VERSION = 1
_DELAY_MS = 2000


@dataclass(frozen=True)
class Draft:
    id: str
    # Empty for an untitled document.
    path: str
    # Empty for a Word document.
    encoding: str
    digest: str
    text: str

    def restore(self) -> Manuscript:
        """On top of its file where that can be done, and otherwise as an untitled text."""
        manuscript = None
        if self.path:
            with contextlib.suppress(KakiwakeError):
                manuscript = Manuscript.open(Path(self.path), self.encoding or None, self.text)
        # Corrections to a Word document fit only the file that they were made on.
        if manuscript is None or not (manuscript.editable or manuscript.digest == self.digest):
            manuscript = Manuscript.untitled(self.text)
        manuscript.id, manuscript.digest = self.id, self.digest
        manuscript.buffer.document.setModified(True)
        return manuscript


class Drafts(QObject):
    """A running editor holds a lock on each of its drafts, so an unlocked one was left behind."""

    failed = Signal(object)  # the KakiwakeError

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = data_folder() / "drafts"
        self._locks: dict[str, QLockFile] = {}
        self._due: dict[str, Manuscript] = {}
        # One thread keeps writes and deletions in order, and a slow disk away from the typing.
        self._disk = Worker("keeping a draft", self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write_due)

    def note_edit(self, manuscript: Manuscript) -> None:
        self._due[manuscript.id] = manuscript
        # Not restarted: someone who types without a pause needs drafts most.
        if not self._timer.isActive():
            self._timer.start()

    def discard(self, draft_id: str) -> None:
        self._due.pop(draft_id, None)
        if draft_id in self._locks:
            delete = partial(self._path(draft_id).unlink, missing_ok=True)
            self._disk.submit(delete, failed=self.failed.emit)
            self._disk.wait()
            self.release(draft_id)

    def release(self, draft_id: str) -> None:
        """Leave the draft for another start."""
        self._locks.pop(draft_id).unlock()

    def claim_abandoned(self) -> list[Draft]:
        drafts = []
        for path in sorted(self._folder.glob("*.json")):
            if path.stem not in self._locks and self._lock(path.stem):
                try:
                    drafts.append(_read(path))
                except KakiwakeError as error:
                    self.release(path.stem)
                    self.failed.emit(error)
        return drafts

    def close(self) -> None:
        self._timer.stop()
        self._disk.wait()
        self._disk.stop()
        for draft_id in list(self._locks):
            self.release(draft_id)

    def _write_due(self) -> None:
        due, self._due = self._due, {}
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            self.failed.emit(writing_error(self._folder, error))
            return
        for manuscript in due.values():
            if not manuscript.modified:
                self.discard(manuscript.id)
                continue
            if manuscript.id not in self._locks:
                self._lock(manuscript.id)
            draft = Draft(
                manuscript.id,
                str(manuscript.path or ""),
                manuscript.encoding if manuscript.editable else "",
                manuscript.digest,
                manuscript.buffer.text(),
            )
            self._disk.submit(partial(self._write, draft), failed=self.failed.emit)

    def _write(self, draft: Draft) -> None:
        content = asdict(draft)
        write_versioned_json(self._path(content.pop("id")), VERSION, content)

    def _lock(self, draft_id: str) -> bool:
        lock = QLockFile(str(self._folder / f"{draft_id}.lock"))
        # Stale only once its process has died, however old it is.
        lock.setStaleLockTime(0)
        if locked := lock.tryLock(0):
            self._locks[draft_id] = lock
        return locked

    def _path(self, draft_id: str) -> Path:
        return self._folder / f"{draft_id}.json"


def _read(path: Path) -> Draft:
    stored = {**(read_versioned_json(path, VERSION) or {}), "id": path.stem}
    for field in fields(Draft):
        if not isinstance(stored.get(field.name), str):
            raise damage_error(path, field.name)
    return Draft(*(stored[field.name] for field in fields(Draft)))
