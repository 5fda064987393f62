"""How `kakiwake check` prints its findings."""

import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.cells import cell_len

from kakiwake.cli.language import in_language
from kakiwake.cli.output import as_shown, readable_json
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import system_cause

if TYPE_CHECKING:
    from kakiwake.reports.report import Located

# Characters shown on each side of the word: at two cells each, an excerpt fits 80 columns.
CONTEXT_LENGTH = 16


def as_text(mark: "Located") -> str:
    finding = mark.finding
    heading = (
        f"{mark.path}:{mark.line}:{mark.column}: {finding.word} -> "
        f"{', '.join(finding.suggestions)} ({in_language(mark.verdict)})"
    )
    if mark.place:
        heading += f" [{in_language(mark.place.name)}]"
    before, word, after = map(as_shown, _excerpt(mark))
    carets = " " * cell_len(before) + "^" * cell_len(word)
    return f"{as_shown(heading)}\n  {before}{word}{after}\n  {carets}\n"


def _excerpt(mark: "Located") -> tuple[str, str, str]:
    word, start = mark.finding.word, mark.column - 1
    before = mark.source[max(0, start - CONTEXT_LENGTH) : start]
    end = start + len(word)
    after = mark.source[end : end + CONTEXT_LENGTH]
    more_before, more_after = start > CONTEXT_LENGTH, len(mark.source) > end + CONTEXT_LENGTH
    return "..." * more_before + before, word, after + "..." * more_after


def as_json(marks: Iterable["Located"]) -> str:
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
            **({"place": str(mark.place.name)} if mark.place else {}),
        }
        for mark in marks
    ]
    if not rows:
        return "[]\n"
    return readable_json(lambda dumps: "[\n  " + ",\n  ".join(map(dumps, rows)) + "\n]\n")


def write_output(text: str | bytes) -> bool:
    """False once the reader has gone, as `head` does."""
    try:
        if isinstance(text, bytes):
            sys.stdout.buffer.write(text)
        print(text if isinstance(text, str) else "", end="", flush=True)
    except OSError as error:
        # Python would otherwise try again at exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            message = Message("Cannot write the findings: {cause}.", cause=system_cause(error))
            raise KakiwakeError(message) from error
        return False
    return True
