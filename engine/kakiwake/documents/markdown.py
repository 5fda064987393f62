"""Markdown's blocks of prose, located in the source."""

import re
from array import array
from collections.abc import Iterator

from markdown_it import MarkdownIt, rules_block
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from kakiwake.documents.markdown_inline import inline_markup
from kakiwake.documents.passage import LINE_END, NOT_IN_SOURCE, Passage

# A document may also open with a rule, so YAML must begin like a mapping.
_FRONT_MATTER = re.compile(
    r"""\ufeff? (?: ---[ \t]*\n (?=(?:\#.*\n|\n)*+[^\s:。、]+[ ]*:) (?:.*\n)*? (?:---|\.\.\.)
                  | \+\+\+[ \t]*\n (?:.*\n)*? \+\+\+ ) [ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
_LINK_DEFINITION = re.compile(r"^[ \t>]*\[([^\]\n^][^\]\n]{0,998})\]:", re.MULTILINE)


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A link's definition. A Japanese footnote, having no spaces, would pass for one."""
    footnote = state.src.startswith("[^", state.bMarks[start] + state.tShift[start])
    return not footnote and rules_block.reference(state, start, end, silent)


_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table")
_PARSER.block.ruler.at("reference", _reference)
_BLOCK_RULES = _PARSER.block.ruler.getRules("")


def markdown_passages(text: str) -> Iterator[Passage]:
    """Paragraphs, headings and table cells, each without its markup and on one line."""
    normalised = LINE_END.sub("\n", text)
    # Links may be defined after their use, and only the labels matter here.
    references = {
        normalizeReference(label): {"href": "", "title": ""}
        for label in _LINK_DEFINITION.findall(normalised)
    }
    line_starts = array("i", [0, *(end.end() for end in LINE_END.finditer(text))])
    done = 0
    for first_line, content in _inline_contents(normalised):
        lines = [line.lstrip(" \t") for line in content.split("\n")]
        offsets = array("i")
        # The parser gives line numbers only. Just markers and earlier cells precede the content.
        for number, line in enumerate(lines, first_line):
            start = text.index(line, max(done, line_starts[number]))
            done = start + len(line)
            offsets.extend(range(start, done))
            offsets.append(NOT_IN_SOURCE)
        offsets.pop()
        joined = "\n".join(lines)
        passage = Passage(joined, max(offsets[0], line_starts[first_line]), done, offsets, text)
        yield passage.edited(inline_markup(joined, references))


def _inline_contents(text: str) -> Iterator[tuple[int, str]]:
    in_cell = False
    for token in _block_tokens(text):
        if token.type == "inline" and token.map and token.content:
            # The table rule drops the backslash of an escaped bar.
            yield token.map[0], token.content.replace("|", "\\|") if in_cell else token.content
        in_cell = token.type in ("th_open", "td_open")


def _block_tokens(text: str) -> Iterator[Token]:
    """The parser's own loop, paused after each outermost block."""
    state = StateBlock(text, _PARSER, {}, [])
    if front_matter := _FRONT_MATTER.match(text):
        state.line = front_matter[0].count("\n") + 1
    while (line := state.skipEmptyLines(state.line)) < state.lineMax:
        state.line = line
        any(rule(state, line, state.lineMax, False) for rule in _BLOCK_RULES)
        yield from state.tokens
        state.tokens.clear()
