"""Finds and reads the documents that paths stand for: files, folders and standard input."""

import glob
import os
import sys
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from kakiwake.documents.encodings import encoding_named
from kakiwake.documents.files import SUFFIXES, Document, open_document, read_stream
from kakiwake.documents.folder_search import (
    HIDDEN,
    Rules,
    RulesIn,
    absolute_path,
    exclusions,
    is_listed,
    may_hold_prose,
    not_checked,
    search_folder,
)
from kakiwake.documents.japanese import has_japanese
from kakiwake.documents.name_order import in_counting_order
from kakiwake.documents.pdf_file import NoTextError
from kakiwake.documents.prose import Markup, stretches
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

STANDARD_INPUT = "-"
_SHELL_EXPANDS_PATTERNS = os.name != "nt"


@dataclass(frozen=True)
class Input:
    name: str
    document: Document
    # The folder that was named, if the document was found in one.
    folder: str | None = None

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def markup(self) -> Markup:
        return self.document.markup

    def line_and_column(self, offset: int) -> tuple[int, int]:
        """Both count from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]


@dataclass
class Inputs:
    documents: list[Input] = field(default_factory=list)
    failures: list[KakiwakeError] = field(default_factory=list)
    # Files that may hold prose and are not among the documents.
    notices: list[Message] = field(default_factory=list)
    # The names of the files that were meant to be checked and gave no document.
    unread: list[str] = field(default_factory=list)

    def problems(self) -> list[str]:
        """The messages of the failures, and then the notices."""
        return [*(failure.args[0] for failure in self.failures), *self.notices]


def read_inputs(
    paths: Iterable[str],
    encoding: str | None = None,
    stdin_name: str = STANDARD_INPUT,
    exclude: Iterable[str] = (),
    work_exclusions: RulesIn = lambda _: [],
) -> Inputs:
    """Reads each document once, and carries on past those that cannot be read.

    `exclude` has patterns as in .gitignore, relative to the working folder or to one in `paths`.
    `work_exclusions` gives those of the kakiwake.toml that holds in a folder.
    """
    if encoding:
        encoding_named(encoding)
    inputs, spec = Inputs(), exclusions(exclude)
    excluded = [(absolute_path("."), spec)]
    names: dict[str, str] = {}
    named: set[str] = set()
    folders: dict[str, str] = {}
    left_out: list[str] = []
    for path in expand_patterns(paths):
        # Path.is_dir would raise for a path that cannot be reached.
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112
        of_its_work = work_exclusions(Path(path) if is_folder else Path(path).parent)
        if path != STANDARD_INPUT and is_listed(Path(path), of_its_work, is_folder=is_folder):
            left_out.append(path)
            continue
        if is_folder:
            asked = [*excluded, (absolute_path(path), spec)]
            found = _documents_in(path, asked, work_exclusions, inputs)
            folders = dict.fromkeys(found, path) | folders
        else:
            is_excluded = is_listed(Path(path), [(absolute_path(path).parent, spec), *excluded])
            found = [] if is_excluded and path != STANDARD_INPUT else [path]
            named.add(path)
        for name in found:
            names.setdefault(os.path.realpath(name), name)
    # A thesis's figures are PDFs, and no reason for its folder to fail.
    figures: list[str] = []
    for name in names.values():
        try:
            read = _read(name, encoding, stdin_name)
        except KakiwakeError as error:
            if isinstance(error, NoTextError) and name not in named:
                figures.append(name)
            else:
                inputs.failures.append(error)
                inputs.unread.append(name)
        else:
            if read.document.format.read_only and name not in named and not has_japanese(read.text):
                figures.append(name)
            else:
                inputs.documents.append(replace(read, folder=folders.get(name)))
                unwanted = [*work_exclusions(Path(name).parent), *excluded]
                inputs.notices += _missing_parts(read, names, unwanted)
    inputs.unread += figures
    if left_out:
        inputs.notices.append(not_checked(Message("kakiwake.toml excludes them"), left_out))
    if figures:
        inputs.notices.append(not_checked(Message("they are PDFs with no Japanese text"), figures))
    return inputs


def expand_patterns(paths: Iterable[str]) -> Iterator[str]:
    """Does for Windows what other shells do. A pattern that matches nothing stays as it is."""
    for path in paths:
        if _SHELL_EXPANDS_PATTERNS or not {"*", "?"} & set(path):
            yield path
            continue
        # Windows has only those two wildcards, and brackets are common in names.
        matches = glob.glob(path.replace("[", "[[]"), recursive=True)  # noqa: PTH207
        shown = (match for match in matches if not Path(match).name.startswith(HIDDEN))
        yield from sorted(shown, key=in_counting_order) or [path]


def _read(name: str, encoding: str | None, stdin_name: str) -> Input:
    if name != STANDARD_INPUT:
        document = open_document(Path(name), encoding)
    elif sys.stdin is None:
        raise KakiwakeError(Message("Cannot read standard input: it is closed."))
    else:
        name = stdin_name
        shown = Message("standard input") if name == STANDARD_INPUT else name
        document = read_stream(sys.stdin.buffer, shown, encoding)
    return Input(name, document)


def _documents_in(folder: str, excluded: Rules, of_works: RulesIn, inputs: Inputs) -> list[str]:
    search = search_folder(folder, lambda parent: [*of_works(parent), *excluded])
    inputs.failures += search.failures
    inputs.notices += search.notices()
    if not search.documents:
        message = Message(
            "Nothing to check in {folder}: no {suffixes}.",
            folder=folder,
            suffixes=", ".join(SUFFIXES),
        )
        inputs.failures.append(KakiwakeError(message))
    return search.documents


def _missing_parts(including: Input, known: Container[str], excluded: Rules) -> Iterator[Message]:
    """Names the chapters that a main file only refers to, where the run does not have them."""
    if including.markup not in (Markup.LATEX, Markup.TYPST):
        return
    for stretch in stretches(including.text, including.markup):
        for include in stretch.includes:
            path = Path(including.name).parent / include.path
            checked = "\0" in include.path or os.path.realpath(path) in known
            if not checked and not is_listed(path, excluded) and may_hold_prose(path):
                yield Message(
                    "{name} includes {path}, which was not checked. Name it, or its folder.",
                    name=including.name,
                    path=str(path),
                )
