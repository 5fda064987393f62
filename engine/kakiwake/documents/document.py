"""What every kind of opened file offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kakiwake.documents.prose import Markup
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Format:
    """A row of the table in `formats.py`."""

    name: Message
    suffixes: tuple[str, ...]
    # Takes the bytes, the name for messages, this format, and the encoding if the user named one.
    read: Callable[[bytes, str, "Format", str | None], "Document"]
    markup: Markup
    # The largest file, in bytes.
    limit: int
    # False where paragraphs cannot be added or removed. Unless it is also `read_only`, the text
    # within each can be typed in freely.
    editable: bool = True
    read_only: bool = False
    # A file that begins so is of this format, whatever its name.
    signature: bytes | None = None


class Place(NamedTuple):
    """Where a person would seek a line in the program that shows the file."""

    name: Message
    page: int | None = None


Role = Literal["body", "title", "heading", "quotation", "cell", "box", "note", "margin"]


class Look(NamedTuple):
    """What a line is in the program that shows the file. "margin" is a header or a footer."""

    role: Role = "body"
    # A heading's, from 1.
    level: int = 0
    # A cell's table, row and column, each from 1.
    cell: tuple[int, int, int] | None = None
    # On a note's first line, its mark: "1" for a footnote, "i" for an endnote.
    label: str = ""
    # The marks that refer to notes. They are not in the text, so each has the offset in the
    # line, as it was opened, before which it stands.
    marks: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True)
class Document(ABC):
    """A file as it was opened. It never changes: saving asks it for the bytes of a new text."""

    format: Format
    # With every line end as "\n". A Word document or a PDF has one line for each paragraph.
    text: str = field(repr=False)
    # Whole sentences that name the parts of the file whose prose is not in `text`. Show them
    # with `prose.notices`, which names what is in `text` and is not checked.
    unread: tuple[Message, ...] = field(default=(), kw_only=True)

    @property
    def markup(self) -> Markup:
        return self.format.markup

    @property
    def editable(self) -> bool:
        return self.format.editable

    @property
    def encoding(self) -> str:
        """The name to show."""
        return self.format.name

    def place(self, line: int, column: int = 1) -> Place | None:
        """For a place in `text`, counted from 1. None where the line's number says it best."""
        return None

    def look(self, line: int) -> Look:
        """For a line of `text`, counted from 1. Only a Word document has other than "body"."""
        return Look()

    @abstractmethod
    def to_bytes(self, new_text: str, encoding: str | None = None) -> bytes:
        """The file with only the differences from `text` changed, or in another encoding."""


class UnreadableError(KakiwakeError):
    """The file is not a document that can be checked."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(Message("Cannot read {name}: {cause}", name=name, cause=cause))


class UndecodableError(UnreadableError):
    """The file may be text, but not in the encoding tried. Another might open it."""


class TooLargeError(UnreadableError):
    def __init__(self, name: str, kind: str, limit: int) -> None:
        super().__init__(
            name,
            Message(
                "it is too large. The limit for {kind} is {limit} MB. Split the file.",
                kind=kind,
                limit=limit // MEGABYTE,
            ),
        )


class UnencodableError(KakiwakeError):
    """The text has a character that the encoding cannot hold. UTF-8 can."""

    def __init__(self, text: str, offset: int, encoding: str) -> None:
        self.character, self.offset = text[offset], offset
        line = text.count("\n", 0, offset) + 1
        code = f"U+{ord(self.character):04X}"
        shown = self.character if self.character.isprintable() else code
        super().__init__(
            Message(
                "{encoding} cannot hold “{shown}” ({code}) on line {line}.",
                encoding=encoding,
                shown=shown,
                code=code,
                line=line,
            )
        )
