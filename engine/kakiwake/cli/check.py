"""`kakiwake check`: files, folders and standard input."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kakiwake.check.finding import Sensitivity
from kakiwake.cli.check_output import as_json, as_text, write_output
from kakiwake.cli.language import in_language
from kakiwake.cli.options import Device, Encoding, Exclude, Paths, SensitivityOption
from kakiwake.cli.output import is_same_file, refuse_to_overwrite, tell
from kakiwake.cli.terminal import progress_bar
from kakiwake.messages import Message
from kakiwake.storage import write_atomically

if TYPE_CHECKING:
    from kakiwake.check.checked_document import CheckedDocument
    from kakiwake.check.checker import Checker
    from kakiwake.documents.inputs import Input, Inputs
    from kakiwake.reports.report import Located, Report

ReportFormat = Literal["text", "json", "html", "csv", "sarif"]


def check(
    paths: Paths,
    output_format: Annotated[ReportFormat, typer.Option("--format", help="How to print.")] = "text",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the findings to this file."),
    ] = None,
    sensitivity: SensitivityOption = "normal",
    device: Device = "auto",
    encoding: Encoding = None,
    stdin_name: Annotated[
        str,
        typer.Option(
            metavar="PATH", help="The file that standard input stands for, such as notes.md."
        ),
    ] = "-",
    exclude: Exclude = None,
    fail_on: Annotated[
        Literal["likely", "any"],
        typer.Option(help="The findings that make it exit 1: likely errors alone, or any."),
    ] = "any",
) -> None:
    """Find homophone mistakes. Exits 0 with no findings, 1 with findings, 2 on failure."""
    from kakiwake.check.work import Works
    from kakiwake.documents.inputs import read_inputs
    from kakiwake.reports.report import Report

    # Everything is read first, so that a bad file is reported before the model loads.
    works = Works()
    inputs = read_inputs(paths, encoding, stdin_name, exclude or (), works.exclusions)
    if output:
        inputs.documents = _without_the_report(inputs, output)
    opened = [(source, works.open(source)) for source in inputs.documents]
    report = Report(notices=inputs.problems(), failed=bool(inputs.failures))
    for notice in report.notices:
        tell(notice)
    streams = output_format == "text" and not output
    for found in check_into(report, opened, sensitivity, device):
        if streams and not write_output("".join(map(as_text, found))):
            raise typer.Exit(2 if inputs.failures else 1)
    if output:
        write_atomically(output, _as_file(report, output_format))
    elif output_format == "json":
        write_output(as_json(report.findings))
    elif not streams:
        write_output(_as_file(report, output_format))
    if inputs.documents and output_format != "json":
        tell(_summary(len(report.findings), inputs))
        if len(report.notices) > len(inputs.failures):
            tell(Message("Some text was not checked: see the notices above."))
    failed = any(mark.finding.likely or fail_on == "any" for mark in report.findings)
    raise typer.Exit(2 if inputs.failures else 1 if failed else 0)


def check_into(
    report: "Report",
    opened: list[tuple["Input", "CheckedDocument"]],
    sensitivity: Sensitivity,
    device: Device,
) -> Iterator[list["Located"]]:
    """Checks each document, tells its notices and gives its findings."""
    from kakiwake.check.ignores import Ignores

    if not opened:
        return
    checker = _load_checker(sensitivity, device)
    if checker.notice:
        tell(checker.notice)
    ignores = Ignores()
    if ignores.problem:
        tell(Message("Nothing is being ignored: {cause}", cause=ignores.problem))
    for source, checked in opened:
        checked.check_with(checker.cache, checker.sensitivity)
        checked.ignore_with(ignores, Path(source.name))
        _finish(checked, source.name)
        findings, notices = len(report.findings), len(report.notices)
        report.add(source.name, source.document, checked)
        for notice in report.notices[notices:]:
            tell(notice)
        yield report.findings[findings:]


def _load_checker(sensitivity: Sensitivity, device: Device) -> "Checker":
    from kakiwake.check.checker import Checker

    with progress_bar() as progress:
        progress(Message("Loading the model"), 0, 0)
        return Checker(sensitivity=sensitivity, device=device)


def _finish(checked: "CheckedDocument", name: str) -> None:
    with progress_bar() as progress:
        checked.finish(lambda _, done, total: progress(name, done, total))


def _without_the_report(inputs: "Inputs", output: Path) -> list["Input"]:
    """An earlier report is replaced and not checked. A manuscript is never overwritten."""
    from kakiwake.reports.html import is_report

    kept = [s for s in inputs.documents if not (is_report(s.text) and is_same_file(s.name, output))]
    refuse_to_overwrite([*(source.name for source in kept), *inputs.unread], output)
    return kept


def _as_file(report: "Report", output_format: ReportFormat) -> bytes:
    from kakiwake.reports.csv import as_csv
    from kakiwake.reports.html import as_html
    from kakiwake.reports.sarif import as_sarif

    if output_format == "text":
        return "".join(map(as_text, report.findings)).encode()
    if output_format == "json":
        return as_json(report.findings).encode()
    return {"html": as_html, "csv": as_csv, "sarif": as_sarif}[output_format](report, in_language)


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
