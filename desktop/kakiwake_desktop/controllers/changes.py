"""Changes to many places at once, and the message that reports them and can take them back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from kakiwake.check.work import Work
from kakiwake.errors import KakiwakeError
from kakiwake.storage import reading_error, write_atomically, writing_error
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.text.buffer import Span, Spot, TextBuffer
from kakiwake_desktop.widgets.banner import Banner
from kakiwake_desktop.widgets.plain import names_in_brief, waiting


@dataclass
class Deed:
    """What one command has done."""

    said: list[str] = field(default_factory=list)
    # Each changed text, and its revision just afterwards.
    revisions: dict[TextBuffer, int] = field(default_factory=dict)
    # A kakiwake.toml, and its bytes before and after. None is no file.
    recorded: tuple[Path, bytes | None, bytes | None] | None = None


class Changes(QObject):
    failed = Signal(object)  # a KakiwakeError

    def __init__(self, shelf: Shelf, news: Banner) -> None:
        super().__init__(shelf)
        self._shelf, self._news = shelf, news

    def make(self, changes: Sequence[tuple[Spot, str]], *, in_sight: bool = False) -> Deed:
        """One undo step in each document. Nothing is saved."""
        wanted: dict[TextBuffer, list[tuple[Span, str]]] = {}
        for spot, text in changes:
            if spot.is_current():
                wanted.setdefault(spot.buffer, []).append((spot.span, text))
        deed, outdated = Deed(), []
        with waiting():
            for buffer, edits in wanted.items():
                if not (owner := self._shelf.owner(buffer)) or owner.read_only:
                    continue
                # Saving it would then cost either this change or the other program's.
                if not in_sight and owner.changed_on_disk():
                    outdated.append(self._shelf.name_of(owner))
                elif self._shelf.tab_for(buffer, in_front=False):
                    buffer.change(sorted(edits))
                    deed.revisions[buffer] = buffer.checked.revision
        if done := sum(len(wanted[buffer]) for buffer in deed.revisions):
            said = self.tr("Places changed: {done}. Documents: {documents}. Nothing is saved yet.")
            deed.said.append(said.format(done=done, documents=len(deed.revisions)))
        if left := len(changes) - done:
            deed.said.append(self.tr("Places that could not be changed: {left}.").format(left=left))
        if outdated:
            said = self.tr("Another program has changed these, so reload them first: {names}")
            deed.said.append(said.format(names=", ".join(names_in_brief(outdated))))
            self._shelf.refresh()
        return deed

    def record(self, deed: Deed, work: Work, word: str, write: Callable[[], None]) -> None:
        """`write` puts the word into the work's kakiwake.toml."""
        work.refresh()
        try:
            before = _content(work.file)
            write()
            deed.recorded = work.file, before, _content(work.file)
            said = self.tr("Recorded “{word}” in {file}.")
            deed.said.append(said.format(word=word, file=work.file))
        except KakiwakeError as error:
            self.failed.emit(error)
        self._shelf.refresh()

    def tell(self, deed: Deed) -> None:
        if deed.revisions or deed.recorded:
            self._news.tell("\n".join(deed.said), self.tr("Undo"), partial(self._undo, deed))
        elif deed.said:
            self._news.tell("\n".join(deed.said))

    def _undo(self, deed: Deed) -> None:
        """Only what is still as the command left it, so that no later work is lost."""
        intact = [
            buffer
            for buffer, revision in deed.revisions.items()
            if self._shelf.owner(buffer) and buffer.checked.revision == revision
        ]
        with waiting():
            for buffer in intact:
                buffer.document.undo()
        left = len(deed.revisions) - len(intact)
        try:
            left += bool(deed.recorded and not _put_back(*deed.recorded))
        except KakiwakeError as error:
            left += 1
            self.failed.emit(error)
        self._shelf.refresh()
        self._news.hide()
        if left:
            said = self.tr("Files left as they are, having been closed or changed since: {count}.")
            self._news.tell(said.format(count=left))


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise reading_error(path, error) from error


def _put_back(path: Path, before: bytes | None, after: bytes | None) -> bool:
    if _content(path) != after:
        return False
    if before is not None:
        write_atomically(path, before)
        return True
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise writing_error(path, error) from error
    return True
