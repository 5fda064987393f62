"""What a scanner says about a text.

A scanner takes the text and a range of whole lines, and returns pieces in any order. It must
account for all the Japanese in the range: prose that no piece covers is reported as unchecked.
A line may end with "\\r\\n".
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from kakiwake.documents.japanese import LETTERS, has_prose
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

_JAPANESE_LINE = re.compile(f"^[ \t\u3000]*+[「『{LETTERS}].*", re.MULTILINE)


def unclosed(start: int, end: int, opening: str) -> Unchecked:
    cause = Message(
        "{opening} is not closed, so the text after it was not checked.", opening=opening
    )
    return Unchecked(start, end, cause)


def preformatted(text: str, start: int, end: int) -> Code | Unchecked:
    """Where writers put either code or sentences. Lines of code do not begin in Japanese."""
    if any(has_prose(line) for line in _JAPANESE_LINE.findall(text[start:end])):
        return Unchecked(start, end, Message("Text that is set as code was not checked."))
    return Code(start, end)
