"""An open document and its file."""

import hashlib
import os
import uuid
from pathlib import Path

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.documents.files import (
    Document,
    UnreadableError,
    new_document,
    open_document,
    read_document,
)
from kakiwake.documents.formats import format_for
from kakiwake.documents.prose import Markup
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import remove_leftovers, write_atomically
from kakiwake_desktop.text.buffer import LineColumn, TextBuffer

# The one encoding that names itself, and so is never taken for another.
UNMISTAKABLE = "UTF-8 (BOM)"


class WouldNotReopenError(KakiwakeError):
    """Opening the saved file would fail, or give another text."""

    def __init__(self, refusal: UnreadableError | None = None) -> None:
        """With no refusal, only the encoding is to blame."""
        super().__init__(*refusal.args if refusal else ())
        self.encoding_is_why = refusal is None


def digest_of(path: Path) -> str:
    """Empty for a file that is gone or cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def _reopens(data: bytes, path: Path, encoding: str, chosen: str | None) -> bool:
    try:
        found = read_document(data, str(path), chosen)
        return (
            found.encoding == encoding
            or found.text == read_document(data, str(path), encoding).text
        )
    except UnreadableError:
        return False


class Manuscript:
    def __init__(self, document: Document, path: Path | None, text: str | CheckedDocument) -> None:
        # The file as it was opened.
        self.document = document
        self.path = path
        # Neither holds for a Word document, whose text can change only within its paragraphs.
        self.editable, self.read_only = document.editable, document.format.read_only
        self.unread = document.unread
        self.buffer = TextBuffer(
            CheckedDocument(text, self.markup) if isinstance(text, str) else text
        )
        self.encoding = document.encoding
        # The user's choice, if there was one, which a reload must not guess anew.
        self.chosen_encoding: str | None = None
        # Its file was deleted or moved, when that was last looked at.
        self.missing = False
        # Names its draft, and its ignored words until it has a path.
        self.id = uuid.uuid4().hex
        # Of the file as it was last read or written.
        self.digest = hashlib.sha256(document.to_bytes(document.text)).hexdigest()

    @classmethod
    def untitled(cls, text: str = "") -> "Manuscript":
        return cls(new_document(), None, text)

    @classmethod
    def open(cls, path: Path, encoding: str | None = None, text: str | None = None) -> "Manuscript":
        """`text` is a draft to show in place of the file's own."""
        document = open_document(path, encoding)
        remove_leftovers(path)
        manuscript = cls(document, path, document.text if text is None else text)
        manuscript.chosen_encoding = encoding
        return manuscript

    @property
    def key(self) -> Path | str:
        return self.path or self.id

    @property
    def markup(self) -> Markup:
        """A text's follows its name, which Save As may change."""
        by_name = format_for(self.path.name if self.path else "")
        return by_name.markup if self.editable and by_name.editable else self.document.markup

    @property
    def modified(self) -> bool:
        return self.buffer.document.isModified()

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose text."""
        return self.modified or self.missing

    def place_name(self, at: LineColumn) -> Message | None:
        """None where the line's number says it best."""
        place = self.document.place(at.line + 1, at.column + 1)
        return place.name if place else None

    def suits(self, path: Path) -> bool:
        """Whether it can be saved under this name without being converted."""
        kind = format_for(path.name)
        return kind.editable if self.editable else kind is self.document.format

    def is_at(self, path: Path) -> bool:
        if self.path is None:
            return False
        try:
            return self.path.samefile(path)
        except OSError:
            return os.path.realpath(self.path) == os.path.realpath(path)

    def look_for_file(self) -> bool:
        """Whether `missing` has changed."""
        before = self.missing
        # Path.exists would raise for a path that cannot be reached.
        self.missing = self.path is not None and not os.path.exists(self.path)  # noqa: PTH110
        return self.missing != before

    def changed_on_disk(self) -> bool:
        """Whether saving would overwrite somebody else's changes."""
        if self.path is None or not os.path.exists(self.path):  # noqa: PTH110
            return False
        return digest_of(self.path) != self.digest

    def save(self, path: Path, encoding: str | None = None, *, anyway: bool = False) -> None:
        """If this raises, neither the file nor the manuscript has changed.

        A text that would not open again as it is now is refused, unless it is saved `anyway`.
        """
        encoding = encoding or self.encoding
        converted = encoding if encoding != self.document.encoding else None
        text = self.buffer.text()
        data = self.document.to_bytes(text, converted)
        if self.editable and not anyway:
            chosen = self.chosen_encoding if encoding == self.encoding else None
            if not _reopens(data, path, encoding, chosen):
                try:
                    read_document(self.document.to_bytes(text, UNMISTAKABLE), str(path))
                except UnreadableError as refusal:
                    raise WouldNotReopenError(refusal) from refusal
                raise WouldNotReopenError
        write_atomically(path, data)
        if anyway or encoding != self.encoding:
            self.chosen_encoding = encoding
        self.path, self.encoding, self.missing = path, encoding, False
        self.buffer.checked.set_markup(self.markup)
        self.digest = hashlib.sha256(data).hexdigest()
        self.buffer.document.setModified(False)
