"""An open document and its file."""

import hashlib
import os
import uuid
from pathlib import Path

from kakiwake.documents.files import Document, markup_for, new_document, open_document
from kakiwake.documents.prose import Markup
from kakiwake.storage import remove_leftovers, write_atomically
from kakiwake_desktop.text.buffer import TextBuffer


def digest_of(path: Path) -> str:
    """Empty for a file that is gone or cannot be read."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


class Manuscript:
    def __init__(self, document: Document, path: Path | None, text: str) -> None:
        self._document = document
        self.path = path
        self.buffer = TextBuffer(text, self.markup)
        self.encoding = document.encoding
        # The user's choice, if there was one, which a reload must not guess anew.
        self.chosen_encoding: str | None = None
        self.editable = document.editable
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
        return markup_for(self.path.name if self.path else "")

    @property
    def modified(self) -> bool:
        return self.buffer.document.isModified()

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose text."""
        return self.modified or self.missing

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

    def save(self, path: Path, encoding: str | None = None) -> None:
        """If this raises, neither the file nor the manuscript has changed."""
        encoding = encoding or self.encoding
        converted = encoding if encoding != self._document.encoding else None
        data = self._document.to_bytes(self.buffer.text(), converted)
        write_atomically(path, data)
        if encoding != self.encoding:
            self.chosen_encoding = encoding
        self.path, self.encoding, self.missing = path, encoding, False
        self.buffer.checked.set_markup(self.markup)
        self.digest = hashlib.sha256(data).hexdigest()
        self.buffer.document.setModified(False)
