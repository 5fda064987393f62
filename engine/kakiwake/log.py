"""A small log of failures, which a bug report can carry.

It holds nothing of the user's. An exception's message can quote the text, a file's name can give
away its subject, and the program's own path names the user, so all three are left out: an entry
has only the kinds of exception, the system's error numbers, and modules with their lines of code.
"""

import contextlib
import linecache
import logging
import platform
import threading
import time
import traceback
from collections.abc import Iterator
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import LiteralString

from kakiwake.folders import data_folder

_MOST_BYTES = 200_000
_INNERMOST_FRAMES = 50
_writing = threading.Lock()


def log_path() -> Path:
    """There is no file until something has failed. One older file ends in ".1"."""
    return data_folder() / "failures.log"


def log_failure(doing: LiteralString, error: BaseException) -> None:
    """`doing` is fixed words, such as "checking". A log that cannot be written is given up."""
    heading = (
        f"{time.strftime('%Y-%m-%d %H:%M:%S')} Failed while {doing}. "
        f"Kakiwake {version('kakiwake')}, Python {platform.python_version()}, "
        f"{platform.system()} {platform.release()} {platform.machine()}"
    )
    entry = logging.makeLogRecord({"msg": "\n".join([heading, *_trace(error, set()), ""])})
    with _writing, contextlib.suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        # Opened for each entry: Windows cannot rotate a file that another process keeps open.
        handler = RotatingFileHandler(log_path(), "a", _MOST_BYTES, 1, "utf-8")
        with contextlib.closing(handler):
            handler.emit(entry)


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    """What led to the error comes first, as in Python's own tracebacks."""
    seen.add(id(error))
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for earlier in (error.__cause__ or error.__context__, *members):
        if earlier is not None and id(earlier) not in seen:
            yield from _trace(earlier, seen)
            yield "which led to:"
    for frame, line in list(traceback.walk_tb(error.__traceback__))[-_INNERMOST_FRAMES:]:
        yield f"  {frame.f_globals.get('__name__')}, line {line}, in {frame.f_code.co_qualname}"
        if code := linecache.getline(frame.f_code.co_filename, line or 0).strip():
            yield f"    {code}"
    numbers = [
        f" {name}={number}"
        for name in ("errno", "winerror", "sqlite_errorcode")
        if isinstance(number := getattr(error, name, None), int)
    ]
    yield f"{type(error).__module__}.{type(error).__qualname__}{''.join(numbers)}"
