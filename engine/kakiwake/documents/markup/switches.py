"""The comments "kakiwake: off" and "kakiwake: on", between which nothing is checked."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from kakiwake.documents.differences import Edit
from kakiwake.documents.markup.pieces import Code, Comment, Piece, Unchecked
from kakiwake.documents.passage import NOT_IN_SOURCE, PLACEHOLDER, Passage
from kakiwake.messages import Message

_SWITCH = re.compile(r"\W*+kakiwake[-:：\s]+(?:(off|disable)|on|enable)\b", re.IGNORECASE)


def switched(text: str, pieces: list[Piece], end: int) -> list[Piece]:
    """The pieces, which are in order, less what is switched off."""
    # Where checking goes off, on, off and so on.
    turns: list[int] = []
    for piece in pieces:
        switch = _SWITCH.match(text, *piece) if isinstance(piece, Comment) else None
        if switch and bool(switch[1]) != len(turns) % 2:
            turns.append(piece.start)
    if not turns:
        return pieces
    kept = list(_switched_on(pieces, turns))
    kept += map(Code, turns[::2], turns[1::2])
    if len(turns) % 2:
        cause = Message("Checking is switched off from here to the end.")
        kept.append(Unchecked(turns[-1], end, cause))
    return sorted(kept, key=lambda piece: piece.start)


def _switched_on(pieces: list[Piece], turns: list[int]) -> Iterator[Piece]:
    for piece in pieces:
        if isinstance(piece, Passage):
            if (rest := _without_off(piece, turns)).text.strip(PLACEHOLDER):
                yield rest
        elif bisect_right(turns, piece.start - 1) % 2 == 0:
            yield piece


def _without_off(passage: Passage, turns: list[int]) -> Passage:
    edits: list[Edit] = []
    off = bisect_right(turns, passage.start) % 2 == 1
    for index, offset in enumerate(passage.offsets):
        if offset != NOT_IN_SOURCE:
            off = bisect_right(turns, offset) % 2 == 1
        if off:
            start = edits.pop().start if edits and edits[-1].end == index else index
            edits.append(Edit(start, index + 1, PLACEHOLDER))
    return passage.edited(edits)
