"""Markdown's blocks of prose, located in the source."""

from array import array
from collections.abc import Iterator

from markdown_it.token import Token

from kakiwake.documents.markup.front_matter import FRONT_MATTER, scan_front_matter
from kakiwake.documents.markup.markdown_blocks import blocks
from kakiwake.documents.markup.markdown_inline import scan_inline
from kakiwake.documents.markup.pieces import Code, Piece, Restart, preformatted, unclosed
from kakiwake.documents.passage import LINE_END, NOT_IN_SOURCE, Passage


def scan_markdown(text: str, start: int, end: int) -> Iterator[Piece]:
    settled = start
    if not start and (front_matter := FRONT_MATTER.match(text, 0, end)):
        # Until it is closed, its lines are Markdown that one more line may turn into data.
        settled = front_matter.end()
        if front_matter["closed"]:
            yield from scan_front_matter(text, settled)
            start = settled
    lines = [start, *(line_end.end() for line_end in LINE_END.finditer(text, start, end)), end]
    for line, tokens in blocks(text[start:end].replace("\r\n", "\n")):
        if lines[line] > settled:
            yield Restart(lines[line])
        yield from _pieces(text, tokens, lines)


def _pieces(text: str, tokens: list[Token], lines: list[int]) -> Iterator[Piece]:
    done, in_cell = 0, False
    for token in tokens:
        if token.map:
            start, end = lines[token.map[0]], lines[token.map[1]]
            if token.type == "inline" and token.content:
                # The table rule drops the backslash of an escaped bar.
                content = token.content.replace("|", "\\|") if in_cell else token.content
                raw = _located(text, content, lines, token.map[0], done)
                done = raw.end
                yield Code(raw.start, raw.end)
                yield from scan_inline(raw)
            elif token.type == "unclosed":
                yield unclosed(start, end, token.content)
            elif token.type == "code_block" or token.info.startswith("{"):
                yield preformatted(text, start, end)
            elif token.type in ("fence", "definition"):
                yield Code(start, end)
        in_cell = token.type in ("th_open", "td_open")


def _located(text: str, content: str, starts: list[int], first_line: int, done: int) -> Passage:
    lines = [line.lstrip(" \t") for line in content.split("\n")]
    offsets = array("i")
    # The parser gives line numbers only. Just markers and earlier cells precede the content.
    for number, line in enumerate(lines, first_line):
        start = text.index(line, max(done, starts[number]))
        done = start + len(line)
        offsets.extend(range(start, done))
        offsets.append(NOT_IN_SOURCE)
    offsets.pop()
    return Passage("\n".join(lines), max(offsets[0], starts[first_line]), done, offsets, text)
