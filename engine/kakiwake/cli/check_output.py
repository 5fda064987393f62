"""How `kakiwake check` prints its findings."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len

from kakiwake.check.finding import Finding
from kakiwake.cli.language import in_language
from kakiwake.cli.output import as_shown, readable_json
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import system_cause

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


def locate(path: str, text: str, findings: Iterable[Finding]) -> Iterator[LocatedFinding]:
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
        yield LocatedFinding(path, line, finding.start - line_start + 1, before, after, finding)


def as_text(mark: LocatedFinding) -> str:
    finding = mark.finding
    verdict = in_language(Message("likely error") if finding.likely else Message("worth a look"))
    heading = (
        f"{mark.path}:{mark.line}:{mark.column}: {finding.word} -> "
        f"{', '.join(finding.suggestions)} ({verdict}, {finding.confidence:.0%})"
    )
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
            "word": mark.finding.word,
            "suggestions": mark.finding.suggestions,
            "confidence": round(mark.finding.confidence, 4),
            "likely": mark.finding.likely,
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
