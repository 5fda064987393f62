"""Where the markup within a Markdown paragraph stands.

The parser's tokens have no positions, so its rules are wrapped to note the spans they consume.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from kakiwake.documents.differences import Edit
from kakiwake.documents.japanese import HIRAGANA, LETTERS
from kakiwake.documents.markup.flow import joint
from kakiwake.documents.markup.pieces import Comment, Piece, preformatted
from kakiwake.documents.markup.tags import BLOCKS, CODE, READINGS, attribute_prose
from kakiwake.documents.passage import PLACEHOLDER, Passage

_Rule = Callable[[StateInline, bool], bool]
# Given the state just after a rule has matched and the position where it began.
_Describe = Callable[[StateInline, int], Iterable[Edit]]

# Stands, for a moment, where an element ends one passage and begins the next.
_CUT = "\n"
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,100}\](?::[ \t]*)?")
# A link by reference, known by its shape, since its definition may be anywhere.
_LABEL = rf"(?<!\])\]\[[^\[\]{HIRAGANA}]{{0,60}}\](?!\()"
_REFERENCE = re.compile(rf"!?\[(?=[^\[\]]{{1,200}}{_LABEL})|{_LABEL}")
_MATHS = re.compile(rf"(\$\$?)[^${LETTERS}]{{1,2000}}\1")
# None of these holds another of its kind, so one that is unclosed costs linear time.
_COMMENT = re.compile(
    r"""<!-- (?:(?!<!--).)*? --> | \{/\* (?:(?!\{/\*).)*? \*/\s*\}
      | \{%[ ]*comment (?:(?!\{%[ ]*comment).)*? endcomment[ ]*%\}""",
    re.VERBOSE | re.DOTALL,
)
_NON_PROSE_ELEMENT = re.compile(
    rf"""<(?P<name>{"|".join((*CODE, *READINGS))}|script|style|pre)(?:\s[^<>]*)?>
         (?:(?!<(?P=name)\b).)*? (?:</(?P=name)>|(?=</ruby>))
      | \{{(?:%|\{{<)[ ]*highlight (?:(?!highlight\b).)*+ highlight[ ]*(?:%|>\}})\}}""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
# HTML's, with the braces of MDX, and the tags of Hugo and Jekyll.
_TAG = re.compile(
    rf"""</?(?P<name>[A-Za-z][-.:A-Za-z0-9]*+)(?=[\s/>])
         (?:[^<>"'{{{LETTERS}]|"[^"<]*+"|'[^'<]*+'|\{{[^<{{}}]*+\}}|\{{\{{[^<{{}}]*+\}}\}})*+>
      | \{{(?:%|\{{[<%]) (?:[^{{}}"{LETTERS}]|"[^"{{]*+")*+ \}}\}}?""",
    re.VERBOSE,
)
_LINE_BREAK = re.compile(r"(?<! ) *\n")


def scan_inline(raw: Passage) -> Iterator[Piece]:
    """The prose and the comments of a paragraph, a heading or a cell."""
    edits = list(_line_breaks(raw.text))
    _PARSER.inline.tokenize(StateInline(raw.text, _PARSER, {"edits": edits, "base": 0}, []))
    for start, end, _ in edits:
        if _COMMENT.match(raw.text, start, end):
            yield Comment(raw.offsets[start], raw.offsets[end - 1] + 1)
        elif _TAG.fullmatch(raw.text, start, end):
            for span in attribute_prose(raw.text, start, end):
                value = raw.part(*span)
                yield value.edited(_line_breaks(value.text))
        elif raw.text.startswith("<pre", start):
            first = raw.offsets[raw.text.index(">", start)] + 1
            yield preformatted(raw.source, first, raw.offsets[end - 1])
    passage = raw.edited(edits)
    if _CUT not in passage.text:
        yield passage
    else:
        yield from (passage.part(*part.span()) for part in re.finditer(".+", passage.text))


def _line_breaks(text: str) -> Iterator[Edit]:
    for match in _LINE_BREAK.finditer(text):
        start, end = match.span()
        hard = end - start > 2
        yield Edit(start, end, " " if hard else joint(text[start - 1 : start], text[end : end + 1]))


def _nothing(state: StateInline, start: int) -> Iterator[Edit]:
    yield Edit(start, state.pos, "")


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
    tag = _TAG.match(state.src, start)
    name = ((tag and tag["name"]) or "").lower()
    yield Edit(start, state.pos, _CUT if name in BLOCKS else " " if name == "br" else "")


def _element(state: StateInline, start: int) -> Iterator[Edit]:
    is_ruby = state.src[start + 1] in "rR"
    yield Edit(start, state.pos, "" if is_ruby else PLACEHOLDER)


def _reference(state: StateInline, silent: bool) -> bool:
    # Silently, the parser is seeking the bracket that ends a link's text.
    return not silent and _matching(_REFERENCE)(state, silent)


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
    rules.at("html_inline", _noting(_matching(_TAG), _tag))
    rules.at("entity", _noting(rules_inline.entity, _entity))
    rules.before("link", "footnote", _noting(_matching(_FOOTNOTE_MARK), _nothing))
    rules.after("image", "reference", _noting(_reference, _nothing))
    rules.before("html_inline", "comment", _noting(_matching(_COMMENT), _nothing))
    rules.before("html_inline", "element", _noting(_matching(_NON_PROSE_ELEMENT), _element))
    rules.before("html_inline", "maths", _noting(_matching(_MATHS), _placeholder))
    return parser


_PARSER = _build_parser()
