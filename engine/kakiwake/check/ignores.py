"""The user dictionary: marks that the writer has dismissed."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from filelock import FileLock

from kakiwake.check.finding import Finding
from kakiwake.folders import data_folder
from kakiwake.storage import (
    StorageError,
    damage_error,
    make_private,
    read_versioned_json,
    write_versioned_json,
    writing_error,
)

VERSION = 1
CONTEXT_LENGTH = 12
LOCK_TIMEOUT_SECONDS = 3
_SENTENCE_END = re.compile(r"[。．！？!?\r\n\u2028\u2029]")

# A saved document's path, or any unique string for an untitled one.
DocumentKey = Path | str


class Scope(StrEnum):
    ONCE = "once"
    DOCUMENT = "document"
    ALWAYS = "always"


@dataclass(frozen=True)
class Ignore:
    """A word that is not to be marked. Fields that its scope does not use are empty."""

    scope: Scope
    word: str
    document: str = ""
    before: str = ""
    after: str = ""


class Ignores:
    """The list on disk, which several windows and processes share.

    It holds scraps of their text, so only the user can read it. While the file is unreadable
    nothing is ignored, `problem` says why, and changes raise it.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "ignores.json"
        self._entries: dict[Ignore, None] = {}
        self._problem: StorageError | None = None
        self._stamp: tuple[int, ...] | None = None

    @property
    def problem(self) -> StorageError | None:
        self._refresh()
        return self._problem

    def entries(self) -> list[Ignore]:
        """Oldest first."""
        self._refresh()
        return list(self._entries)

    def add(self, scope: Scope, text: str, start: int, end: int, document: DocumentKey) -> Ignore:
        """Ignore text[start:end]. The text may be the whole document or just the word's line."""
        ignore = _describe(scope, text, start, end, _document_name(document))
        self._change(lambda entries: [*entries, ignore])
        return ignore

    def remove(self, ignore: Ignore) -> None:
        self._change(lambda entries: [entry for entry in entries if entry != ignore])

    def rename(self, old: DocumentKey, new: DocumentKey) -> None:
        """Follow a document saved under a new name. A file left behind keeps its entries."""
        old_name, new_name = _document_name(old), _document_name(new)

        def renamed(entries: list[Ignore]) -> list[Ignore]:
            moved = [replace(e, document=new_name) for e in entries if e.document == old_name]
            kept = [e for e in entries if isinstance(old, Path) or e.document != old_name]
            return kept + moved

        if any(entry.document == old_name for entry in self.entries()):
            self._change(renamed)

    def forget(self, untitled: str) -> None:
        """Drop the entries of a document that was never saved, and is gone."""
        if any(entry.document == untitled for entry in self.entries()):
            self._change(lambda entries: [e for e in entries if e.document != untitled])

    def filter(
        self, findings: Iterable[Finding], text: str, document: DocumentKey
    ) -> list[Finding]:
        """The findings, with offsets in text, that are not ignored."""
        self._refresh()
        if not self._entries:
            return list(findings)
        name = _document_name(document)
        return [
            finding
            for finding in findings
            if not any(
                _describe(scope, text, start, end, name) in self._entries
                for start, end in _spans_that_silence(finding)
                for scope in Scope
            )
        ]

    def _refresh(self) -> None:
        try:
            status = self.path.stat()
            stamp: tuple[int, ...] = (status.st_ino, status.st_mtime_ns, status.st_size)
        except OSError as error:
            stamp = (error.errno or 0,)
        if stamp != self._stamp:
            make_private(self.path)
            try:
                self._entries, self._problem = dict.fromkeys(self._read()), None
            except StorageError as error:
                self._entries, self._problem = {}, error
            self._stamp = stamp

    def _read(self) -> list[Ignore]:
        content = read_versioned_json(self.path, VERSION)
        try:
            return [] if content is None else [_parse(row) for row in content["ignores"]]
        except (KeyError, TypeError, ValueError) as error:
            raise damage_error(self.path, f"bad entry: {error}") from error

    def _change(self, change: Callable[[list[Ignore]], list[Ignore]]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=LOCK_TIMEOUT_SECONDS):
                rows = [
                    {field: value for field, value in asdict(entry).items() if value}
                    for entry in dict.fromkeys(change(self._read()))
                ]
                write_versioned_json(self.path, VERSION, {"ignores": rows}, private=True)
        except OSError as error:
            raise writing_error(self.path, error) from error
        self._stamp = None


def _spans_that_silence(finding: Finding) -> Iterator[tuple[int, int]]:
    """Its own, and each shorter one that covers the change, as 装 does in 幻装."""
    first, last = finding.changed if finding.kind == "homophone" else (finding.start, finding.end)
    for start in range(finding.start, first + 1):
        for end in range(last, finding.end + 1):
            yield start, end


def _parse(row: Any) -> Ignore:
    ignore = Ignore(**{**row, "scope": Scope(row["scope"])})
    if not all(isinstance(value, str) for value in row.values()):
        raise TypeError(f"{row} has a value that is not a string")
    return ignore


def _document_name(document: DocumentKey) -> str:
    return os.path.normcase(os.path.realpath(document)) if isinstance(document, Path) else document


def _describe(scope: Scope, text: str, start: int, end: int, document: str) -> Ignore:
    word = text[start:end]
    if scope is Scope.ALWAYS:
        return Ignore(scope, word)
    if scope is Scope.DOCUMENT:
        return Ignore(scope, word, document)
    # The context stops at the sentence's ends, so that edits elsewhere do not change it.
    before = _SENTENCE_END.split(text[max(0, start - CONTEXT_LENGTH) : start])[-1]
    after = _SENTENCE_END.split(text[end : end + CONTEXT_LENGTH])[0]
    return Ignore(scope, word, document, before.lstrip(), after.rstrip())
