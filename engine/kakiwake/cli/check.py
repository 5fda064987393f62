"""`kakiwake check`: files, folders and standard input."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kakiwake.check.finding import Finding, Sensitivity
from kakiwake.cli.check_output import (
    LocatedFinding,
    as_json,
    as_notices,
    as_text,
    locate,
    write_output,
)
from kakiwake.cli.options import Device, Encoding, Format
from kakiwake.cli.output import tell
from kakiwake.cli.terminal import progress_bar
from kakiwake.messages import Message

if TYPE_CHECKING:
    from kakiwake.check.checked_document import CheckedDocument
    from kakiwake.check.checker import Checker
    from kakiwake.check.ignores import Ignores
    from kakiwake.documents.inputs import Input, Inputs
    from kakiwake.documents.prose import Unchecked


def check(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help="Documents, folders of them, or - for standard input.",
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
    ] = "-",
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="GLOB", help="Leave out files, as in .gitignore. May be repeated."),
    ] = None,
    fail_on: Annotated[
        Literal["likely", "any"],
        typer.Option(help="The findings that make it exit 1: likely errors alone, or any."),
    ] = "any",
) -> None:
    """Find homophone mistakes. Exits 0 with no findings, 1 with findings, 2 on failure."""
    from kakiwake.check.ignores import Ignores
    from kakiwake.check.work import Works
    from kakiwake.documents.inputs import read_inputs

    # Everything is read first, so that a bad file is reported before the model loads.
    works = Works()
    inputs = read_inputs(paths, encoding, stdin_name, exclude or (), works.exclusions)
    opened = [(source, works.open(source)) for source in inputs.documents]
    for failure in inputs.failures:
        tell(failure)
    for notice in inputs.notices:
        tell(notice)
    marks: list[LocatedFinding] = []
    notices = len(inputs.notices)
    if inputs.documents:
        checker = _load_checker(sensitivity, device)
        if checker.notice:
            tell(checker.notice)
        ignores = Ignores()
        if ignores.problem:
            tell(Message("Nothing is being ignored: {cause}", cause=ignores.problem))
        for document, checked in opened:
            findings, unchecked = _check(checker, document, checked, ignores)
            for notice in as_notices(document, unchecked):
                notices += 1
                tell(notice)
            found = list(locate(document, findings))
            marks += found
            if output_format == "text" and not write_output("".join(map(as_text, found))):
                raise typer.Exit(2 if inputs.failures else 1)
    if output_format == "json":
        write_output(as_json(marks))
    elif inputs.documents:
        tell(_summary(len(marks), inputs))
        if notices:
            tell(Message("Some text was not checked: see the notices above."))
    failed = any(mark.finding.likely or fail_on == "any" for mark in marks)
    raise typer.Exit(2 if inputs.failures else 1 if failed else 0)


def _load_checker(sensitivity: Sensitivity, device: Device) -> "Checker":
    from kakiwake.check.checker import Checker

    with progress_bar() as progress:
        progress(Message("Loading the model"), 0, 0)
        return Checker(sensitivity=sensitivity, device=device)


def _check(
    checker: "Checker", document: "Input", checked: "CheckedDocument", ignores: "Ignores"
) -> tuple[list[Finding], list["Unchecked"]]:
    checked.check_with(checker.cache, checker.sensitivity)
    checked.ignore_with(ignores, Path(document.name))
    with progress_bar() as progress:
        findings = checked.finish(lambda _, done, total: progress(document.name, done, total))
    return findings, checked.unchecked() or []


def _summary(count: int, inputs: "Inputs") -> Message:
    read = len(inputs.documents)
    findings = Message("1 finding") if count == 1 else Message("{count} findings", count=count)
    files = Message("1 file") if read == 1 else Message("{count} files", count=read)
    if inputs.failures:
        return Message(
            "{findings} in {files}; {count} could not be read.",
            findings=findings,
            files=files,
            count=len(inputs.failures),
        )
    return Message("{findings} in {files}.", findings=findings, files=files)
