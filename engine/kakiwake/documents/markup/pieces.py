"""What a scanner says about a text.

A scanner takes the text and a range of whole lines, and returns pieces in any order. It must
account for all the Japanese in the range: prose that no piece covers is reported as unchecked.
A line may end with "\\r\\n".
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from kakiwake.documents.japanese import has_japanese_line
from kakiwake.documents.passage import Passage
from kakiwake.messages import Message


class Code(NamedTuple):
    """Plainly not prose: code, maths, a label or an address."""

    start: int
    end: int


class Comment(NamedTuple):
    """Plainly not for readers. It may switch checking off or on."""

    start: int
    end: int


class Unchecked(NamedTuple):
    """Text that was not checked although it may be prose. `cause` is a whole sentence."""

    start: int
    end: int
    cause: Message


class Include(NamedTuple):
    """Another file whose text belongs here, by its path as written, with a suffix."""

    start: int
    end: int
    path: str


class Restart(NamedTuple):
    """A line's start from which scanning afresh gives the same pieces.

    The pieces before it may depend on the text up to the next restart, and on none beyond.
    """

    start: int


Piece = Passage | Code | Comment | Unchecked | Include | Restart
Scanner = Callable[[str, int, int], Iterable[Piece]]


def unclosed(start: int, end: int, opening: str) -> Unchecked:
    cause = Message(
        "{opening} is not closed, so the text after it was not checked.", opening=opening
    )
    return Unchecked(start, end, cause)


def preformatted(text: str, start: int, end: int) -> Code | Unchecked:
    """Where writers put either code or sentences."""
    if has_japanese_line(text[start:end]):
        return Unchecked(start, end, Message("Text that is set as code was not checked."))
    return Code(start, end)
