"""Words as numbers, the same for the corpus that is counted and the text that is checked."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kakiwake.language.script import KANJI_CLASS, kanji_of
from kakiwake.language.words import Analysis

Hashes = NDArray[np.uint64]
Indices = NDArray[np.intp]
# An array of WORD.
Words = NDArray[Any]

WORD = np.dtype(
    [
        ("surface", np.uint64),
        ("base", np.uint64),
        # A bucket for the part of speech and inflection.
        ("tag", np.uint16),
        # Buckets for the first and last kanji; 0 without any.
        ("first_kanji", np.uint16),
        ("last_kanji", np.uint16),
        ("is_content", np.bool_),
    ]
)
TAGS = 512
KANJI_BUCKETS = 8191
# Stands before and after a sentence.
EDGE_WORD = ("", Analysis(("", "", "")))
# The tagger drops spaces, so it never gives this word.
SPACE_WORD = (" ", Analysis(("空白", "*", "*")))

_CONTENT_SCRIPT = re.compile(f"[{KANJI_CLASS}ァ-ヶ]")
_DIGITS = re.compile(r"\d+")
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@lru_cache(maxsize=12_000)
def encode_word(surface: str, analysis: Analysis) -> tuple[int, int, int, int, int, bool]:
    if not surface:
        return 0, 0, 0, 0, 0, True
    kanji = [ord(character) % KANJI_BUCKETS for character in kanji_of(surface)] or [0]
    is_content = analysis.pos[1] != "数詞" and (
        bool(_CONTENT_SCRIPT.search(surface))
        or (
            analysis.pos[1] in ("普通名詞", "一般")
            and analysis.pos[0] in ("名詞", "動詞", "形容詞", "形状詞")
        )
    )
    tag = hash_text("".join(analysis.pos) + analysis.inflection) % TAGS
    base = analysis.base or surface
    return hash_text(surface), hash_text(base), tag, kanji[0], kanji[-1], is_content


def encode_words(words: Iterable[tuple[str, Analysis]]) -> Words:
    return np.array([encode_word(*word) for word in words], dtype=WORD)


def hash_text(text: str) -> int:
    """Blind to character width and to which number is written."""
    plain = _DIGITS.sub("0", unicodedata.normalize("NFKC", text))
    return int.from_bytes(hashlib.blake2b(plain.encode(), digest_size=8).digest())


def chain(first: Hashes, *others: Hashes) -> Hashes:
    """One hash for a sequence of hashes."""
    for other in others:
        first = (first ^ (first >> np.uint64(29))) * _MULTIPLIER + other
    return first


def nearby_content(words: Words, at: Indices, offsets: Iterable[int]) -> Indices:
    """[at, offset]: where the n-th content word after `at` is, or before it if n is negative.

    `words` begins and ends with an edge, and a search that meets an edge stays there.
    """
    content = np.flatnonzero(words["is_content"])
    edges = np.flatnonzero(words["surface"] == 0)
    sentence = np.searchsorted(edges, at)
    before, after = np.searchsorted(content, at), np.searchsorted(content, at, "right") - 1
    ranks = np.stack([(before if offset < 0 else after) + offset for offset in offsets], axis=1)
    found = content[ranks.clip(0, len(content) - 1)]
    nearby: Indices = found.clip(edges[sentence - 1, None], edges[sentence, None])
    return nearby
