"""What every kind of opened file offers."""

from typing import Protocol

from kakiwake.documents.prose import Markup
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

MEGABYTE = 1024 * 1024


class Document(Protocol):
    """A file as it was opened. It never changes: saving asks it for the bytes of a new text."""

    @property
    def text(self) -> str:
        """With every line end as "\\n". A Word document has one line for each paragraph."""

    @property
    def markup(self) -> Markup: ...

    @property
    def encoding(self) -> str:
        """The name to show."""

    @property
    def editable(self) -> bool:
        """False where only corrections within a paragraph can be saved."""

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
