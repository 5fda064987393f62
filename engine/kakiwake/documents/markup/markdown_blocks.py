"""markdown-it's block parser, with rules for what sites and editors have added to CommonMark."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from kakiwake.documents.japanese import has_japanese

# Lines that stand alone, and whose block is the lines indented below them.
_OPENER = re.compile(
    r"""(?: (?:!!!|\?\?\?\+?)[ ]+[a-z][-\w ]*+ | ===\+?[ ]+(?=") | :{3,}[-a-zA-Z{} ]*+ )
        ["\[]? (?P<title>.*?) ["\]]? $
      | (?P<tags> (?:</?[A-Za-z][^<>]*>[ \t]*)++ $ | <[A-Z][^<>]*>.* )""",
    re.VERBOSE,
)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|ruby|r[btp]|code|kbd|sup|sub|mark)\b")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,100}\]:")
# A comment or code, which blank lines do not end.
_RAW = re.compile(
    r"(<!--|\{/\*|<(?:script|style|pre)\b|\{% *(?:highlight|comment)|\{\{< *highlight)"
)
_RAW_ENDS = {"<!--": "-->", "{/*": "*/", "<script": "</script>", "<style": "</style>"}
_DEFINITION = re.compile(r"\[[^\]]*\]:\s*(\S+)")
_ADDRESS = re.compile(r"[<#/]|\.\.?/|\w+://|[^。]*\.[a-z]{2,4}$")
# MyST's and Obsidian's fences that hold prose.
_DIRECTIVE = re.compile(
    r"""\s*(?: ad-\w+ | \{(?:note|tip|hint|important|warning|caution|attention|danger|error|seealso
      |admonition|figure|table|list-table|margin|sidebar|topic|epigraph|dropdown|toggle|card
      |grid[-\w]*|tab[-\w]*|prf:\w+|exercise|solution)\} )(?P<title>.*)""",
    re.VERBOSE,
)


def blocks(text: str) -> Iterator[tuple[int, list[Token]]]:
    """The first line and the tokens of each outermost block."""
    state = StateBlock(text, _PARSER, {}, [])
    rules = _PARSER.block.ruler.getRules("")
    while (line := state.skipEmptyLines(state.line)) < state.lineMax:
        state.line = line
        any(rule(state, line, state.lineMax, False) for rule in rules)
        yield line, state.tokens
        state.tokens = []


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _push(state: StateBlock, kind: str, start: int, end: int, content: str = "") -> None:
    token = state.push(kind, "", 0)
    token.map, token.content = [start, end], content
    state.line = end


def _tokenize(state: StateBlock, start: int, end: int, indent: int) -> None:
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, end
    state.level += 1
    state.md.block.tokenize(state, start, end)
    state.level -= 1
    state.blkIndent, state.lineMax = outer


def _indented_below(state: StateBlock, opener: int, end: int) -> None:
    """Parse what follows as blocks of its own, which CommonMark would take for code."""
    first = state.skipEmptyLines(state.line)
    if first < end and state.sCount[first] > state.sCount[opener]:
        _tokenize(state, first, end, state.sCount[first])
        state.line = min(state.line, end)


def _container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An admonition, a tab, an element or a component."""
    opener = _OPENER.match(line := _line(state, start))
    if not opener or _INLINE_TAG.match(line):
        return False
    if not silent:
        _push(state, "inline", start, start + 1, opener["tags"] or opener["title"])
        _indented_below(state, start, end)
    return True


def _footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _FOOTNOTE.match(_line(state, start)):
        return False
    if not silent:
        rules_block.paragraph(state, start, end, False)
        _indented_below(state, start, end)
    return True


def _raw(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opener = _RAW.match(_line(state, start))
    if not opener or silent:
        return bool(opener)
    name = opener[1].lstrip("{%< ")
    closer = _RAW_ENDS.get(opener[1]) or (f"end{name}" if "%" in opener[1] else f"/{name}")
    last = next((n for n in range(start, end) if closer in _line(state, n)), None)
    if last is None:
        _push(state, "unclosed", start, end, opener[1])
    else:
        lines = (_line(state, number) for number in range(start, last + 1))
        _push(state, "inline", start, last + 1, "\n".join(lines))
    return True


def _reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A link's definition. A line of dialogue, having no spaces, would pass for one."""
    definition = _DEFINITION.match(_line(state, start))
    if not definition or (has_japanese(definition[1]) and not _ADDRESS.match(definition[1])):
        return False
    matched = rules_block.reference(state, start, end, silent)
    if matched and not silent:
        _push(state, "definition", start, state.line)
    return matched


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    matched = rules_block.fence(state, start, end, silent)
    if not matched or silent:
        return matched
    fence, after = state.tokens[-1], state.line
    last = _line(state, after - 1)
    closed = after - start > 1 and last.startswith(fence.markup) and not last.strip(fence.markup)
    if directive := _DIRECTIVE.match(fence.info):
        state.tokens.pop()
        _push(state, "inline", start, start + 1, directive["title"].strip())
        _tokenize(state, start + 1, after - closed, state.blkIndent)
        state.line = after
    elif not closed or _swallows_a_fence(fence):
        fence.type, fence.content = "unclosed", fence.markup
    return True


def _swallows_a_fence(fence: Token) -> bool:
    """Whether another block's fence closed it, as happens when its own is missing or mistyped."""
    if not fence.info and fence.content.startswith("\n") and fence.content.endswith("\n\n"):
        return True
    return any(line.lstrip().startswith(fence.markup) for line in fence.content.split("\n"))


_PARSER = MarkdownIt("commonmark", {"maxNesting": 200}).enable("table").disable("html_block")
_INTERRUPTED = ["paragraph", "reference", "blockquote", "list"]
_PARSER.block.ruler.at("reference", _reference)
_PARSER.block.ruler.at("fence", _fence, {"alt": _INTERRUPTED})
_PARSER.block.ruler.after("fence", "raw", _raw, {"alt": _INTERRUPTED})
_PARSER.block.ruler.after("raw", "container", _container, {"alt": _INTERRUPTED})
_PARSER.block.ruler.after("raw", "footnote", _footnote, {"alt": _INTERRUPTED})
