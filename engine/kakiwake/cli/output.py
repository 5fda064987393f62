"""Results and messages that hold a user's text, safe in whatever encoding the stream has."""

import codecs
import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from kakiwake.cli.language import in_language
from kakiwake.cli.terminal import printable
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message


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


def is_same_file(name: str | Path, output: Path) -> bool:
    """However each is spelt: macOS ignores case, and how が is composed."""
    return all(map(os.path.exists, (name, output))) and output.samefile(name)


def refuse_to_overwrite(names: Iterable[str | Path], output: Path) -> None:
    if any(is_same_file(name, output) for name in names):
        raise KakiwakeError(
            Message("{path} is being checked, so name another file to write.", path=output)
        )
