"""Paragraphs from the characters of printed pages, horizontal or vertical."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median, mode
from typing import NamedTuple

from kakiwake.documents.japanese import ITEM, JAPANESE, continues, ends_sentence, has_sentence
from kakiwake.documents.markup.flow import joint

_READING = re.compile("[ぁ-ゖァ-ヾ・﹅ ]+")
_NOTE_MARK = re.compile(r"[\d*＊†‡注()（）, ]+")
# Typesetters put space between Japanese and Latin letters, which the writer never typed.
_TYPESET_SPACE = re.compile(f"(?<={JAPANESE}) (?=[!-~])|(?<=[!-~]) (?={JAPANESE})")
_VERTICAL_FORM = re.compile("[\ufe10-\ufe18\ufe35-\ufe44]")
# A row of fewer characters is a heading, a cell or a label, and goes on in no other column.
_FULL_ROW = 12
_STEPS_TO_TURN = 5
# From one character of a row to the next, in characters. Any wider parts two cells.
_WIDEST_STEP = 2.6


class Glyph(NamedTuple):
    character: str
    x: float
    y: float
    size: float


@dataclass
class Row:
    """Distances run along the row, and from row to row, in the order of reading."""

    text: str
    page: int
    start: float
    # Where its last character starts.
    end: float
    across: float
    size: float


def rows(glyphs: list[Glyph], page: int) -> list[Row]:
    """In the order in which they are drawn, without ruby and the marks of footnotes."""
    runs = list(_runs(glyphs, page))
    if not runs:
        return []
    usual = median(glyph.size for glyph in glyphs)
    found: list[Row] = []
    for run in runs:
        if run.size < 0.62 * usual and _READING.fullmatch(run.text):
            continue
        if not found or not _beside(found[-1], run):
            found.append(run)
            continue
        row = found[-1]
        if not (run.size < 0.8 * row.size and _NOTE_MARK.fullmatch(run.text)):
            if len(run.text) > len(row.text):
                row.across, row.size = run.across, run.size
            row.text += run.text
        row.end = run.end
    for row in found:
        row.text = _tidy(row.text)
    return [row for row in found if row.text]


def paragraphs(printed: list[Row]) -> list[list[Row]]:
    """The rows of each, whose texts join as they are."""
    chains: list[list[Row]] = []
    for row in printed:
        if chains and _runs_on(chains[-1], row):
            chains[-1].append(row)
        else:
            chains.append([row])
    found: list[list[Row]] = []
    # A paragraph that the foot of a column has cut. Notes and headers come before its rest.
    cut: list[Row] | None = None
    for before, chain in zip([None, *chains], chains, strict=False):
        is_prose = has_sentence("".join(row.text for row in chain))
        unfinished = len(chain[-1].text) >= _FULL_ROW and not ends_sentence(chain[-1].text)
        if cut and is_prose and _resumes(cut[-1], chain):
            cut += chain
            cut = cut if unfinished else None
        elif is_prose or (unfinished and "、" in chain[-1].text.replace("，", "、")):
            found.append(chain)
            cut = chain if unfinished else cut
        elif before and abs(before[0].across - chain[0].across) < chain[0].size / 2:
            # A cell of a table.
            found.append(chain)
        else:
            # Verse and lists have rows of like length too.
            found += ([row] for row in chain)
    for row, following in (pair for paragraph in found for pair in pairwise(paragraph)):
        row.text += joint(row.text[-1], following.text[0])
    return found


def _runs(glyphs: list[Glyph], page: int) -> Iterator[Row]:
    """Characters of one size that follow each other on one line."""
    directions = _directions([glyph for glyph in glyphs if not glyph.character.isspace()])
    run: Row | None = None
    for character, x, y, size in glyphs:
        # The spaces that PDFium adds have no true place or size.
        if character.isspace():
            if run and not run.text.endswith(" "):
                run.text += " "
            continue
        dx, dy = next(directions)
        along = x * dx + y * dy
        glyph = Row(character, page, along, along, x * dy - y * dx, size)
        if run and _same_size(run, glyph) and _beside(run, glyph):
            run.text += character
            run.end = along
        else:
            if run:
                yield run
            run = glyph
    if run:
        yield run


def _directions(glyphs: list[Glyph]) -> Iterator[tuple[int, int]]:
    """Which way each is read. A page may mix vertical, horizontal and turned text."""
    steps = [_step(*pair) for pair in pairwise(glyphs)]
    direction = mode([step for step in steps if step] or [(1, 0)])
    for index in range(len(glyphs)):
        ahead = steps[index : index + _STEPS_TO_TURN]
        if len(ahead) == _STEPS_TO_TURN and len(set(ahead)) == 1:
            direction = ahead[0] or direction
        yield direction


def _step(glyph: Glyph, following: Glyph) -> tuple[int, int] | None:
    dx, dy = following.x - glyph.x, following.y - glyph.y
    if not 0 < abs(dx) + abs(dy) < _WIDEST_STEP * glyph.size:
        return None
    return (1 if dx > 0 else -1, 0) if abs(dx) >= abs(dy) else (0, 1 if dy > 0 else -1)


def _same_size(row: Row, other: Row) -> bool:
    return abs(row.size - other.size) <= 0.1 * row.size


def _beside(row: Row, following: Row) -> bool:
    size = max(row.size, following.size)
    gap = following.start - row.end
    return abs(following.across - row.across) < 0.8 * size and -size < gap < _WIDEST_STEP * size


def _runs_on(chain: list[Row], row: Row) -> bool:
    last, size = chain[-1], row.size
    below = last.page == row.page and 0 < row.across - last.across < 3 * size
    ended = ends_sentence(last.text) and not continues(last.text, row.text)
    if not below or not _same_size(last, row) or ended or ITEM.match(row.text):
        return False
    full = all(last.end > other.end - 2.5 * size for other in (row, *chain[-2:-1]))
    return full and abs(row.start - last.start) < (8 if len(last.text) >= _FULL_ROW else 1) * size


def _resumes(last: Row, chain: list[Row]) -> bool:
    first = chain[0]
    next_column = first.page == last.page and first.across < last.across
    indented = len(chain) > 1 and first.start > chain[1].start + first.size / 2
    return (
        (next_column or 0 < first.page - last.page <= 2)
        and _same_size(last, first)
        and not indented
        and not ITEM.match(first.text)
    )


def _tidy(text: str) -> str:
    # PDFium gives a character beyond the basic plane as its two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _VERTICAL_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    return _TYPESET_SPACE.sub("", text.strip())
