"""Finds and reads the documents that paths stand for: files, folders and standard input."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kakiwake.documents.encodings import encoding_named
from kakiwake.documents.files import SUFFIXES, open_document, read_stream
from kakiwake.documents.prose import Markup
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import reading_error

STANDARD_INPUT = "-"
_SHELL_EXPANDS_PATTERNS = os.name != "nt"
# Word keeps a ~$ lock file beside each open document.
_HIDDEN = (".", "~$")


@dataclass(frozen=True)
class Input:
    name: str
    text: str
    markup: Markup


@dataclass
class Inputs:
    documents: list[Input] = field(default_factory=list)
    failures: list[KakiwakeError] = field(default_factory=list)


def read_inputs(
    paths: Iterable[str], encoding: str | None = None, stdin_name: str = STANDARD_INPUT
) -> Inputs:
    """Reads each document once, and carries on past those that cannot be read."""
    if encoding:
        encoding_named(encoding)
    inputs = Inputs()
    names: dict[str, str] = {}
    for path in expand_patterns(paths):
        # Path.is_dir would raise for a path that cannot be reached.
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112
        for name in _documents_in(path, inputs.failures) if is_folder else [path]:
            names.setdefault(os.path.realpath(name), name)
    for name in names.values():
        try:
            inputs.documents.append(_read(name, encoding, stdin_name))
        except KakiwakeError as error:
            inputs.failures.append(error)
    return inputs


def expand_patterns(paths: Iterable[str]) -> Iterator[str]:
    """Does for Windows what other shells do. A pattern that matches nothing stays as it is."""
    for path in paths:
        if _SHELL_EXPANDS_PATTERNS or not {"*", "?"} & set(path):
            yield path
            continue
        # Windows has only those two wildcards, and brackets are common in names.
        matches = glob.glob(path.replace("[", "[[]"), recursive=True)  # noqa: PTH207
        yield from sorted(m for m in matches if not Path(m).name.startswith(_HIDDEN)) or [path]


def _read(name: str, encoding: str | None, stdin_name: str) -> Input:
    if name != STANDARD_INPUT:
        document = open_document(Path(name), encoding)
    elif sys.stdin is None:
        raise KakiwakeError(Message("Cannot read standard input: it is closed."))
    else:
        name = stdin_name
        shown = Message("standard input") if name == STANDARD_INPUT else name
        document = read_stream(sys.stdin.buffer, shown, encoding)
    return Input(name, document.text, document.markup)


def _documents_in(folder: str, failures: list[KakiwakeError]) -> list[str]:
    found = sorted(name for name in _walk(folder, failures) if name.lower().endswith(SUFFIXES))
    if not found:
        message = Message(
            "Nothing to check in {folder}: no {suffixes}.",
            folder=folder,
            suffixes=", ".join(SUFFIXES),
        )
        failures.append(KakiwakeError(message))
    return found


def _walk(folder: str, failures: list[KakiwakeError]) -> Iterator[str]:
    def unreadable(error: OSError) -> None:
        failures.append(reading_error(Path(error.filename), error))

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (str(Path(parent, name)) for name in files if not name.startswith(_HIDDEN))
