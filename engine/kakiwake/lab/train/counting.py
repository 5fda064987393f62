"""Counts which words and kanji stand together."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones import counts
from kakiwake.check.homophones.encoding import Hashes, encode_words
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.lab.data.ime_words import ImeWord
from kakiwake.language.script import KANJI

# What was seen less often than this is left out, which keeps the table under 25 MB.
CORPUS_FLOORS = {"word": 1.0, "pair": 1.7, "triple": 2.7, "content": 1.7, "compound": 1.7}
# An input method's scores are log-probabilities. This one counts as seen once.
_RAREST_SCORE = -19.0


def count_corpus(corpus: TaggedCorpus, path: Path, floors: dict[str, float]) -> None:
    """A kind of key that has no floor is not kept."""
    all_keys, all_totals = [], []
    for kind, keys, weights in _occurrences(corpus):
        order = np.argsort(keys)
        keys = keys[order]
        starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
        totals = np.add.reduceat(weights[order].astype(np.float64), starts)
        kept = totals >= floors.get(kind, np.inf)
        all_keys.append(keys[starts[kept]])
        all_totals.append(totals[kept])
    counts.write_counts(path, np.concatenate(all_keys), np.concatenate(all_totals))


def count_terms(words: Iterable[ImeWord], path: Path) -> None:
    """Each short stretch of a term or a name, as common as the commonest word that holds it."""
    scores: dict[str, float] = {}
    for _, spelling, score in words:
        for size in range(2, counts.LONGEST_COMPOUND + 1):
            for start in range(len(spelling) - size + 1):
                if KANJI.search(part := spelling[start : start + size]):
                    scores[part] = max(score, scores.get(part, _RAREST_SCORE))
    digits = np.array([counts.as_digits(part)[0] for part in scores], np.uint64)
    uses = np.exp(np.array(list(scores.values())) - _RAREST_SCORE)
    counts.write_counts(path, counts.compound_key(digits), uses)


def _occurrences(corpus: TaggedCorpus) -> Iterator[tuple[str, Hashes, NDArray[np.float16]]]:
    types, ids, weights = encode_words(corpus.types), corpus.words, corpus.weights()
    base, has_kanji = types["base"][ids], (types["first_kanji"] > 0)[ids]
    yield "word", counts.word_key(base), weights

    surfaces = types["surface"]
    yield "pair", counts.pair_key(surfaces[ids[:-1]], surfaces[ids[1:]]), weights[:-1]

    at = np.flatnonzero((has_kanji[:-2] | has_kanji[1:-1] | has_kanji[2:]) & (ids[1:-1] > 0))
    yield "triple", counts.triple_key(base[at], base[at + 1], base[at + 2]), weights[at]

    content = np.flatnonzero(types["is_content"][ids])
    first, second = content[:-1], content[1:]
    kept = (has_kanji[first] | has_kanji[second]) & (ids[first] > 0) & (ids[second] > 0)
    first, second = first[kept], second[kept]
    yield "content", counts.content_key(base[first], base[second]), weights[first]
    yield from _compounds(corpus)


def _compounds(corpus: TaggedCorpus) -> Iterator[tuple[str, Hashes, NDArray[np.float16]]]:
    # Each word's kanji, with one 0 for every stretch of anything else.
    spelt = np.array(
        [
            "".join(c if KANJI.match(c) else "\0" for c in surface).replace("\0\0", "\0") or "\0"
            for surface, _ in corpus.types
        ],
        dtype=object,
    )
    codes = np.frombuffer("".join(spelt[corpus.words]).encode("utf-32-le"), "<u4")
    weights = np.repeat(corpus.weights(), np.array([len(text) for text in spelt])[corpus.words])
    radix = np.uint64(counts.as_digits("字")[1])
    at = np.flatnonzero(codes)
    digits = codes[at].astype(np.uint64)
    for offset in range(1, counts.LONGEST_COMPOUND):
        goes_on = codes[at + offset] > 0
        at = at[goes_on]
        digits = digits[goes_on] * radix + codes[at + offset]
        yield "compound", counts.compound_key(digits), weights[at]
