"""A document that the editor has open, with its work's settings."""

import uuid
from pathlib import Path, PurePath

from lsprotocol import types
from pygls.uris import to_fs_path

from kakiwake.check.agenda import Sight
from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.finding import Finding
from kakiwake.check.ignores import DocumentKey
from kakiwake.check.work import Work
from kakiwake.check.work_file import find_work_file
from kakiwake.documents.document import Format
from kakiwake.documents.formats import SUFFIXES, format_for
from kakiwake.documents.passage import LINE_END
from kakiwake.messages import Message

# VS Code's and Vim's names of languages, for a document whose own name tells no format.
SUFFIX_OF_LANGUAGE = {
    **dict.fromkeys(("markdown", "mdx", "quarto", "rmd"), ".md"),
    **dict.fromkeys(("latex", "tex", "plaintex"), ".tex"),
    **dict.fromkeys(("html", "xhtml"), ".html"),
    "typst": ".typ",
    "review": ".re",
}
# The protocol does not say what is in view, so these lines around the caret stand for it.
_HALF_A_SCREEN = 25


class OpenDocument:
    """It is checked as `kakiwake check FILE` would check it, whatever else is open."""

    def __init__(self, item: types.TextDocumentItem) -> None:
        self.uri, self.version = item.uri, item.version
        name = to_fs_path(item.uri)
        self.path = Path(name) if name else None
        # Editors use the names of untitled documents again and again.
        self.key: DocumentKey = self.path or f"untitled:{uuid.uuid4()}"
        self._format = _format_of(name or item.uri, item.language_id)
        self.checked = CheckedDocument(LINE_END.sub("\n", item.text), self._format.markup)
        self.sight = Sight(0, 2 * _HALF_A_SCREEN)
        # Why its last check broke off.
        self.failure: str | None = None
        self._stamp = self._work_file_stamp()
        self.work = Work(self.path.parent) if self.path else None
        if self.work:
            self.work.join(self.checked)
        self.left_out = self._why_left_out()

    def change(self, text: str, version: int) -> None:
        self.version, self.failure = version, None
        if done := self.checked.edit(0, len(self.checked.lines), LINE_END.split(text)):
            self.look_at(done.first)

    def look_at(self, number: int) -> None:
        self.sight = Sight(max(0, number - _HALF_A_SCREEN), number + _HALF_A_SCREEN)

    def follow_work_file(self) -> bool:
        """True if it has been made, changed or removed. Cheap enough to ask every second."""
        stamp = self._work_file_stamp()
        if not self.work or stamp == self._stamp:
            return False
        self._stamp = stamp
        self.work.refresh()
        self.left_out = self._why_left_out()
        return True

    def findings_on(self, number: int) -> tuple[Finding, ...]:
        lines = self.checked.lines
        return lines[number].findings if number < len(lines) and not self.left_out else ()

    def in_prose(self, number: int, finding: Finding) -> tuple[str, Finding] | None:
        """Its sentence, and the whole word there: markup may have narrowed it on the line."""
        if not (found := self.checked.sentence_at(number, finding.start)):
            return None
        sentence, offset = found
        whole = self.checked.lines[number].finding_in_prose(sentence, offset)
        return (sentence.prose.text, whole) if whole else None

    def _work_file_stamp(self) -> tuple[object, ...]:
        try:
            file = find_work_file(self.path.parent) if self.path else None
            status = file.stat() if file else None
        except OSError:
            return ()
        return (file, status.st_ino, status.st_mtime_ns, status.st_size) if status else ()

    def _why_left_out(self) -> Message | None:
        if not self._format.editable:
            return Message("Not checked: use Kakiwake's editor or `kakiwake check` for this file.")
        if self.work and self.path and self.work.excludes(self.path):
            return Message("Not checked: kakiwake.toml excludes this file.")
        return None


def _format_of(name: str, language: str) -> Format:
    if PurePath(name).suffix.lower() not in SUFFIXES:
        name = f"document{SUFFIX_OF_LANGUAGE.get(language, '')}"
    return format_for(name)
