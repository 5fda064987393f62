"""What HTML's elements and attributes mean for prose, in HTML and in Markdown."""

import re
from collections.abc import Iterator

from kakiwake.documents.japanese import has_japanese, has_prose

# Each begins a new passage. A sentence runs on through any other element.
BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li
    main nav ol option p section select summary table tbody td text textarea tfoot th thead title
    tr ul""".split()  # noqa: SIM905
)
# Each reads as a placeholder.
CODE = ("code", "kbd", "samp", "math")
READINGS = ("rt", "rp", "rtc")

_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*=\s*\{?(?:"([^"]*)"|'([^']*)')""")
_NOT_FOR_READERS = re.compile(
    r"href|src.*|id|class.*|name|style|for|face|url|link|to|path|file|code|key.*|on.*|data-.*"
)


def swallows_prose(tag: str) -> bool:
    """Whether a tag holds prose outside its attributes' values."""
    return has_prose(_ATTRIBUTE.sub("", tag))


def attribute_prose(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans of a tag's values that readers see, such as an image's description."""
    if has_japanese(text[start:end]):
        for attribute in _ATTRIBUTE.finditer(text, start, end):
            group = 2 if attribute[2] else 3
            visible = not _NOT_FOR_READERS.fullmatch(attribute[1].lower())
            if visible and has_japanese(attribute[group] or ""):
                yield attribute.span(group)
