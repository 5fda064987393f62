"""Which parts of a text are prose, and which may be prose and are not checked.

`stretches` is the one way in; `passages` and `notices` pick from what it gives.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from kakiwake.documents.japanese import has_japanese, has_prose
from kakiwake.documents.markup.html import scan_html
from kakiwake.documents.markup.latex import scan_latex
from kakiwake.documents.markup.markdown import scan_markdown
from kakiwake.documents.markup.pieces import Include, Piece, Restart, Scanner, Unchecked
from kakiwake.documents.markup.plain import scan_lines, scan_plain
from kakiwake.documents.markup.review import scan_review
from kakiwake.documents.markup.switches import switched
from kakiwake.documents.markup.typst import scan_typst
from kakiwake.documents.notation import as_read
from kakiwake.documents.passage import Passage
from kakiwake.messages import Message

__all__ = [
    "NO_JAPANESE",
    "Markup",
    "Passage",
    "Stretch",
    "Unchecked",
    "notices",
    "passages",
    "stretches",
]


class Markup(StrEnum):
    """Ruby, notes and web addresses are hidden in all."""

    PLAIN = "plain"
    # Plain text whose lines are never joined, since each is a paragraph: a Word document or a PDF.
    PARAGRAPHS = "paragraphs"
    MARKDOWN = "markdown"
    LATEX = "latex"
    HTML = "html"
    TYPST = "typst"
    REVIEW = "review"


_SCANNERS: dict[Markup, Scanner] = {
    Markup.PLAIN: scan_plain,
    Markup.PARAGRAPHS: scan_lines,
    Markup.MARKDOWN: scan_markdown,
    Markup.LATEX: scan_latex,
    Markup.HTML: scan_html,
    Markup.TYPST: scan_typst,
    Markup.REVIEW: scan_review,
}
NO_JAPANESE = Message("No Japanese prose was found, so nothing was checked.")
_GARBLED = Message("Text that was garbled by a wrong encoding could not be checked.")
_NOT_UNDERSTOOD = Message("The markup here was not understood, so its text was not checked.")
# ISO-2022-JP's escape, characters that a program has lost, and UTF-8's kana read as Shift_JIS.
_GARBLE = re.compile(r"\x1b\$[B@]|\ufffd{2}|(?:[縺繧繝].){3}")
_LONE_CR = re.compile(r"\r(?!\n)")
# The characters scanned at a time: few at first, for the sake of an edit.
_FIRST_WINDOW, _USUAL_WINDOW = 1_000, 32_000


class Stretch(NamedTuple):
    """Whole lines, text[start:end], that can be outlined again without the text above them."""

    start: int
    end: int
    # In order of their starts. A footnote or a caption may lie within another passage's span.
    passages: list[Passage]
    unchecked: list[Unchecked]
    includes: list[Include]


def stretches(text: str, markup: Markup = Markup.PLAIN, start: int = 0) -> Iterator[Stretch]:
    """The text from `start` to its end, lazily and with no gaps. All offsets are in `text`.

    `start` is 0 or the start of a stretch. A stretch depends only on its own text and the next
    stretch's, in every markup. So after an edit:

    1. Call this with the new text and the start of the stretch *before* the one in which the
       edit begins.
    2. Stop at the first stretch that ends after the edit's end, where an old stretch ended.
       The old ones from there on still hold, moved by the change in length.

    A stretch is mostly a line or a paragraph, and each step scans a few thousand characters.
    A long list is one stretch, and so is all that follows an unclosed fence or comment.
    """
    scan = _SCANNERS[markup]
    if "\r" in text:
        text = _LONE_CR.sub("\n", text)
    size = _FIRST_WINDOW
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        pieces = switched(text, sorted(scan(text, start, end), key=_start_of), end)
        restarts = {piece.start for piece in pieces if isinstance(piece, Restart)} - {start, end}
        bounds = [start, *sorted(restarts), end]
        if end < len(text):
            # The last stretch may be cut short, and the one before it depends on it.
            bounds = bounds[:-2] or [start]
        for first, last in pairwise(bounds):
            low, high = (bisect_left(pieces, bound, key=_start_of) for bound in (first, last))
            yield _stretch(text, first, last, pieces[low:high])
        size = 4 * size if bounds[-1] == start else min(2 * size, _USUAL_WINDOW)
        start = bounds[-1]


def passages(text: str, markup: Markup = Markup.PLAIN) -> Iterator[Passage]:
    """The prose: paragraphs, headings, items, cells and notes, each on one line."""
    for stretch in stretches(text, markup):
        yield from stretch.passages


def notices(outline: Iterable[Stretch]) -> list[Unchecked]:
    """What to tell the user, given all the stretches of a text.

    With no notice, all the Japanese prose is in the passages. A text with no Japanese, even an
    empty one, gets one notice whose cause is `NO_JAPANESE`.
    """
    found: list[Unchecked] = []
    japanese = garbled = False
    for stretch in outline:
        japanese = japanese or any(has_japanese(passage.text) for passage in stretch.passages)
        for unchecked in stretch.unchecked:
            # A garbled file is so on every line.
            if not (garbled and unchecked.cause is _GARBLED):
                found.append(unchecked)
            garbled = garbled or unchecked.cause is _GARBLED
    return found if found or japanese else [Unchecked(0, 0, NO_JAPANESE)]


def _start_of(piece: Piece) -> int:
    return piece.start


def _stretch(text: str, start: int, end: int, pieces: list[Piece]) -> Stretch:
    stretch = Stretch(start, end, [], [], [])
    covered = start
    for piece in pieces:
        if isinstance(piece, Restart):
            continue
        stretch.unchecked.extend(_unaccounted(text, covered, piece.start))
        covered = max(covered, piece.end)
        if isinstance(piece, Passage):
            if (passage := as_read(piece)).text.strip():
                stretch.passages.append(passage)
            if _GARBLE.search(piece.text):
                stretch.unchecked.append(Unchecked(piece.start, piece.end, _GARBLED))
        elif isinstance(piece, Include):
            stretch.includes.append(piece)
        elif isinstance(piece, Unchecked) and has_prose(text[piece.start : piece.end]):
            stretch.unchecked.append(piece)
    stretch.unchecked.extend(_unaccounted(text, covered, end))
    return stretch


def _unaccounted(text: str, start: int, end: int) -> Iterator[Unchecked]:
    if end - start > 2 and has_prose(gap := text[start:end]):
        yield Unchecked(end - len(gap.lstrip()), end, _NOT_UNDERSTOOD)
