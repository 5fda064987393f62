"""`kakiwake check`: files, folders and standard input."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kakiwake.check.finding import Finding, Sensitivity
from kakiwake.cli.check_output import Mark, as_json, as_text, locate, write_output
from kakiwake.cli.options import Device, Encoding, Format
from kakiwake.cli.output import tell
from kakiwake.cli.terminal import progress_bar
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import reading_error

if TYPE_CHECKING:
    from kakiwake.check.checker import Checker
    from kakiwake.documents.prose import Markup

STANDARD_INPUT = "-"


def check(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help="Text, Markdown or .docx files, folders of them, or - for standard input.",
        ),
    ],
    output_format: Format = "text",
    sensitivity: Annotated[
        Sensitivity, typer.Option(help="Higher finds more mistakes and marks more correct words.")
    ] = "normal",
    device: Device = "auto",
    encoding: Encoding = None,
    stdin_name: Annotated[
        str,
        typer.Option(
            metavar="PATH", help="The file that standard input stands for, such as notes.md."
        ),
    ] = STANDARD_INPUT,
) -> None:
    """Find homophone mistakes. Exits 0 with no findings, 1 with findings, 2 on failure."""
    from kakiwake.check.ignores import Ignores

    inputs = _Inputs(encoding, stdin_name)
    inputs.read(paths)
    marks: list[Mark] = []
    if inputs.texts:
        checker = _load_checker(sensitivity, device)
        if checker.notice:
            tell(checker.notice)
        ignores = Ignores()
        if ignores.problem:
            tell(f"Nothing is being ignored: {ignores.problem}")
        for text in inputs.texts:
            findings = ignores.filter(_findings(checker, text), text.content, Path(text.name))
            found = list(locate(text.name, text.content, findings))
            marks += found
            if output_format == "text" and not write_output("".join(map(as_text, found))):
                raise typer.Exit(2 if inputs.failures else 1)
    if output_format == "json":
        write_output(as_json(marks))
    elif inputs.texts:
        failures = f"; {inputs.failures} could not be read" if inputs.failures else ""
        tell(f"{_count(len(marks), 'finding')} in {_count(len(inputs.texts), 'file')}{failures}.")
    raise typer.Exit(2 if inputs.failures else 1 if marks else 0)


@dataclass(frozen=True)
class _Text:
    name: str
    content: str
    markup: "Markup"


@dataclass
class _Inputs:
    """Everything is read first, so that a bad file is reported before the model loads."""

    encoding: str | None
    stdin_name: str
    texts: list[_Text] = field(default_factory=list)
    failures: int = 0

    def read(self, paths: list[str]) -> None:
        from kakiwake.documents.encodings import encoding_named

        if self.encoding:
            encoding_named(self.encoding)
        names: dict[str, str] = {}
        for path in paths:
            # Path.is_dir would raise for a path that cannot be reached.
            is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112
            for name in self._documents_in(path) if is_folder else [path]:
                names.setdefault(os.path.realpath(name), name)
        for name in names.values():
            try:
                self.texts.append(self._read(name))
            except KakiwakeError as error:
                self._fail(error)

    def _read(self, name: str) -> _Text:
        from kakiwake.documents.files import open_document, read_stream

        if name != STANDARD_INPUT:
            document = open_document(Path(name), self.encoding)
        elif sys.stdin is None:
            raise KakiwakeError("Cannot read standard input: it is closed.")
        else:
            name = self.stdin_name
            shown = "standard input" if name == STANDARD_INPUT else name
            document = read_stream(sys.stdin.buffer, shown, self.encoding)
        return _Text(name, document.text, document.markup)

    def _documents_in(self, folder: str) -> list[str]:
        from kakiwake.documents.files import SUFFIXES

        found = sorted(name for name in self._walk(folder) if name.lower().endswith(SUFFIXES))
        if not found:
            self._fail(KakiwakeError(f"Nothing to check in {folder}: no {', '.join(SUFFIXES)}."))
        return found

    def _walk(self, folder: str) -> Iterator[str]:
        def unreadable(error: OSError) -> None:
            self._fail(reading_error(Path(error.filename), error))

        for parent, folders, files in os.walk(folder, onerror=unreadable):
            folders[:] = [name for name in folders if not name.startswith(".")]
            # Word keeps a ~$ lock file beside each open document.
            yield from (str(Path(parent, f)) for f in files if not f.startswith((".", "~$")))

    def _fail(self, error: KakiwakeError) -> None:
        self.failures += 1
        tell(str(error))


def _load_checker(sensitivity: Sensitivity, device: Device) -> "Checker":
    from kakiwake.check.checker import Checker

    with progress_bar() as progress:
        progress(Message("Loading the model"), 0, 0)
        return Checker(sensitivity=sensitivity, device=device)


def _findings(checker: "Checker", text: _Text) -> list[Finding]:
    step = text.name
    with progress_bar() as progress:
        return checker.check(
            text.content, text.markup, lambda _, done, total: progress(step, done, total)
        )


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
