"""Typst's prose: its markup, and the content and strings within its code."""

import re
from dataclasses import dataclass

from kakiwake.documents.japanese import HIRAGANA, LETTERS, has_japanese
from kakiwake.documents.markup.flow import Flow
from kakiwake.documents.markup.pieces import Comment, Include, Piece, unclosed
from kakiwake.documents.passage import PLACEHOLDER

_NAME = r"[A-Za-z_][-A-Za-z0-9_]*+"
_EITHER = rf"""(?P<line_end> \n ) | (?P<comment> //[^\n]* ) | (?P<block_comment> /\* )
    | (?P<fence> ```+ ) | (?P<raw> `[^`\n]*` )
    # Maths holds no bare hiragana, so a stray dollar cannot turn the prose after it into maths.
    | (?P<maths> \$ (?:[^$\\"\n。．{HIRAGANA}] | \\\S? | "[^"\n]*" | \n(?![ \t\r]*\n))++ \$ )"""
_MARKUP = re.compile(
    rf"""{_EITHER}
    | (?P<marker> (?<![^\n]) [ \t]*+ (?:=+|[-+/]|\d+\.) [ ] )
    | (?P<text> (?: https?://[!-Z^-~]* | [^\n/`$\\\#@<\[\]*_~] )++ )
    | \#include [ ]+ "(?P<include>[^"\n]+)"
    | (?P<statement> \#(?:let|set|show|import|if|for|while|context)\b )
    | \#(?P<call> {_NAME}(?:\.{_NAME})* | (?=[({{]) )
    | (?P<reference> @[-:.A-Za-z0-9_]*[A-Za-z0-9_] ) | (?P<unseen> <[-:.\w]+> | [*_~$] )
    | \\(?P<escaped>\S) | (?P<sign> . )""",
    re.VERBOSE,
)
_CODE = re.compile(
    rf"""{_EITHER}
    | "(?P<string> (?:[^"\\\n]|\\.)*+ )"
    | (?P<prose> [{LETTERS}]+ )
    | (?P<unseen> (?:font|lang|supplement)[ ]*:[ ]*(?:"[^"\n]*"|\([^()\n]*\)) | {_NAME} )
    | (?P<sign> . )""",
    re.VERBOSE,
)
_BLANK_LINE = re.compile(r"[ \t\r]*(?:\n|\Z)")
_COMMENT_EDGE = re.compile(r"/\*|\*/")
_READING = re.compile(r'\[[ぁ-ゖァ-ヾ|]+\]|"[ぁ-ゖァ-ヾ|]+"')
_FILE = re.compile(r".*\.[A-Za-z0-9]{2,4}")
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
# Functions whose content in parentheses belongs to the sentence. In brackets, any other's does.
_INLINE = {
    *("strong", "emph", "text", "underline", "overline", "highlight", "strike", "smallcaps"),
    *("link", "box", "sub", "super", "ruby", "kenten"),
}
_ASIDES = {"footnote", "todo"}
_UNSEEN = {"cite", "h", "v", "label", "index", "metadata", "linebreak"}
_BLOCKS = {
    *("figure", "table", "grid", "heading", "align", "block", "par", "list", "enum", "terms"),
    *("pagebreak", "parbreak", "outline", "bibliography", "image", "rect", "pad", "columns"),
}


@dataclass
class _Call:
    name: str
    # Whether any of its arguments has become part of the sentence.
    shown: bool = False


@dataclass
class _Frame:
    """An open bracket. Within "]" is markup; within the others, and a statement's "\\n", code."""

    closer: str
    call: _Call | None = None
    aside: bool = False
    # Whether closing it may be followed by more of the call's arguments.
    outermost: bool = False


def scan_typst(text: str, start: int, end: int) -> list[Piece]:
    return _Scanner(text, start, end).pieces()


