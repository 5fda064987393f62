"""Plain text: a passage for each line, or for each run of lines that were wrapped."""

import re
from array import array
from collections.abc import Iterator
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
_TRAILS_OFF = re.compile(r"(?:[…‥―♪～〜ｗ]|笑[）)])\Z")
# In half-width cells: the narrowest column, the narrowest taken on its width alone, and the widest.
_NARROWEST, _PLAINLY_FULL, _WIDEST = 16, 36, 170


def scan_lines(text: str, start: int, end: int) -> Iterator[Piece]:
    """For text whose lines are paragraphs, as a Word document's are."""
    for line in _LINE.finditer(text, start, end):
        yield Restart(line.start())
        yield _joined([line])


def scan_plain(text: str, start: int, end: int) -> Iterator[Piece]:
    run: list[_Line] = []
    for line in _LINE.finditer(text, start, end):
        if run and _stands_apart(run[-1], line):
            yield from _passages(run)
            yield Restart(line.start())
            run = []
        run.append(line)
    yield from _passages(run)


def _stands_apart(line: _Line, following: _Line) -> bool:
    body, next_body = _body(line), _body(following)
    if not body or not next_body:
        return True
    indented = len(following["margin"]) > len(line["margin"])
    return ends_sentence(body) and (indented or not continues(body, next_body))


def _passages(run: list[_Line]) -> Iterator[Passage]:
    chains = [run[:1]]
    for following in run[1:]:
        if _runs_on(chains[-1], following):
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


def _runs_on(chain: list[_Line], following: _Line) -> bool:
    line = chain[-1]
    body, next_body = _body(line), _body(following)
    if continues(body, next_body):
        return True
    quoted_alike = line["margin"].count(">") == following["margin"].count(">")
    if not quoted_alike or "\t" in body or _HEADING.match(body) or _HEADING.match(next_body):
        return False
    in_item = ITEM.match(_body(chain[0]))
    if len(chain) > 1 and _equally_long(line, chain[-2]) and not in_item:
        return not following["margin"].startswith("\u3000") or line["margin"] == following["margin"]
    # An item's later lines may hang below its text. Any other indent opens a paragraph.
    indented = len(following["margin"].removeprefix(" ")) > len(line["margin"])
    if (indented and not in_item) or ITEM.match(next_body):
        return False
    if _UNFINISHED.search(body[-1:]):
        return True
    if _PARTICLE.search(body[-3:]) and len(next_body) <= 3 * len(body):
        return True
    return _equally_long(line, following) or _looks_wrapped(chain, following)


def _looks_wrapped(chain: list[_Line], following: _Line) -> bool:
    """For lines that are only about as long as their neighbours."""
    line = chain[-1]
    body, next_body, width = _body(line), _body(following), _cells(line[0])
    if not _NARROWEST <= width <= _WIDEST or _TRAILS_OFF.search(body[-3:]):
        return False
    if not all(_as_long(line, other) for other in (following, *chain[-2:-1])):
        return False
    if any(_STOP_WITHIN.search(each[0]) for each in chain[-3:]):
        return True
    # What is left may be a list, or a heading above its paragraph.
    if len(chain) > 1 or next_body.startswith("「"):
        return width >= _PLAINLY_FULL and len(chain) > 1
    return (
        width >= _PLAINLY_FULL
        or bool(_OPENS_IN_HIRAGANA.match(next_body))
        or 2 * len(next_body) <= len(body)
    )


def _equally_long(line: _Line, other: _Line) -> bool:
    width = _cells(line[0])
    alike = len(line[0]) == len(other[0]) or abs(width - _cells(other[0])) <= 1
    return alike and width >= _NARROWEST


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
