"""Where the markup within a Markdown paragraph stands.

The parser's tokens have no positions, so its rules are wrapped to note the spans they consume.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from kakiwake.documents.differences import Edit
from kakiwake.documents.passage import PLACEHOLDER

_Rule = Callable[[StateInline, bool], bool]
# Given the state just after a rule has matched and the position where it began.
_Describe = Callable[[StateInline, int], Iterable[Edit]]

_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,100}\](?::[ \t]*)?")
_NON_PROSE_ELEMENT = re.compile(
    r"<(code|kbd|samp|rt|rp)(?:\s[^<>]{0,200})?>.{0,500}?</\1>", re.IGNORECASE | re.DOTALL
)
_LINE_BREAK = re.compile(r"(?<! ) *\n")
_LINE_BREAK_TAG = re.compile(r"<br\b", re.IGNORECASE)


def inline_markup(text: str, references: dict[str, dict[str, str]]) -> list[Edit]:
    """The edits that leave only the paragraph's prose, on one line."""
    edits = list(_line_breaks(text))
    env = {"edits": edits, "base": 0, "references": references}
    _PARSER.inline.tokenize(StateInline(text, _PARSER, env, []))
    return edits


def _line_breaks(text: str) -> Iterator[Edit]:
    for match in _LINE_BREAK.finditer(text):
        start, end = match.span()
        hard = end - start > 2
        # Japanese is wrapped anywhere, even within a word; English is wrapped at a space.
        english = (text[start - 1 : start] + text[end : end + 1]).isascii()
        yield Edit(start, end, " " if hard or english else "")


def _placeholder(state: StateInline, start: int) -> Iterator[Edit]:
    yield Edit(start, state.pos, PLACEHOLDER)


def _code(state: StateInline, start: int) -> Iterator[Edit]:
    if state.src[start : state.pos].strip("`"):
        yield from _placeholder(state, start)


def _escape(state: StateInline, start: int) -> Iterator[Edit]:
    escaped = state.src[start + 1]
    if escaped == "\n":
        yield Edit(start, start + 2, " ")
    elif escaped.isascii() and not escaped.isalnum():
        yield Edit(start, start + 1, "")


def _entity(state: StateInline, start: int) -> Iterator[Edit]:
    character = state.tokens[-1].content
    yield Edit(start, state.pos, " " if character.isspace() else character)


def _delimiters(state: StateInline, start: int) -> Iterator[Edit]:
    # Paired or not: CommonMark fails to pair the stars of これは**「強調」**です.
    if state.delimiters[-1].open or state.delimiters[-1].close:
        yield Edit(start, state.pos, "")


def _link(state: StateInline, start: int) -> Iterator[Edit]:
    bracket = state.src.index("[", start)
    yield Edit(start, bracket + 1, "")
    yield Edit(state.md.helpers.parseLinkLabel(state, bracket), state.pos, "")


def _tag(state: StateInline, start: int) -> Iterator[Edit]:
    yield Edit(start, state.pos, " " if _LINE_BREAK_TAG.match(state.src, start) else "")


def _element(state: StateInline, start: int) -> Iterator[Edit]:
    is_ruby = state.src[start + 1] in "rR"
    yield Edit(start, state.pos, "" if is_ruby else PLACEHOLDER)


def _matching(pattern: re.Pattern[str]) -> _Rule:
    def rule(state: StateInline, silent: bool) -> bool:
        if match := pattern.match(state.src, state.pos, state.posMax):
            state.pos = match.end()
        return bool(match)

    return rule


def _noting(rule: _Rule, describe: _Describe, inner_text_at: int = 0) -> _Rule:
    def noting_rule(state: StateInline, silent: bool) -> bool:
        if silent:
            return rule(state, True)
        start, base = state.pos, state.env["base"]
        if inner_text_at:
            state.env["base"] = base + start + inner_text_at
        matched = rule(state, False)
        state.env["base"] = base
        if matched:
            state.env["edits"] += [
                Edit(base + edit.start, base + edit.end, edit.replacement)
                for edit in describe(state, start)
            ]
        return matched

    return noting_rule


def _build_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    rules = parser.inline.ruler
    rules.at("escape", _noting(rules_inline.escape, _escape))
    rules.at("backticks", _noting(rules_inline.backtick, _code))
    rules.at("strikethrough", _noting(rules_inline.strikethrough.tokenize, _delimiters))
    rules.at("emphasis", _noting(rules_inline.emphasis.tokenize, _delimiters))
    rules.at("link", _noting(rules_inline.link, _link))
    # An image's description is parsed as a text of its own, which begins after "![".
    rules.at("image", _noting(rules_inline.image, _link, inner_text_at=2))
    rules.at("autolink", _noting(rules_inline.autolink, _placeholder))
    rules.at("html_inline", _noting(rules_inline.html_inline, _tag))
    rules.at("entity", _noting(rules_inline.entity, _entity))
    rules.before("link", "footnote", _noting(_matching(_FOOTNOTE_MARK), _tag))
    rules.before("html_inline", "element", _noting(_matching(_NON_PROSE_ELEMENT), _element))
    return parser


_PARSER = _build_parser()
