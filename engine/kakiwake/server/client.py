"""What the editor at the other end understands: its language, its columns and its abilities."""

from dataclasses import dataclass
from typing import Self

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]

from kakiwake.messages import in_japanese

# For each position encoding, a codec and the bytes in its unit. pygls's own conversion takes a
# Python call for each character, which is seconds in a manuscript that is one long line.
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class Client:
    japanese: bool = False
    encoding: str = "utf-16"
    shows_markdown: bool = False
    shows_progress: bool = False
    # Whether it refuses an edit that was made for an older text.
    checks_versions: bool = False

    @classmethod
    def of(cls, params: types.InitializeParams, encoding: str | None, japanese: bool) -> Self:
        """`japanese` holds unless the editor names its own language."""
        able = params.capabilities
        formats = get_capability(able, "text_document.hover.content_format") or ()
        return cls(
            params.locale.lower().startswith("ja") if params.locale else japanese,
            encoding or cls.encoding,
            types.MarkupKind.Markdown in formats,
            bool(get_capability(able, "window.work_done_progress")),
            bool(get_capability(able, "workspace.workspace_edit.document_changes")),
        )

    def say(self, said: str | BaseException) -> str:
        return in_japanese(said) if self.japanese else str(said)

    def range(self, number: int, line: str, start: int, end: int) -> types.Range:
        """That of line[start:end]."""
        codec, size = _UNITS[self.encoding]
        first, last = (len(line[:at].encode(codec, "surrogatepass")) // size for at in (start, end))
        return types.Range(types.Position(number, first), types.Position(number, last))

    def column(self, line: str, position: types.Position) -> int:
        """In code points. A position within a character stands for its start."""
        codec, size = _UNITS[self.encoding]
        before = line.encode(codec, "replace")[: position.character * size]
        return len(before.decode(codec, "ignore"))
