"""Re:VIEW's prose."""

import re
from collections.abc import Iterator

from kakiwake.documents.japanese import has_japanese
from kakiwake.documents.markup.flow import Flow
from kakiwake.documents.markup.pieces import Comment, Piece, unclosed
from kakiwake.documents.passage import PLACEHOLDER

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_COMMAND = re.compile(r"//(?P<name>[a-z]+)(?P<options>\[.*\])?(?P<opens>\{)?\s*$")
_OPTION = re.compile(r"\[((?:[^\]\\]|\\.)*+)\]")
# A heading, a column, an item or a term.
_MARKER = re.compile(r"(?P<alone>=+(?:\[[^\]]*\])?(?:\{[^}]*\})?|\s*:\s)|\s+(?:\*+|-|\d+\.)\s")
# Starter lets these nest, so an opening in braces is closed when its brace is met.
_INLINE = re.compile(
    r"@<(?P<name>\w+)>(?:(?P<fence>[$|])(?P<fenced>.{0,500}?)(?P=fence)|\{)|\\\}|[{}\t]"
)
_BRACED = re.compile(r"((?:[^}\\@]|\\.|@(?!<))*+)\}")
_CODE_BLOCK = re.compile(
    "(?:em)?list(?:num)?|source|cmd|terminal|program|output|texequation|graph|embed|raw|comment"
    "|(?:indep|numberless)?image"
)
_NO_CAPTION = ("raw", "embed", "comment", "label", "tsize")
_NOTHING = {"fn", "endnote", "hidx", "comment", "raw", "embed", "bib", "br", "balloon"}
_NOUNS = {
    *("code", "tt", "tti", "ttb", "m", "img", "imgref", "list", "table", "eq", "icon", "uchar"),
    *("chap", "chapref", "title", "hd", "sec", "secref", "sectitle", "column", "w", "wb", "file"),
}


def scan_review(text: str, start: int, end: int) -> list[Piece]:
    flow = Flow(text)
    lines = _LINE.finditer(text, start, end)
    in_table = False
    for line in lines:
        first, last = line.start(), line.start() + len(line[0].rstrip("\r\n"))
        if line[0].startswith("#@"):
            flow.pieces.append(Comment(first, last))
        elif command := _COMMAND.match(text, first, last):
            _captions(flow, command)
            if command["opens"] and _CODE_BLOCK.fullmatch(command["name"]):
                line = _skip_code(flow, line, lines)
            elif command["opens"]:
                in_table = command["name"].endswith("table")
        elif line[0].startswith("//}") or not line[0].strip():
            in_table = in_table and not line[0].strip()
            flow.cut()
        else:
            if marker := _MARKER.match(text, first, last):
                flow.cut()
                flow.hide(*marker.span())
            _inline(flow, marker.end() if marker else first, last)
            if in_table or (marker and marker["alone"]):
                flow.cut()
        if line[0].endswith("\n"):
            flow.line_end(line.end() - 1, settled=not in_table)
    return flow.finished()


def _captions(flow: Flow, command: re.Match[str]) -> None:
    flow.cut()
    flow.hide(*command.span())
    if command["options"] and command["name"] not in _NO_CAPTION:
        for option in _OPTION.finditer(flow.source, *command.span("options")):
            if has_japanese(option[1]):
                _inline(flow, *option.span(1))
                flow.cut()


def _skip_code(flow: Flow, opening: re.Match[str], lines: Iterator[re.Match[str]]) -> re.Match[str]:
    """Gives the block's last line."""
    line, broken = opening, False
    for line in lines:
        command = _COMMAND.match(line[0])
        # The closing line that comes next will be that block's.
        broken = broken or bool(command and command["opens"])
        if line[0].startswith("//}"):
            break
    if broken or not line[0].startswith("//}"):
        flow.pieces.append(unclosed(opening.start(), line.end(), re.split(r"[\[{]", opening[0])[0]))
    else:
        flow.hide(opening.start(), line.end())
    return line


def _inline(flow: Flow, start: int, end: int) -> None:
    # For each open brace, whether it is a command's.
    braces: list[bool] = []
    while token := _INLINE.search(flow.source, start, end):
        flow.keep(start, token.start())
        start = token.end()
        if token["fence"]:
            _command(flow, token["name"], *token.span("fenced"))
        elif token["name"] and (whole := _BRACED.match(flow.source, start, end)):
            _command(flow, token["name"], *whole.span(1))
            start = whole.end()
        elif token["name"]:
            braces.append(True)
        elif token[0] == "\t":
            flow.cut()
        elif token[0] != "}" or not (braces and braces.pop()):
            braces += [False] * (token[0] == "{")
            flow.keep(start - 1, start)
    flow.keep(start, end)


def _command(flow: Flow, name: str, start: int, end: int) -> None:
    flow.hide(start, end)
    comma = flow.source.find(",", start, end)
    if name in _NOUNS or (name == "href" and comma < 0):
        flow.put(PLACEHOLDER)
    elif name == "href":
        flow.keep(comma + 1, end)
    elif name in ("ruby", "kw") and comma >= 0:
        flow.keep(start, comma)
        if name == "kw":
            flow.aside(comma + 1, end)
    elif name not in _NOTHING:
        flow.keep(start, end)
