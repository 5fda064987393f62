"""Gathers passages from markup in which a sentence runs on across commands and lines."""

import re
from array import array
from collections.abc import Iterator

from kakiwake.documents.differences import Edit
from kakiwake.documents.japanese import HIRAGANA, JAPANESE, LETTERS
from kakiwake.documents.markup.pieces import Code, Piece, Restart
from kakiwake.documents.passage import NOT_IN_SOURCE, Passage

_BLANKS = " \t\r\n"
_GAP = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_SENTENCE_END = re.compile(rf"(?:[。．]|[{HIRAGANA}]\.)\Z")
_JAPANESE = re.compile(f"[{LETTERS}]{JAPANESE}*")


class _Draft:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.offsets = array("i")
        # The last characters that are not blank.
        self.tail = ""


class Flow:
    def __init__(self, source: str) -> None:
        self.source = source
        self.pieces: list[Piece] = []
        # The sentence at hand comes last, after those that it is an aside in.
        self._drafts = [_Draft()]

    def keep(self, start: int, end: int) -> None:
        self._add(self.source[start:end], range(start, end))

    def put(self, text: str) -> None:
        """Text that stands for something in the source."""
        self._add(text, [NOT_IN_SOURCE] * len(text))

    def hide(self, start: int, end: int) -> None:
        self.pieces.append(Code(start, end))

    def hide_but_japanese(self, start: int, end: int) -> None:
        """For maths, whose remarks are checked apart from the sentence around it."""
        self.hide(start, end)
        for run in _JAPANESE.finditer(self.source, start, end):
            self.aside(*run.span())

    def cut(self) -> None:
        """End the passage at hand."""
        draft = self._drafts[-1]
        if draft.parts:
            self._drafts[-1] = _Draft()
            if present := [offset for offset in draft.offsets if offset != NOT_IN_SOURCE]:
                text = "".join(draft.parts)
                raw = Passage(text, present[0], present[-1] + 1, draft.offsets, self.source)
                self.pieces.append(raw.edited(_gaps(text)))

    def open_aside(self) -> None:
        """Begin a passage, such as a footnote, after which the sentence at hand resumes."""
        self._drafts.append(_Draft())

    def close_aside(self) -> None:
        self.cut()
        self._drafts.pop()

    def aside(self, start: int, end: int) -> None:
        self.open_aside()
        self.keep(start, end)
        self.close_aside()

    def is_in_sentence(self) -> bool:
        return not self._drafts[-1].tail.isascii()

    def line_end(self, offset: int, *, settled: bool) -> None:
        """The "\\n" at `offset`. `settled` says that the scanner has nothing open."""
        tail = self._drafts[-1].tail
        if settled and len(self._drafts) == 1 and (not tail or _SENTENCE_END.search(tail)):
            self.cut()
            self.pieces.append(Restart(offset + 1))
        else:
            self.keep(offset, offset + 1)

    def finished(self) -> list[Piece]:
        while self._drafts:
            self.close_aside()
        return self.pieces

    def _add(self, text: str, offsets: range | list[int]) -> None:
        draft = self._drafts[-1]
        if visible := text.rstrip(_BLANKS):
            draft.tail = (draft.tail + visible[-2:])[-2:]
        if draft.tail:
            draft.parts.append(text)
            draft.offsets.extend(offsets)


def joint(before: str, after: str) -> str:
    """What a line end between two characters reads as.

    Japanese is wrapped anywhere, even within a word; English is wrapped at a space.
    """
    return " " if (before + after).isascii() else ""


def _gaps(text: str) -> Iterator[Edit]:
    first, last = len(text) - len(text.lstrip(_BLANKS)), len(text.rstrip(_BLANKS))
    if first:
        yield Edit(0, first, "")
    for gap in _GAP.finditer(text, first, last):
        start, end = gap.span()
        yield Edit(start, end, joint(text[start - 1], text[end]))
    if last < len(text):
        yield Edit(last, len(text), "")
