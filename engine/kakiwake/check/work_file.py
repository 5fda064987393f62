"""`kakiwake.toml`: a work's own words, its preferred spellings and the files to leave out."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError

from kakiwake.documents.folder_search import absolute_path, exclusions
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import reading_error, write_atomically

NAME = "kakiwake.toml"
VERSION = 1
_KEYS = ("version", "exclude", "words", "prefer")
_BOM = "\ufeff"
# No TOML text can hold it.
_POINTER = "\0"

# The keys and indexes that lead to a value.
_Route = tuple[str | int, ...]


class WorkFileError(KakiwakeError):
    """A mistake in the file, which is never overwritten while it has one."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        self.path, self.line = path, line
        super().__init__(Message("{path}:{line}: {cause}", path=path, line=line, cause=cause))


@dataclass(frozen=True)
class WorkSettings:
    # Patterns as in .gitignore, relative to the file.
    exclude: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    # Each preferred spelling, and those that are marked in its favour.
    prefer: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def find_work_file(folder: Path) -> Path | None:
    """The nearest one, in the folder or above it."""
    start = absolute_path(folder)
    return next(filter(os.path.isfile, (each / NAME for each in (start, *start.parents))), None)


def read_work_file(path: Path) -> WorkSettings:
    """A file that does not exist is an empty one."""
    content = _parse(path, _text_of(path)).unwrap()
    return WorkSettings(
        tuple(content.get("exclude", ())),
        tuple(content.get("words", ())),
        {spelling: tuple(others) for spelling, others in content.get("prefer", {}).items()},
    )


def add_word(path: Path, word: str) -> None:
    def change(content: Any) -> None:
        if "words" not in content:
            content["words"] = tomlkit.array().multiline(True)
        if word not in content["words"]:
            content["words"].append(word)

    _rewrite(path, change)


def add_preference(path: Path, preferred: str, others: Iterable[str]) -> None:
    """It overrules earlier preferences among these spellings."""
    marked = [other for other in dict.fromkeys(others) if other != preferred]

    def change(content: Any) -> None:
        prefer = content.setdefault("prefer", tomlkit.table())
        for rival in [spelling for spelling in prefer if spelling != preferred]:
            overruled = [each for each in prefer[rival] if each in (preferred, *marked)]
            for spelling in overruled:
                prefer[rival].remove(spelling)
            if rival in marked or (overruled and not prefer[rival]):
                marked.extend(map(str, prefer[rival]))
                del prefer[rival]
        if preferred not in prefer:
            prefer[preferred] = []
        for other in marked:
            if other not in prefer[preferred]:
                prefer[preferred].append(other)

    _rewrite(path, change)


def _rewrite(path: Path, change: Callable[[Any], None]) -> None:
    old = _text_of(path)
    content = _parse(path, old)
    if not old.removeprefix(_BOM).strip():
        content["version"] = VERSION
    change(content)
    new = content.as_string()
    _parse(path, new)
    if "\r\n" in old:
        new = new.replace("\n", "\r\n")
    write_atomically(path, (_BOM * old.startswith(_BOM) + new).encode())


def _text_of(path: Path) -> str:
    try:
        return path.read_bytes().decode()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise reading_error(path, error) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise WorkFileError(path, line, Message("it is not UTF-8. Save it as UTF-8.")) from error


def _parse(path: Path, text: str) -> tomlkit.TOMLDocument:
    text = text.removeprefix(_BOM).replace("\r\n", "\n")
    try:
        content = tomlkit.parse(text)
        values = content.unwrap()
    except TOMLKitError as error:
        cause = Message(
            'it is not valid TOML ({cause}). Japanese goes in quotation marks, as in "サーバー".',
            cause=error,
        )
        raise WorkFileError(path, _failing_line(text, error), cause) from error
    for route, cause in _mistakes(values):
        raise WorkFileError(path, _line_of(content, route), cause)
    return content


def _mistakes(content: dict[str, Any]) -> Iterator[tuple[_Route, Message]]:
    version = content.get("version", VERSION)
    if type(version) is not int or version < 1:
        yield ("version",), Message("write version = {version}.", version=VERSION)
    elif version > VERSION:
        yield ("version",), Message("version {found} needs a newer Kakiwake.", found=version)
    for key in content:
        if key not in _KEYS:
            keys = ", ".join(_KEYS)
            yield (key,), Message("{key} is not a setting. Use {keys}.", key=key, keys=keys)
    for key in ("exclude", "words"):
        yield from _mistakes_in_list((key,), content.get(key, []))
    for index, pattern in enumerate(content.get("exclude", ())):
        try:
            exclusions([pattern])
        except KakiwakeError as error:
            yield ("exclude", index), error.args[0]
    if isinstance(prefer := content.get("prefer", {}), dict):
        yield from _mistakes_in_preferences(prefer)
    else:
        yield ("prefer",), Message("preferred spellings go on the lines below [prefer].")


def _mistakes_in_list(route: _Route, items: object) -> Iterator[tuple[_Route, Message]]:
    cause = Message('{key} must be a list of words or names, as in ["a", "b"].', key=route[-1])
    if not isinstance(items, list):
        yield route, cause
        return
    for index, item in enumerate(items):
        if not isinstance(item, str) or not item.strip() or "\n" in item:
            yield (*route, index), cause


def _mistakes_in_preferences(prefer: dict[str, Any]) -> Iterator[tuple[_Route, Message]]:
    favoured = {spelling: spelling for spelling in prefer}
    for spelling, others in prefer.items():
        route = ("prefer", spelling)
        if spelling in _KEYS:
            yield route, Message("{key} must stand above [prefer].", key=spelling)
        if not spelling.strip() or "\n" in spelling:
            yield route, Message("a preferred spelling must be a word.")
        yield from _mistakes_in_list(route, others)
        for index, other in enumerate(others):
            if favoured.setdefault(other, spelling) != spelling:
                cause = Message("{spelling} is in two preferences.", spelling=other)
                yield (*route, index), cause


def _failing_line(text: str, error: TOMLKitError) -> int:
    """tomlkit gives no line for a key that a table has twice, so that line is searched for."""
    twice = error.__cause__ or (None if isinstance(error, ParseError) else error)
    lines = text.split("\n")
    for count in range(1, len(lines) + 1) if twice else ():
        try:
            tomlkit.parse("\n".join(lines[:count])).unwrap()
        except TOMLKitError as sooner:
            if str(sooner.__cause__ or sooner) == str(twice):
                return count
    return error.line if isinstance(error, ParseError) else 1


def _line_of(content: tomlkit.TOMLDocument, route: _Route) -> int:
    """tomlkit keeps no positions, so the value is marked and the text written out."""
    holder: Any = content
    for step in route[:-1]:
        holder = holder[step]
    if isinstance(last := route[-1], int):
        holder[last] = tomlkit.string(_POINTER, escape=False)
    else:
        item = getattr(holder, "item", holder.__getitem__)(last)
        # A table that only holds others, as in [a.b] or a.b = 1, has no line of its own.
        while item is not None:
            if hasattr(item, "trivia"):
                item.trivia.indent += _POINTER
            inner = item.values() if isinstance(item, dict) else item
            item = next(iter(inner), None) if isinstance(item, dict | list) else None
    before, found, _ = content.as_string().partition(_POINTER)
    return before.count("\n") + 1 if found else 1
