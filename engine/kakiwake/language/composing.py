"""Text as a reader sees it, however its characters were stored."""

import re
import unicodedata
from collections.abc import Sequence

# Variation selectors, and marks of no width that editors and web pages leave in words.
_INVISIBLE = "\ufe00-\ufe0f\U000e0100-\U000e01ef\u00ad\u200b-\u200d\u2060\ufeff"
_VOICING = "\u3099\u309a\uff9e\uff9f"
# Radicals that PDFs give in place of kanji, compatibility kanji and half-width kana.
_LOOK_ALIKES = "\u2f00-\u2fd5\uf900-\ufaff\uff66-\uff9d"
_CLUSTER = re.compile(f".[{_INVISIBLE}{_VOICING}]+|[{_LOOK_ALIKES}]", re.DOTALL)


def compose(text: str) -> tuple[str, Sequence[int]]:
    """One plain character for each cluster, and where each starts in `text`, then its end."""
    plain: list[str] = []
    starts: list[int] = []
    done = 0
    for cluster in _CLUSTER.finditer(text):
        plain += text[done : cluster.start()], unicodedata.normalize("NFKC", cluster[0])[0]
        starts += range(done, cluster.start() + 1)
        done = cluster.end()
    return "".join(plain) + text[done:], [*starts, *range(done, len(text) + 1)]
