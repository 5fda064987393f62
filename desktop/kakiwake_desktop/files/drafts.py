"""Copies of unsaved text, for the start after a crash."""

import contextlib
from dataclasses import asdict, dataclass, fields
from functools import partial
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from PySide6.QtCore import QObject, QTimer, Signal

from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder
from kakiwake.storage import (
    damage_error,
    read_versioned_json,
    remove_leftovers,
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

    def restore(self, *, apart: bool = False) -> Manuscript:
        """On top of its file where that can be done, and otherwise as an untitled text."""
        manuscript = None
        if self.path and not apart:
            with contextlib.suppress(KakiwakeError):
                manuscript = Manuscript.open(Path(self.path), self.encoding or None, self.text)
        # Corrections to a Word document fit only the file that they were made on.
        if manuscript is None or not (manuscript.editable or manuscript.digest == self.digest):
            manuscript = Manuscript.untitled(self.text)
        manuscript.id, manuscript.digest = self.id, self.digest
        manuscript.buffer.document.setModified(True)
        return manuscript


class Drafts(QObject):
    """A running editor holds a lock on each of its drafts, so an unlocked one was left behind.

    The locks are the system's, which end with their process whatever their files hold.
    """

    failed = Signal(object)  # the KakiwakeError

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = data_folder() / "drafts"
        self._locks: dict[str, BaseFileLock] = {}
        self._due: dict[str, Manuscript] = {}
        # One thread keeps writes and deletions in order, and a slow disk away from the typing.
        self._disk = Worker("keeping a draft", self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.write_due)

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
        lock = self._locks.pop(draft_id)
        lock.release()
        with contextlib.suppress(OSError):
            Path(lock.lock_file).unlink()

    def claim_abandoned(self) -> list[Draft]:
        drafts = []
        remove_leftovers(self._path("any"))
        for path in sorted(self._folder.glob("*.json")):
            if path.stem not in self._locks and self._lock(path.stem):
                try:
                    drafts.append(_read(path))
                except KakiwakeError as error:
                    self.release(path.stem)
                    self.failed.emit(error)
        for draft in drafts:
            if draft.path:
                remove_leftovers(Path(draft.path))
        return drafts

    def flush(self) -> None:
        """Returns once every edit is on the disk."""
        self.write_due()
        self._disk.wait()

    def close(self) -> None:
        self._timer.stop()
        self._disk.wait()
        self._disk.stop()
        for draft_id in list(self._locks):
            self.release(draft_id)

    def write_due(self) -> None:
        self._timer.stop()
        due, self._due = self._due, {}
        if not due:
            return
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            self.failed.emit(writing_error(self._folder, error))
            return
        for manuscript in due.values():
            if not manuscript.unsaved:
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
        write_versioned_json(self._path(content.pop("id")), VERSION, content, private=True)

    def _lock(self, draft_id: str) -> bool:
        lock = FileLock(self._folder / f"{draft_id}.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            return False
        except OSError as error:
            self.failed.emit(writing_error(self._folder, error))
            return False
        self._locks[draft_id] = lock
        return True

    def _path(self, draft_id: str) -> Path:
        return self._folder / f"{draft_id}.json"


def _read(path: Path) -> Draft:
    stored = {**(read_versioned_json(path, VERSION) or {}), "id": path.stem}
    for field in fields(Draft):
        if not isinstance(stored.get(field.name), str):
            raise damage_error(path, field.name)
    return Draft(*(stored[field.name] for field in fields(Draft)))
