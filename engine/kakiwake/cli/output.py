"""Results and messages that hold a user's text, safe in whatever encoding the stream has."""

import codecs
import json
import sys
from collections.abc import Callable
from functools import partial

from kakiwake.cli.language import in_language
from kakiwake.cli.terminal import printable


def tell(message: str | Exception) -> None:
    """One line on standard error."""
    print(printable(in_language(message)), file=sys.stderr)


def show(message: str) -> None:
    """One line on standard output."""
    print(printable(in_language(message)))


def as_shown(line: str) -> str:
    """The line as standard output will show it. A pipe on Japanese Windows is cp932."""
    encoding = output_encoding()
    return printable(line).encode(encoding, "backslashreplace").decode(encoding)


def readable_json(lay_out: Callable[[Callable[..., str]], str]) -> str:
    """Calls `lay_out` with a `json.dumps` that leaves Japanese unescaped, where that is safe."""
    text = lay_out(partial(json.dumps, ensure_ascii=False))
    # Escapes read the same in every encoding, and cover the control characters JSON leaves bare.
    if output_encoding() == "utf-8" and all(printable(line) == line for line in text.split("\n")):
        return text
    return lay_out(json.dumps)


def output_encoding() -> str:
    return codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name
