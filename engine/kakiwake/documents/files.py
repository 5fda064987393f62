"""Opening a file of any supported kind."""

from pathlib import Path, PurePath
from typing import BinaryIO

from kakiwake.documents.document import (
    MEGABYTE,
    Document,
    TooLargeError,
    UndecodableError,
    UnencodableError,
    UnreadableError,
)
from kakiwake.documents.encodings import ENCODINGS
from kakiwake.documents.prose import Markup
from kakiwake.documents.signatures import ZIP, unsupported_kind
from kakiwake.documents.text_file import TextDocument, read_text
from kakiwake.documents.word_file import read_word
from kakiwake.messages import Message
from kakiwake.storage import reading_error

__all__ = [
    "ENCODINGS",
    "SUFFIXES",
    "Document",
    "UndecodableError",
    "UnencodableError",
    "UnreadableError",
    "markup_for",
    "new_document",
    "open_document",
    "read_document",
    "read_stream",
]

MAX_TEXT_BYTES = 20 * MEGABYTE
MAX_WORD_BYTES = 200 * MEGABYTE
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
SUFFIXES = (".txt", ".text", *_MARKDOWN_SUFFIXES, ".docx")


def markup_for(name: str) -> Markup:
    return Markup.MARKDOWN if PurePath(name).suffix.lower() in _MARKDOWN_SUFFIXES else Markup.PLAIN


def new_document() -> Document:
    return TextDocument()


def open_document(path: Path, encoding: str | None = None) -> Document:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), encoding)
    except OSError as error:
        raise reading_error(path, error) from error


def read_stream(stream: BinaryIO, name: str, encoding: str | None = None) -> Document:
    """Reads no further than the size limit, so an endless stream is refused too."""
    data = stream.read(MAX_TEXT_BYTES + 1)
    if data.startswith(ZIP):
        data += stream.read(MAX_WORD_BYTES + 1 - len(data))
    return read_document(data, name, encoding)


def read_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """The name appears in messages, and its suffix tells Markdown from plain text."""
    if cause := unsupported_kind(data):
        raise UnreadableError(name, cause)
    if data.startswith(ZIP) or name.lower().endswith(".docx"):
        if len(data) > MAX_WORD_BYTES:
            raise TooLargeError(name, Message("a .docx"), MAX_WORD_BYTES)
        return read_word(data, name)
    if len(data) > MAX_TEXT_BYTES:
        raise TooLargeError(name, Message("a text file"), MAX_TEXT_BYTES)
    return read_text(data, name, markup_for(name), encoding)
