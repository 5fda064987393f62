"""Reads a dictionary in Yomitan's zip format, and holds it to that format's schemas."""

import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import reading_error

_MOST_UNPACKED_MB = 1_000
_MOST_A_FILE_MB = 200
_FORMATS = (1, 2, 3)
_INDEX_TEXTS = ("title", "revision", "author", "url", "description", "attribution")
_TERM_BANK = re.compile(r"term_bank_([0-9]+)\.json")
# Structured content's tags, by what each becomes in plain text.
_LINES = {"br", "div", "ol", "ul", "li", "table", "thead", "tbody", "tfoot", "tr"}
_LINES |= {"details", "summary"}
_CELLS = {"td", "th"}
_INLINE = {"span", "ruby"}
_UNSHOWN = {"rt", "rp"}


class Term(NamedTuple):
    spelling: str
    # Empty where it is the same as the spelling.
    reading: str
    # Each may have several lines.
    definitions: list[str]


class YomitanDictionary(NamedTuple):
    title: str
    credit: str
    terms: list[Term]


def read_yomitan(path: Path) -> YomitanDictionary:
    """Terms only: pictures, styles, and banks of kanji, tags and frequencies are left unread."""
    try:
        with zipfile.ZipFile(path) as archive:
            index, banks = _members(path, archive)
            about = _index(path, _load(path, archive, index))
            version = about.get("format", about.get("version"))
            terms = [
                term
                for bank in banks
                for term in _terms(path, bank.filename, _load(path, archive, bank), version)
            ]
    except OSError as error:
        raise reading_error(path, error) from error
    # RuntimeError stands for a password, an unknown compression, or nesting without end.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise _refusal(path, str(error)) from error
    credit = "; ".join(filter(None, (about.get("author"), about.get("attribution"))))
    return YomitanDictionary(about["title"], credit, terms)


def _members(path: Path, archive: zipfile.ZipFile) -> tuple[zipfile.ZipInfo, list[zipfile.ZipInfo]]:
    """The index, and the term banks beside it. Zipping a folder again puts them a level down."""
    files = {PurePosixPath(member.filename): member for member in archive.infolist()}
    indices = [name for name in files if name.name == "index.json"]
    if not indices:
        raise _refusal(path, Message("it has no index.json"))
    index = min(indices, key=lambda name: len(name.parts))
    numbered = {
        int(match[1]): member
        for name, member in files.items()
        if name.parent == index.parent and (match := _TERM_BANK.fullmatch(name.name))
    }
    sizes = [member.file_size / 1e6 for member in (files[index], *numbered.values())]
    if sum(sizes) > _MOST_UNPACKED_MB or max(sizes) > _MOST_A_FILE_MB:
        limits = Message(
            "unpacked, it may hold {whole} MB, and {each} MB a file",
            whole=_MOST_UNPACKED_MB,
            each=_MOST_A_FILE_MB,
        )
        raise _refusal(path, limits)
    return files[index], [numbered[number] for number in sorted(numbered)]


def _load(path: Path, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Any:
    try:
        return json.loads(archive.read(member))
    except ValueError as error:
        raise _refusal(path, f"{member.filename}: {error}") from error


def _index(path: Path, index: Any) -> dict[str, Any]:
    match index:
        case {"title": str(), "revision": str()} if all(
            isinstance(index.get(key, ""), str) for key in _INDEX_TEXTS
        ):
            version = index.get("format", index.get("version"))
            if type(version) is int and version in _FORMATS:
                return dict(index)
            raise _refusal(path, Message("its format is {version}, not 1, 2 or 3", version=version))
    raise _refusal(path, Message("index.json needs a title and a revision, and text as text"))


def _terms(path: Path, name: str, bank: Any, version: Any) -> Iterator[Term]:
    for number, row in enumerate(bank if isinstance(bank, list) else [None], 1):
        try:
            yield _term(row, version)
        except ValueError as error:
            where = Message("term {number} of {name} breaks the schema", number=number, name=name)
            raise _refusal(path, where) from error


def _term(row: Any, version: int) -> Term:
    match row:
        case [str(spelling), str(reading), str() | None, str(), int() | float(), *rest]:
            match rest:
                case _ if version == 1 and all(isinstance(each, str) for each in rest):
                    return Term(spelling, reading, rest)
                case [list(definitions), int(), str()] if version > 1:
                    return Term(spelling, reading, list(map(_definition, definitions)))
    raise ValueError(row)


def _definition(definition: Any) -> str:
    match definition:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case {"type": "structured-content", "content": content}:
            return _text(content)
        case {"type": "image", "path": str()}:
            return ""
        # An inflected form, and the rules that lead to it.
        case [str(word), list(rules)] if all(isinstance(rule, str) for rule in rules):
            return f"→{word}"
    raise ValueError(definition)


def _text(content: Any) -> str:
    match content:
        case str():
            return content
        case list():
            return "".join(map(_text, content))
        case {"tag": "img", "path": str()}:
            return ""
        case {"tag": "a", "href": str()}:
            return _text(content.get("content", ""))
        case {"tag": str(tag)} if tag in _LINES | _CELLS | _INLINE | _UNSHOWN:
            inside = _text(content.get("content", ""))
            around = "\n" if tag in _LINES else " " if tag in _CELLS else ""
            return "" if tag in _UNSHOWN else f"{around}{inside}{around}"
    raise ValueError(content)


def _refusal(path: Path, cause: str) -> KakiwakeError:
    return KakiwakeError(
        Message(
            "{path} cannot be imported as a Yomitan dictionary: {cause}.", path=path, cause=cause
        )
    )
