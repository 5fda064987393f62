"""Opening a file of any supported kind."""

from pathlib import Path, PurePath

from kakiwake.documents.document import (
    Document,
    UndecodableError,
    UnencodableError,
    UnreadableError,
)
from kakiwake.documents.prose import Markup
from kakiwake.documents.text_file import ENCODINGS, TextDocument, read_text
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
]

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")
SUFFIXES = (".txt", ".text", *_MARKDOWN_SUFFIXES, ".docx")


def markup_for(name: str) -> Markup:
    return Markup.MARKDOWN if PurePath(name).suffix.lower() in _MARKDOWN_SUFFIXES else Markup.PLAIN


def new_document() -> Document:
    return TextDocument()


def open_document(path: Path, encoding: str | None = None) -> Document:
    try:
        return read_document(path.read_bytes(), str(path), encoding)
    except OSError as error:
        raise reading_error(path, error) from error


def read_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    return read_text(data, name, markup_for(name), encoding)
