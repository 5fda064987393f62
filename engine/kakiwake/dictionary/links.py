"""The alignment table: which categories each sense belongs to. See docs/alignment.md."""

import lzma
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import kakiwake_resources
from kakiwake.errors import KakiwakeError
from kakiwake.storage import write_atomically

VERSION = 1
SHIPPED_TABLE = kakiwake_resources.FOLDER / "alignment.tsv.xz"
NO_CORRESPONDENCE = "-"
_SIGNATURE = "# kakiwake alignment table, version "
_HEADER = "word\tsense\tcategory\tscore"


class Link(NamedTuple):
    number: str
    score: float


class WordSense(NamedTuple):
    """A sense tag may serve several words, as a WordNet synset does."""

    word: str
    sense: str


# Best link first. A sense without links has no correspondence.
Table = dict[WordSense, tuple[Link, ...]]


@cache
def shipped_links() -> Mapping[str, tuple[Link, ...]]:
    """The 分類語彙表 numbers of each sense id. Empty in a bundle that leaves the table out."""
    if not SHIPPED_TABLE.exists():
        return {}
    return {key.sense: links for key, links in read_links(SHIPPED_TABLE).items()}


def read_links(path: Path) -> Table:
    table: Table = {}
    for number, line in enumerate(_lines(path), 1):
        if not line or line.startswith("# ") or line == _HEADER:
            continue
        try:
            word, sense, category, score = line.split("\t")
            links = () if category == NO_CORRESPONDENCE else (Link(category, float(score)),)
        except ValueError as error:
            raise KakiwakeError(
                f"{path}:{number}: expected a word, a sense, a category and a score.",
                ja=f"{path} の {number} 行目が壊れています。",
            ) from error
        key = WordSense(word, sense)
        table[key] = table.get(key, ()) + links
    return table


def write_links(path: Path, table: Table, notes: Iterable[str] = ()) -> None:
    """Compresses when the name ends in .xz. The notes say how the table was made, and from what."""
    check_replaceable(path)
    data = format_links(table, notes).encode()
    write_atomically(path, lzma.compress(data) if path.suffix == ".xz" else data)


def format_links(table: Table, notes: Iterable[str] = ()) -> str:
    lines = [f"{_SIGNATURE}{VERSION}", *(f"# {note}" for note in notes), _HEADER]
    for (word, sense), links in sorted(table.items()):
        for category, score in links or [Link(NO_CORRESPONDENCE, 0)]:
            lines.append(f"{word}\t{sense}\t{category}\t{score:.2f}")
    return "\n".join(lines) + "\n"


def check_replaceable(path: Path) -> None:
    """Raises unless writing here would lose nothing but a table that this version can read."""
    if path.exists() and path.stat().st_size:
        try:
            read_links(path)
        except KakiwakeError as error:
            raise KakiwakeError(f"{error} It was left as it is: choose another name.") from error


def _lines(path: Path) -> list[str]:
    unreadable = f"{path} は対応表として読み込めません。"
    try:
        data = path.read_bytes()
        text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig")
    except (OSError, lzma.LZMAError, UnicodeDecodeError) as error:
        raise KakiwakeError(f"Cannot read {path}: {error}.", ja=unreadable) from error
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[0].startswith(_SIGNATURE):
        raise KakiwakeError(f"{path} is not an alignment table.", ja=unreadable)
    if lines[0].removeprefix(_SIGNATURE).strip() != str(VERSION):
        raise KakiwakeError(
            f"{path} was written by a newer Kakiwake.",
            ja=f"{path} は新しい版の Kakiwake で作られています。",
        )
    return lines
