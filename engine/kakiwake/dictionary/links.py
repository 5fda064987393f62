"""The alignment table: which categories each sense belongs to. See docs/alignment.md."""

import lzma
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import kakiwake_resources
from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder
from kakiwake.messages import Message
from kakiwake.storage import damage_error, reading_error, write_atomically

TABLE_NAME = "alignment.tsv.xz"
SHIPPED_TABLE = kakiwake_resources.FOLDER / TABLE_NAME
NO_CORRESPONDENCE = "-"
_SIGNATURE = "# kakiwake alignment table, version "
# By version. A table is written in the first that holds it, for the programs that read that one.
_HEADERS = {"1": "word\tsense\tcategory\tscore", "2": "word\tsense\tcategory\tscore\torigin"}
_CHARACTERS_A_PIECE = 1 << 16


class Origin(StrEnum):
    """Where a link between a sense and 分類語彙表 came from."""

    LABEL = "model-labelled"
    SCORE = "score"
    GLOSSES = "glosses"
    ONLY_NUMBER = "only-number"


class Link(NamedTuple):
    number: str
    score: float
    # Empty in a table that one method made, which its notes then name.
    origin: str = ""


class WordSense(NamedTuple):
    """A sense tag may serve several words, as a WordNet synset does."""

    word: str
    sense: str


# Best link first. A sense without links has no correspondence.
Table = dict[WordSense, tuple[Link, ...]]


def shipped_links() -> Mapping[str, tuple[Link, ...]]:
    """The 分類語彙表 numbers of each sense id: from the user's own build, or else the shipped one.

    A bundle may leave the shipped table out.
    """
    return _links_in(data_folder() / TABLE_NAME, SHIPPED_TABLE)


def read_links(path: Path) -> Table:
    table: Table = {}
    first, rows = _rows(path)
    for number, row in enumerate(rows, first):
        if row:
            key, links = _parse(path, number, row)
            table[key] = table.get(key, ()) + links
    return table


def write_links(path: Path, table: Table, notes: Iterable[str] = ()) -> None:
    """Compresses when the name ends in .xz. The notes say how the table was made, and from what."""
    check_replaceable(path)
    data = ("\n".join(table_lines(table, notes)) + "\n").encode()
    write_atomically(path, lzma.compress(data) if path.suffix == ".xz" else data)


def table_lines(table: Table, notes: Iterable[str] = ()) -> Iterator[str]:
    has_origins = any(link.origin for links in table.values() for link in links)
    version = "2" if has_origins else "1"
    yield f"{_SIGNATURE}{version}"
    yield from (f"# {note}" for note in notes)
    yield _HEADERS[version]
    for key in sorted(table, key=lambda key: (key.sense, key.word)):
        for category, score, origin in table[key] or [Link(NO_CORRESPONDENCE, 0)]:
            row = f"{key.word}\t{key.sense}\t{category}\t{score:.2f}"
            yield f"{row}\t{origin or NO_CORRESPONDENCE}" if has_origins else row


def check_replaceable(path: Path) -> None:
    """Raises unless writing here would lose nothing but a table that this version can read."""
    if not path.parent.is_dir():
        raise KakiwakeError(
            Message(
                "Cannot save {path}: there is no folder {folder}.", path=path, folder=path.parent
            )
        )
    if path.exists() and path.stat().st_size:
        try:
            read_links(path)
        except KakiwakeError as error:
            raise KakiwakeError(
                Message("{cause} Give the output another name.", cause=error)
            ) from error


@cache
def _links_in(*paths: Path) -> Mapping[str, tuple[Link, ...]]:
    return _LinksById([path for path in paths if path.exists()])


class _LinksById(Mapping[str, tuple[Link, ...]]):
    """Bisects the sorted rows, since parsing them all would hold up the first look-up."""

    def __init__(self, paths: list[Path]) -> None:
        self._files = [(path, *_rows(path)) for path in paths]

    def __getitem__(self, sense: str) -> tuple[Link, ...]:
        for path, first, rows in self._files:
            start = bisect_left(rows, sense, key=_sense_of)
            if found := range(start, bisect_right(rows, sense, key=_sense_of)):
                return tuple(link for at in found for link in _parse(path, first + at, rows[at])[1])
        raise KeyError(sense)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(_sense_of(row) for _, _, rows in self._files for row in rows))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _sense_of(row: str) -> str:
    return row.partition("\t")[2].partition("\t")[0]


def _parse(path: Path, number: int, row: str) -> tuple[WordSense, tuple[Link, ...]]:
    try:
        word, sense, category, score, *origin = row.split("\t", 4)
        links = () if category == NO_CORRESPONDENCE else (Link(category, float(score), *origin),)
    except ValueError as error:
        raise damage_error(path, f"line {number}") from error
    return WordSense(word, sense), links


def _rows(path: Path) -> tuple[int, list[str]]:
    """The number of the first line below the header, and the lines from there."""
    foreign = KakiwakeError(Message("{path} is not an alignment table.", path=path))
    try:
        lines = _lines(path)
    except OSError as error:
        raise reading_error(path, error) from error
    except (lzma.LZMAError, EOFError, UnicodeDecodeError) as error:
        raise foreign from error
    if not lines or not lines[0].startswith(_SIGNATURE):
        raise foreign
    header = _HEADERS.get(lines[0].removeprefix(_SIGNATURE).strip())
    if not header:
        raise KakiwakeError(Message("{path} was written by a newer Kakiwake.", path=path))
    if header not in lines:
        raise damage_error(path, "no header")
    above = lines.index(header) + 1
    return above + 1, lines[above:]


def _lines(path: Path) -> list[str]:
    """A piece at a time, since one call over it all would hold up every other thread."""
    opener = lzma.open if path.suffix == ".xz" else open
    lines: list[str] = []
    with opener(path, "rt", encoding="utf-8-sig", newline="\n") as file:
        while piece := file.read(_CHARACTERS_A_PIECE) + file.readline():
            lines += piece.replace("\r\n", "\n").removesuffix("\n").split("\n")
    while lines and not lines[-1]:
        lines.pop()
    return lines
