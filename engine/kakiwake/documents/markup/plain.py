"""Plain text: a passage for each line, or for each run of lines that were wrapped."""

import re
from array import array
from collections.abc import Iterator
from itertools import pairwise
from unicodedata import east_asian_width

from kakiwake.documents.japanese import (
    HIRAGANA,
    ITEM,
    LETTERS,
    continues,
    ends_sentence,
    has_sentence,
)
from kakiwake.documents.markup.flow import joint
from kakiwake.documents.markup.pieces import Piece, Restart
from kakiwake.documents.passage import NOT_IN_SOURCE, Passage

_Line = re.Match[str]

# A margin is the indent and the marks of quoted mail.
_LINE = re.compile(r"^(?P<margin>[ \t\u3000>]*+)(?P<body>[^\r\n]*)", re.MULTILINE)
_STOP_WITHIN = re.compile("[、。，．].")
_HEADING = re.compile(r"第[0-9０-９一二三四五六七八九十百]+[章節話部](?:\s|$)|【.*】$")
_UNFINISHED = re.compile(r"[、，,「『（]\Z")
# Mail and blogs break their lines after a particle, but some headings end with one too.
_PARTICLE = re.compile(rf"[{LETTERS}] ?[はがをにのとでてもへ](?<!とは|めに|りに|いて|後に)\Z")
_OPENS_IN_HIRAGANA = re.compile(f"[{HIRAGANA}]")
# In half-width cells: the narrowest column, and the narrowest taken on its width alone.
_NARROWEST, _PLAINLY_FULL = 16, 36


def scan_lines(text: str, start: int, end: int) -> Iterator[Piece]:
    """For text whose lines are paragraphs, as a Word document's are."""
    for line in _LINE.finditer(text, start, end):
        yield Restart(line.start())
        yield _joined([line])


def scan_plain(text: str, start: int, end: int) -> Iterator[Piece]:
    run: list[_Line] = []
    for line in _LINE.finditer(text, start, end):
        if run and _stands_apart(_body(run[-1]), _body(line)):
            yield from _passages(run)
            yield Restart(line.start())
            run = []
        run.append(line)
    yield from _passages(run)


def _stands_apart(line: str, following: str) -> bool:
    if not line or not following:
        return True
    return ends_sentence(line) and not continues(line, following)


def _passages(run: list[_Line]) -> Iterator[Passage]:
    chains = [run[:1]]
    for line, following in pairwise(run):
        if _runs_on(chains[-1], line, following):
            chains[-1].append(following)
        else:
            chains.append([following])
    for chain in chains:
        whole = _joined(chain)
        # Verse and lists have lines of like length too, but no full stops.
        if len(chain) == 1 or has_sentence(whole.text):
            yield whole
        else:
            yield from (_joined([line]) for line in chain)


def _runs_on(chain: list[_Line], line: _Line, following: _Line) -> bool:
    body, next_body = _body(line), _body(following)
    if continues(body, next_body):
        return True
    if _HEADING.match(body) or _HEADING.match(next_body):
        return False
    # An item's later lines may hang below its text. Any other indent opens a paragraph.
    indented = len(following["margin"]) > len(line["margin"]) and not ITEM.match(body)
    quoted_alike = line["margin"].count(">") == following["margin"].count(">")
    if indented or not quoted_alike or ITEM.match(next_body) or "\t" in body:
        return False
    if _UNFINISHED.search(body[-3:]):
        return True
    if _PARTICLE.search(body[-3:]) and len(next_body) <= 3 * len(body):
        return True
    width = _cells(line[0])
    if width < _NARROWEST or not all(_as_long(line, other) for other in (following, *chain[-2:-1])):
        return False
    if any(_STOP_WITHIN.search(each[0]) for each in chain[-3:]):
        return True
    if len(chain) > 1:
        return width >= _PLAINLY_FULL or abs(width - _cells(chain[-2][0])) <= 1
    # What is left may be a heading above its paragraph.
    if next_body.startswith("「") and len(following[0]) != len(line[0]):
        return False
    return (
        width >= _PLAINLY_FULL
        or bool(_OPENS_IN_HIRAGANA.match(next_body))
        or len(following[0]) == len(line[0])
        or 2 * len(next_body) <= len(body)
    )


def _as_long(line: _Line, other: _Line) -> bool:
    """Programs wrap by characters or by cells, and move a few to keep punctuation in place."""
    length, width = len(other[0]), _cells(other[0])
    return len(line[0]) >= length - max(3, length // 6) or _cells(line[0]) >= width * 5 / 6


def _cells(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WFA" else 1 for character in text)


def _body(line: _Line) -> str:
    return line["body"].rstrip()


def _joined(lines: list[_Line]) -> Passage:
    source, start, end = lines[0].string, lines[0].start(), lines[-1].end()
    if len(lines) == 1:
        return Passage(lines[0][0], start, end, range(start, end), source)
    parts = [lines[0][0].rstrip()]
    offsets = array("i", range(start, start + len(parts[0])))
    for line in lines[1:]:
        body = _body(line)
        space = joint(parts[-1][-1], body[0])
        parts.append(space + body)
        offsets.extend([NOT_IN_SOURCE] * len(space))
        offsets.extend(range(line.start("body"), line.start("body") + len(body)))
    return Passage("".join(parts), start, end, offsets, source)
