"""Opening a file of any supported kind."""

from pathlib import Path
from typing import BinaryIO

from kakiwake.documents.document import (
    Document,
    TooLargeError,
    UndecodableError,
    UnencodableError,
    UnreadableError,
)
from kakiwake.documents.encodings import ENCODINGS
from kakiwake.documents.formats import SUFFIXES, TEXT, format_for
from kakiwake.documents.prose import Markup
from kakiwake.documents.signatures import unsupported_kind
from kakiwake.documents.text_file import TextDocument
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

_SIGNATURE_BYTES = 8


def markup_for(name: str) -> Markup:
    return format_for(name).markup


def new_document() -> Document:
    return TextDocument(TEXT, "")


def open_document(path: Path, encoding: str | None = None) -> Document:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), encoding)
    except OSError as error:
        raise reading_error(path, error) from error


def read_stream(stream: BinaryIO, name: str, encoding: str | None = None) -> Document:
    """Reads no further than the size limit, so an endless stream is refused too."""
    data = stream.read(_SIGNATURE_BYTES)
    data += stream.read(format_for(name, data).limit + 1 - len(data))
    return read_document(data, name, encoding)


def read_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """The name appears in messages, and its suffix tells the format."""
    if cause := unsupported_kind(data):
        raise UnreadableError(name, cause)
    kind = format_for(name, data)
    if len(data) > kind.limit:
        raise TooLargeError(name, Message("{format} files", format=kind.name), kind.limit)
    return kind.read(data, name, kind, encoding)
