"""Text as a reader sees it, however its characters were stored."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise

from kakiwake.documents.differences import share_out
from kakiwake.language.script import JAPANESE_CLASS, has_kanji

# Variation selectors, and marks of no width that editors and web pages leave in words.
_INVISIBLE = "\ufe00-\ufe0f\U000e0100-\U000e01ef\u00ad\u200b-\u200d\u2060\ufeff"
_VOICING = "\u3099\u309a\uff9e\uff9f"
# PDFs give these in place of kanji.
_RADICAL = re.compile("[\u2e80-\u2fd5]")
# Compatibility kanji and half-width kana.
_LOOK_ALIKE = "[\uf900-\ufaff\uff61-\uff9d]"
# Unicode gives these radicals no kanji to normalise to.
_RADICALS = dict(zip("⺠⻄⻑⻘⻝⻤⻨⻩⻫⻭⻯⻲", "民西長青食鬼麦黄斉歯竜亀", strict=True))
# Theses write ， and ． or their ASCII forms, where the checker has learnt 、 and 。. One between
# digits or Latin letters belongs to a number or a name.
_COMMA = (
    rf"(?:(?<=[{JAPANESE_CLASS}])[,，]|(?<=\S)[,，](?= *[{JAPANESE_CLASS}])|(?<!\d)，|，(?!\d)) *"
)
_STOP = r"(?<![.．])[.．](?=[」』）)]*\s*\Z)"
_CLUSTER = re.compile(
    f"(?P<comma>{_COMMA})|(?P<stop>{_STOP})|.[{_INVISIBLE}{_VOICING}]+"
    f"|{_RADICAL.pattern}|{_LOOK_ALIKE}",
    re.DOTALL,
)
_PUNCTUATION = {"comma": "、", "stop": "。"}


def compose(text: str) -> tuple[str, Sequence[int]]:
    """A sentence with a plain character for each cluster, and where each starts, then its end."""
    plain: list[str] = []
    starts: list[int] = []
    done = 0
    for cluster in _CLUSTER.finditer(text):
        character = _PUNCTUATION.get(cluster.lastgroup or "") or _plain(cluster[0])
        plain += text[done : cluster.start()], character
        starts += range(done, cluster.start() + 1)
        done = cluster.end()
    return "".join(plain) + text[done:], [*starts, *range(done, len(text) + 1)]


def as_stored(
    text: str, starts: Sequence[int], span: tuple[int, int], replacements: Iterable[str]
) -> tuple[int, int, tuple[str, ...]]:
    """A span of the composed text and its replacements, as they apply to the writer's `text`."""
    start, end = starts[span[0]], starts[span[1]]
    return start, end, tuple(in_glyphs_of(text[start:end], each) for each in replacements)


def in_glyphs_of(stored: str, replacement: str) -> str:
    """The kanji that a replacement keeps stay in the writer's glyphs. Nobody chose a radical."""
    plain, starts = compose(stored)
    clusters = (stored[start:end] for start, end in pairwise(starts))
    return "".join(
        share.replace(one, cluster, 1) if has_kanji(one) and not _RADICAL.match(cluster) else share
        for share, one, cluster in zip(share_out(plain, replacement), plain, clusters, strict=True)
    )


def _plain(cluster: str) -> str:
    return _RADICALS.get(cluster[0]) or unicodedata.normalize("NFKC", cluster)[0]
