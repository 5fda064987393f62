"""What every command needs to write to a terminal."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as rich_progress
from rich.console import Console

from kakiwake.cli.language import in_language
from kakiwake.progress import Progress

# Escape sequences and direction overrides in a user's text could repaint the terminal.
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def allow_japanese_output() -> None:
    """Write UTF-8 where the stream has no Japanese: the C locale, or a pipe on English Windows."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if "あ".encode(stream.encoding, "ignore") else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def printable(text: str) -> str:
    """One harmless character for each control character, so that columns still line up."""
    return _CONTROL.sub(lambda match: " " if match[0] == "\t" else "\ufffd", text)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error. A pipe or a log gets nothing."""
    console = Console(stderr=True)
    with rich_progress.Progress(
        rich_progress.TextColumn("{task.description}", markup=False),
        rich_progress.BarColumn(),
        rich_progress.TaskProgressColumn(),
        rich_progress.TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=None)

        def report(stage: str, done: int, total: int) -> None:
            shown = printable(in_language(stage))
            bar.update(task, description=shown, completed=done, total=total or None)

        yield report
