"""The YAML or TOML at the head of a Markdown file, whose titles and summaries are prose."""

import re
from collections.abc import Iterator

from kakiwake.documents.japanese import has_japanese, has_prose
from kakiwake.documents.markup.pieces import Code, Piece
from kakiwake.documents.passage import Passage

# A document may also open with a rule, so each line must look like data, and the first like a key.
FRONT_MATTER = re.compile(
    r"""\ufeff? (?:---|\+\+\+) [ \t\r]*\n
    (?= (?:\#.*\n|\r?\n)*+ (?:[^\s:=。、]+[ ]*[:=]|\[) )
    (?: (?!(?:---|\.\.\.|\+\+\+)[ \t\r]*$) (?:[\t\r -~].*|[^\s:=。、]+[ ]*[:=].*)? \n )*+
    (?P<closed> (?:---|\.\.\.|\+\+\+) [ \t\r]* $\n? )?""",
    re.VERBOSE | re.MULTILINE,
)
_ENTRY = re.compile(
    r"""^[ \t]*+ (?!\#) (?:-[ ]+)? (?:(?P<key>[^\s:=。、"']+)[ ]*(?::[ ]|=)[ ]*)?
    ["']* (?P<value>[^\r\n]*)""",
    re.VERBOSE | re.MULTILINE,
)
_AFTER_A_VALUE = re.compile(r"\s#.*")
_TITLE = re.compile("title|description|summary|abstract|excerpt|caption|題|タイトル|概要", re.I)
_ADDRESS = re.compile("slug|link|url|path|image|alias|redirect", re.I)


def scan_front_matter(text: str, end: int) -> Iterator[Piece]:
    yield Code(0, end)
    for entry in _ENTRY.finditer(text, 0, end):
        key, start = entry["key"] or "", entry.start("value")
        value = entry["value"]
        if text[start - 1] not in "\"'":
            value = _AFTER_A_VALUE.sub("", value)
        value = value.rstrip(" \t\"',")
        is_prose = has_japanese(value) if _TITLE.search(key) else has_prose(value)
        if is_prose and not _ADDRESS.search(key):
            stop = start + len(value)
            yield Passage(value, start, stop, range(start, stop), text)
