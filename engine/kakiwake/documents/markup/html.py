"""HTML's prose, through the standard library's tokenizer."""

import re
from html import unescape
from html.parser import HTMLParser
from itertools import pairwise
from typing import NamedTuple

from kakiwake.documents.markup.flow import Flow
from kakiwake.documents.markup.pieces import Code, Comment, Piece, preformatted, unclosed
from kakiwake.documents.markup.tags import BLOCKS, CODE, READINGS, attribute_prose, swallows_prose
from kakiwake.documents.passage import PLACEHOLDER

_IN_TEXT = re.compile(r"\n|&#?[0-9A-Za-z]{1,32};|[^\n&]+|&")
_OPENING = re.compile(r"<!--|<[/!?]?[A-Za-z]*")
_NEVER_SHOWN = ("script", "style")


class _Event(NamedTuple):
    start: int
    # "open", "close", "empty", "text", "comment" or "other".
    kind: str
    name: str = ""


class _Tokenizer(HTMLParser):
    """Lists where each token starts. The last event is where the tokenizer gave up."""

    def __init__(self, text: str, start: int, end: int) -> None:
        super().__init__()
        source = text[start:end]
        self._lines = [start, *(start + line.end() for line in re.finditer("\n", source))]
        self.events: list[_Event] = []
        # Some versions raise at an unknown marked section, where browsers see a comment.
        self.feed(source.replace("<![", "<!_"))
        self._note("other")

    def _note(self, kind: str, name: str = "") -> None:
        line, column = self.getpos()
        self.events.append(_Event(self._lines[line - 1] + column, kind, name))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._note("open", tag)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._note("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("close", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("comment")

    def handle_decl(self, decl: str) -> None:
        self._note("other")

    def handle_pi(self, data: str) -> None:
        self._note("other")


def scan_html(text: str, start: int, end: int) -> list[Piece]:
    return _Scanner(text).pieces(_Tokenizer(text, start, end).events, end)


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.flow = text, Flow(text)
        # The open element whose content is not prose, starting where that content does.
        self.hidden: _Event | None = None

    def pieces(self, events: list[_Event], end: int) -> list[Piece]:
        for event, following in pairwise(events):
            if self.hidden:
                self._within(self.hidden, event)
            if not self.hidden:
                self._take(event, following.start)
        rest = events[-1].start
        if self.hidden:
            self.flow.pieces.append(unclosed(self.hidden.start, end, f"<{self.hidden.name}>"))
        elif opening := _OPENING.match(self.text, rest, end):
            self.flow.pieces.append(unclosed(rest, end, opening[0]))
        else:
            self._text(rest, end)
        return self.flow.finished()

    def _within(self, hidden: _Event, event: _Event) -> None:
        name, start = hidden.name, hidden.start
        piece: Piece = Code(start, event.start)
        if name == "pre" and event.name == "code":
            self.hidden = hidden._replace(kind="code")
            return
        if event.kind == "close" and event.name == name:
            if name == "pre" and hidden.kind != "code":
                piece = preformatted(self.text, start, event.start)
        elif event.name in BLOCKS and name != "pre":
            piece = unclosed(start, event.start, f"<{name}>")
        elif name not in READINGS or event.name not in ("ruby", "rb", *READINGS):
            # A reading's end tag may be left out.
            return
        self.flow.pieces.append(piece)
        self.hidden = None

    def _take(self, event: _Event, end: int) -> None:
        flow, (start, kind, name) = self.flow, event
        if kind == "text":
            self._text(start, end)
        elif kind == "comment":
            flow.pieces.append(Comment(start, end))
        elif self.text.find("<", start + 1, end) >= 0 or swallows_prose(self.text[start:end]):
            # A half-typed tag runs on to the end of another, and a<b to the next c>d.
            flow.pieces.append(unclosed(start, end, f"<{name}"))
            flow.cut()
        else:
            flow.hide(start, end)
            for span in attribute_prose(self.text, start, end):
                flow.aside(*span)
            if name in BLOCKS or name in ("br", "pre"):
                flow.cut()
            if kind == "open" and name in (*CODE, *READINGS, *_NEVER_SHOWN, "pre"):
                flow.put(PLACEHOLDER if name in CODE else "")
                self.hidden = _Event(end, kind, name)

    def _text(self, start: int, end: int) -> None:
        for part in _IN_TEXT.finditer(self.text, start, end):
            if part[0] == "\n":
                self.flow.line_end(part.start(), settled=True)
            elif part[0].startswith("&") and (character := unescape(part[0])) != part[0]:
                self.flow.put(" " if character.isspace() else character)
            else:
                self.flow.keep(*part.span())