class _Scanner:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.at, self.end = text, start, end
        self.flow = Flow(text)
        self.frames: list[_Frame] = []
        self.in_heading = False

    def pieces(self) -> list[Piece]:
        while token := (_CODE if self._in_code() else _MARKUP).match(self.text, self.at, self.end):
            self.at = token.end()
            self._take(token)
        return self.flow.finished()

    def _in_code(self) -> bool:
        return bool(self.frames) and self.frames[-1].closer != "]"

    def _take(self, token: re.Match[str]) -> None:
        flow, start = self.flow, token.start()
        match token.lastgroup:
            case "text":
                flow.keep(start, self.at)
            case "escaped":
                flow.keep(start + 1, self.at)
            case "line_end":
                self._line_end(start)
            case "comment":
                flow.pieces.append(Comment(start, self.at))
            case "block_comment":
                self._block_comment(token)
            case "fence":
                self._fence(token)
            case "raw" | "reference" | "maths":
                (flow.hide_but_japanese if token["maths"] else flow.hide)(start, self.at)
                flow.put("" if self._in_code() else PLACEHOLDER)
            case "unseen":
                flow.hide(start, self.at)
            case "marker":
                flow.cut()
                self.in_heading = "=" in token[0]
            case "include":
                flow.cut()
                flow.pieces.append(Include(start, self.at, token["include"]))
            case "statement":
                flow.cut()
                self.frames.append(_Frame("\n"))
            case "call":
                self._call(token["call"])
            case "string":
                self._string(token)
            case "prose":
                # Code has no bare Japanese: a bracket was left open.
                while self._in_code():
                    self.frames.pop()
                self.at = start
            case _:
                self._sign(token[0], start)

    def _line_end(self, offset: int) -> None:
        if self.frames and self.frames[-1].closer == "\n":
            self.frames.pop()
        if not self._in_code():
            if self.in_heading or _BLANK_LINE.match(self.text, self.at, self.end):
                self.flow.cut()
            self.in_heading = False
            self.flow.line_end(offset, settled=not self.frames)

    def _block_comment(self, token: re.Match[str]) -> None:
        depth = 1
        for edge in _COMMENT_EDGE.finditer(self.text, self.at, self.end):
            if not (depth := depth + (1 if edge[0] == "/*" else -1)):
                self.at = edge.end()
                self.flow.pieces.append(Comment(token.start(), self.at))
                return
        self._unclosed(token)

    def _fence(self, token: re.Match[str]) -> None:
        if (found := self.text.find(token[0], self.at, self.end)) < 0:
            self._unclosed(token)
            return
        self.at = found + len(token[0])
        # A fence that names a language was meant to open the next block.
        if self.text[self.at : self.at + 1].encode().isalpha():
            self.flow.pieces.append(unclosed(token.start(), self.at, token[0]))
        self.flow.hide(token.start(), self.at)
        self.flow.cut()

    def _unclosed(self, token: re.Match[str]) -> None:
        self.flow.pieces.append(unclosed(token.start(), self.end, token[0]))
        self.at = self.end

    def _call(self, name: str) -> None:
        if name in _BLOCKS:
            self.flow.cut()
        self._next_argument(_Call(name), "([" if name else "({")

    def _next_argument(self, call: _Call, openers: str) -> None:
        following = self.text[self.at : self.at + 1]
        while following == "[" and (reading := self._reading(call, self.at)):
            self.at = reading.end()
            following = self.text[self.at : self.at + 1]
        if following and following in openers:
            self.at += 1
            apart = call.shown or call.name in _ASIDES or call.name in _BLOCKS
            self._open(_Frame(_CLOSERS[following], call, following == "[" and apart, True))
        elif not call.shown and call.name not in (*_ASIDES, *_UNSEEN, *_BLOCKS):
            self.flow.put(PLACEHOLDER)

    def _reading(self, call: _Call | None, start: int) -> re.Match[str] | None:
        """Packages differ on whether ruby's reading comes first."""
        is_ruby = call is not None and call.name == "ruby"
        return _READING.match(self.text, start, self.end) if is_ruby else None

    def _open(self, frame: _Frame) -> None:
        self.frames.append(frame)
        if frame.aside:
            self.flow.open_aside()
        elif frame.closer == "]" and frame.call:
            frame.call.shown = True

    def _sign(self, sign: str, start: int) -> None:
        if self.frames and sign == self.frames[-1].closer:
            frame = self.frames.pop()
            if frame.aside:
                self.flow.close_aside()
            if frame.outermost and frame.call:
                self._next_argument(frame.call, "[")
        elif self._in_code():
            if reading := self._reading(call := self.frames[-1].call, start):
                self.at = reading.end()
            elif sign == "[":
                self._open(_Frame("]", call, aside=not _is_inline(call)))
            elif sign in _CLOSERS:
                self._open(_Frame(_CLOSERS[sign]))
            elif sign == "]" and self.frames[-1].closer == "\n":
                self.frames.pop()
                self.at = start
        elif sign == "\\":
            self.flow.cut()
        elif sign == "[" and self.frames:
            self._open(_Frame("]"))
        else:
            self.flow.keep(start, self.at)

    def _string(self, token: re.Match[str]) -> None:
        self.flow.hide(*token.span())
        value, call = token["string"], self.frames[-1].call
        if not has_japanese(value) or _FILE.fullmatch(value) or self._reading(call, token.start()):
            return
        if call and call.name in ("raw", "link", "label", "cite"):
            return
        if call and _is_inline(call):
            call.shown = True
            self.flow.keep(*token.span("string"))
        else:
            self.flow.aside(*token.span("string"))


def _is_inline(call: _Call | None) -> bool:
    return call is not None and call.name in _INLINE and not call.shown
