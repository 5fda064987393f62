"""The documents being proofread: those of the open folder, with or without a tab."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.ignores import Ignores
from kakiwake.check.work import Work
from kakiwake.documents.files import Document, open_document
from kakiwake.errors import KakiwakeError
from kakiwake.storage import remove_leftovers
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.language import describe, in_language
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.buffer import LineColumn, Span, Spot, TextBuffer
from kakiwake_desktop.worker import Worker


class _Listed(NamedTuple):
    name: str
    real_path: str
    # Changes when the file does.
    stamp: tuple[int, ...]


class Shelf(QObject):
    """Keeps each document joined to its work. A file opened alone has a work to itself.

    A document with no tab is never edited, so it can be dropped and read again at any time.
    """

    changed = Signal()
    # A folder has been opened, and its documents are known.
    opened = Signal()
    failed = Signal(object)  # the exception

    def __init__(self, tabs: Tabs, ignores: Ignores) -> None:
        super().__init__(tabs)
        self._tabs, self._ignores = tabs, ignores
        self.work: Work | None = None
        # In order. A string says why the file cannot be read, and None that it is yet to be.
        self.members: dict[Path, Manuscript | str | None] = {}
        # What the folder holds that is not checked.
        self.notices: list[str] = []
        self._listed: dict[Path, _Listed] | None = None
        self._tabless: dict[Path, Manuscript | str] = {}
        self._works: dict[Manuscript, Work] = {}
        self._names: dict[Manuscript, str] = {}
        self._told: set[str] = set()
        self._reader: Worker | None = None
        self._reading = False
        tabs.files_changed.connect(self._arrange)

    @property
    def complete(self) -> bool:
        """Whether every document of the folder has been read, or has failed to be."""
        return not self.work or (self._listed is not None and None not in self.members.values())

    def open(self, folder: Path) -> None:
        self.close()
        self.work = Work(folder)
        self._reader = Worker("reading a folder", self)
        self.refresh()

    def close(self) -> None:
        self.stop()
        self.work, self._listed, self.notices = None, None, []
        self._arrange()

    def stop(self) -> None:
        if self._reader:
            self._reader.stop()
        self._reader, self._reading = None, False

    def refresh(self) -> None:
        """Follow what has been done to the folder and to each kakiwake.toml."""
        for work in self._all_works():
            work.refresh()
        if self.work and self._reader:
            self._reader.submit(partial(_list, self.work), self._take_list, failed=self.failed.emit)
        self._arrange()

    def manuscripts(self) -> list[Manuscript]:
        """The folder's, and then those of the other tabs."""
        others = (tab.manuscript for tab in self._tabs.all())
        return [*self._names, *(each for each in others if each not in self._names)]

    @property
    def shows_the_folder(self) -> bool:
        """Not while a document from elsewhere is in front, which is proofread by itself."""
        front = self._tabs.front
        return self.work is not None and (front.manuscript in self._names or front.is_blank())

    def in_view(self) -> list[Manuscript]:
        """Those that the lists show, and that a command on many places may change."""
        return list(self._names) if self.shows_the_folder else [self._tabs.front.manuscript]

    def to_check(self) -> list[Manuscript]:
        return list(dict.fromkeys((*self._names, *self.in_view())))

    def front_work(self) -> Work | None:
        return self.work if self.shows_the_folder else self.work_of(self._tabs.front.manuscript)

    def holds(self, manuscript: Manuscript) -> bool:
        return manuscript in self._names

    def name_of(self, manuscript: Manuscript) -> str:
        tab = None if manuscript in self._names else self._tabs.of(manuscript)
        return tab.name if tab else self._names.get(manuscript, "")

    def name_at(self, path: Path) -> str:
        return (self._listed or {})[path].name

    def work_of(self, manuscript: Manuscript) -> Work | None:
        return self._works.get(manuscript)

    def owner(self, buffer: TextBuffer) -> Manuscript | None:
        """None if it has been closed or read again since."""
        return next((each for each in self.manuscripts() if each.buffer is buffer), None)

    def read_already(self, path: Path) -> Manuscript | None:
        found = self._tabless.get(path)
        return found if isinstance(found, Manuscript) and not found.changed_on_disk() else None

    def tab_for(self, buffer: TextBuffer, *, in_front: bool) -> DocumentTab | None:
        """Opened if need be: only a tab has undo, drafts and the questions on closing."""
        if not (manuscript := self.owner(buffer)):
            return None
        tab = self._tabs.of(manuscript) or self._tabs.add(manuscript, in_front=False)
        if in_front:
            self._tabs.setCurrentWidget(tab)
        return tab

    def follow_ignores(self) -> None:
        for manuscript in self._tabless.values():
            if isinstance(manuscript, Manuscript):
                manuscript.buffer.checked.ignore_with(self._ignores, manuscript.key)
        for tab in self._tabs.all():
            tab.follow_ignores()

    def spot(self, manuscript: Manuscript, span: Span, *, named: bool = False) -> Spot:
        """Its place is as a person would seek it. It is `named` by its document in a folder."""
        own = manuscript.place_name(LineColumn(span.line, span.start))
        place = in_language(own) if own else self.tr("line {number}").format(number=span.line + 1)
        if named or manuscript in self._names:
            both = self.tr("{document}, {place}")
            place = both.format(document=self.name_of(manuscript), place=place)
        return Spot(manuscript.buffer, span, manuscript.buffer.lines[span.line].text, place)

    def _all_works(self) -> list[Work]:
        return list(dict.fromkeys(filter(None, (self.work, *self._works.values()))))

    def _take_list(self, found: tuple[dict[Path, _Listed], list[str]]) -> None:
        before = self._listed
        self._listed, self.notices = found
        for path in list(self._tabless):
            if (before or {}).get(path) != self._listed.get(path):
                self._drop(path)
        self._arrange()
        if before is None:
            self.opened.emit()

    def _drop(self, path: Path) -> None:
        dropped = self._tabless.pop(path)
        if isinstance(dropped, Manuscript) and not self._tabs.of(dropped):
            dropped.buffer.deleteLater()

    def _arrange(self) -> None:
        listed = self._listed or {}
        saved = [tab.manuscript for tab in self._tabs.all() if tab.manuscript.path]
        in_tabs = {os.path.realpath(each.key): each for each in saved}
        for path in list(self._tabless):
            if path not in listed or listed[path].real_path in in_tabs:
                self._drop(path)
        self.members = {
            path: in_tabs.get(each.real_path) or self._tabless.get(path)
            for path, each in listed.items()
        }
        self._names = {
            each: listed[path].name
            for path, each in self.members.items()
            if isinstance(each, Manuscript)
        }
        self._join(dict(self._wanted_works(saved)))
        problems = {describe(w.problem): w.problem for w in self._all_works() if w.problem}
        for said in problems.keys() - self._told:
            self.failed.emit(problems[said])
        self._told = set(problems)
        self._read_next()
        self.changed.emit()

    def _wanted_works(self, saved: list[Manuscript]) -> Iterator[tuple[Manuscript, Work]]:
        if self.work:
            yield from ((member, self.work) for member in self._names)
        for each in saved:
            if each.path and each not in self._names:
                own = self._works.get(each)
                fits = own and own is not self.work and own.folder == each.path.parent
                yield each, own if own and fits else Work(each.path.parent)

    def _join(self, wanted: dict[Manuscript, Work]) -> None:
        for manuscript, work in self._works.items():
            if wanted.get(manuscript) is not work:
                work.leave(manuscript.buffer.checked)
        for manuscript, work in wanted.items():
            work.join(manuscript.buffer.checked)
        self._works = wanted

    def _read_next(self) -> None:
        """One at a time, so that keys get their turn in between."""
        path = next((path for path, each in self.members.items() if each is None), None)
        if path and self._reader and not self._reading:
            self._reading = True
            take = partial(self._take_document, path, (self._listed or {})[path])
            self._reader.submit(partial(_read, path), take, failed=take)

    def _take_document(
        self, path: Path, listed: _Listed, read: tuple[Document, CheckedDocument] | Exception
    ) -> None:
        self._reading = False
        if (self._listed or {}).get(path) == listed:
            if isinstance(read, KakiwakeError):
                self._tabless[path] = describe(read)
            elif isinstance(read, Exception):
                self._tabless[path] = f"{listed.name}: {describe(read)}"
            else:
                self._tabless[path] = manuscript = Manuscript(read[0], path, read[1])
                manuscript.buffer.setParent(self)
                # Counted now, or the next report would count many documents at once.
                manuscript.buffer.lengths.whole()
                manuscript.buffer.checked.ignore_with(self._ignores, path)
        self._arrange()


def _list(work: Work) -> tuple[dict[Path, _Listed], list[str]]:
    search = work.search()
    listed = {
        path: _Listed(
            path.relative_to(work.folder).as_posix(), os.path.realpath(path), _stamp(path)
        )
        for path in map(Path, search.documents)
    }
    return listed, [*map(in_language, search.failures), *map(in_language, search.notices())]


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _read(path: Path) -> tuple[Document, CheckedDocument]:
    document = open_document(path)
    remove_leftovers(path)
    checked = CheckedDocument(document.text, document.markup)
    checked.read_through()
    return document, checked
