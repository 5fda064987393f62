"""How `kakiwake check` prints its findings."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len

from kakiwake.check.finding import Finding
from kakiwake.cli.language import in_language
from kakiwake.cli.output import as_shown, readable_json
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import system_cause

if TYPE_CHECKING:
    from kakiwake.documents.document import Place
    from kakiwake.documents.inputs import Input
    from kakiwake.documents.prose import Unchecked

# Characters shown on each side of the word: at two cells each, an excerpt fits 80 columns.
CONTEXT_LENGTH = 16


class LocatedFinding(NamedTuple):
    """A finding with its place, counted in code points from 1, and the text around it."""

    path: str
    line: int
    column: int
    before: str
    after: str
    finding: Finding
    place: "Place | None" = None


def locate(source: "Input", findings: Iterable[Finding]) -> Iterator[LocatedFinding]:
    text = source.text
    line, line_start, done = 1, 0, 0
    for finding in sorted(findings, key=lambda finding: finding.start):
        line += text.count("\n", done, finding.start)
        line_start = text.rfind("\n", done, finding.start) + 1 or line_start
        done = finding.start
        start = max(line_start, finding.start - CONTEXT_LENGTH)
        before = ("..." if start > line_start else "") + text[start : finding.start]
        after = text[finding.end : finding.end + CONTEXT_LENGTH + 1].partition("\n")[0]
        if len(after) > CONTEXT_LENGTH:
            after = after[:CONTEXT_LENGTH] + "..."
        column = finding.start - line_start + 1
        place = source.document.place(line, column)
        yield LocatedFinding(source.name, line, column, before, after, finding, place)


def as_notices(source: "Input", unchecked: Iterable["Unchecked"]) -> Iterator[Message]:
    """What may be prose in a document and was not checked, with its place."""
    for cause in source.document.unread:
        yield Message("{place}: {cause}", place=source.name, cause=cause)
    line, done = 1, 0
    for start, end, cause in sorted(unchecked):
        line, done = line + source.text.count("\n", done, start), start
        place = f"{source.name}:{line}" if start < end else source.name
        yield Message("{place}: {cause}", place=place, cause=cause)


def as_text(mark: LocatedFinding) -> str:
    finding = mark.finding
    verdict = in_language(Message("likely error") if finding.likely else Message("worth a look"))
    heading = (
        f"{mark.path}:{mark.line}:{mark.column}: {finding.word} -> "
        f"{', '.join(finding.suggestions)} ({verdict}, {finding.confidence:.0%})"
    )
    if mark.place:
        heading += f" [{in_language(mark.place.name)}]"
    before, word, after = map(as_shown, (mark.before, finding.word, mark.after))
    carets = " " * cell_len(before) + "^" * cell_len(word)
    return f"{as_shown(heading)}\n  {before}{word}{after}\n  {carets}\n"


def as_json(marks: Iterable[LocatedFinding]) -> str:
    rows = [
        {
            "path": mark.path,
            "line": mark.line,
            "column": mark.column,
            "end_column": mark.column + mark.finding.end - mark.finding.start,
            "kind": mark.finding.kind,
            "word": mark.finding.word,
            "suggestions": mark.finding.suggestions,
            "confidence": round(mark.finding.confidence, 4),
            "likely": mark.finding.likely,
            **({"page": mark.place.page} if mark.place and mark.place.page else {}),
        }
        for mark in marks
    ]
    if not rows:
        return "[]\n"
    return readable_json(lambda dumps: "[\n  " + ",\n  ".join(map(dumps, rows)) + "\n]\n")


def write_output(text: str) -> bool:
    """False once the reader has gone, as `head` does."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Python would otherwise try again at exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            message = Message("Cannot write the findings: {cause}.", cause=system_cause(error))
            raise KakiwakeError(message) from error
        return False
    return True
