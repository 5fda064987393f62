"""Converts a reading again as an input method would, to undo a slip that moved a boundary."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kakiwake.check.homophones import counts
from kakiwake.check.homophones.encoding import hash_text
from kakiwake.check.homophones.lexicon import Form, Lexicon

# Log10 of the words in the corpus that was counted.
_CORPUS_SIZE = 8.0
_MOST_WORDINGS = 14


class Wording(NamedTuple):
    forms: tuple[Form, ...]
    # Log10 of its probability, as a chain of neighbouring words.
    score: float

    @property
    def surface(self) -> str:
        return "".join(form.surface for form in self.forms)


class Converter:
    def __init__(self, lexicon: Lexicon, corpus: counts.Counts) -> None:
        self._lexicon, self._corpus = lexicon, corpus
        self._offers = lru_cache(maxsize=8_000)(self._find_offers)

    def _find_offers(self, reading: str) -> list[tuple[Form, float, int]]:
        forms = self._lexicon.commonest(reading)
        return [(form, form.own_zipf - 9, hash_text(form.surface)) for form in forms]

    def wordings(self, reading: str) -> list[Wording]:
        """The likeliest of up to three words. Neighbours must have met in the corpus."""
        edges = [
            (start, end, *offer)
            for start in range(len(reading))
            for end in range(start + 1, len(reading) + 1)
            for offer in self._offers(reading[start:end])
        ]
        if not edges:
            return []
        first_at, stop_at, forms, alone, keys = zip(*edges, strict=True)
        starts, ends, hashes = np.array(first_at), np.array(stop_at), np.array(keys, np.uint64)
        opens, closes = starts == 0, ends == len(reading)

        first, second = np.nonzero((ends[:, None] == starts) & (opens[:, None] | closes))
        levels = self._corpus.levels(counts.pair_key(hashes[first], hashes[second]))
        met = np.flatnonzero(levels)
        paired = (levels[met] - 1) * np.log10(2) - _CORPUS_SIZE
        pairs = list(zip(first[met].tolist(), second[met].tolist(), paired.tolist(), strict=True))
        paths: list[tuple[float, tuple[int, ...]]]
        paths = [(alone[at], (at,)) for at in np.flatnonzero(opens & closes).tolist()]
        endings: dict[int, list[tuple[int, float]]] = {}
        for one, other, score in pairs:
            if closes[other]:
                endings.setdefault(one, []).append((other, min(0, score - alone[one])))
        for one, other, score in pairs:
            if opens[one]:
                paths += [(score, (one, other))] if closes[other] else []
                paths += (
                    (score + more, (one, other, last)) for last, more in endings.get(other, ())
                )
        best: dict[str, Wording] = {}
        for score, path in sorted(paths, reverse=True)[: 2 * _MOST_WORDINGS]:
            wording = Wording(tuple(forms[at] for at in path), float(score))
            best.setdefault(wording.surface, wording)
        return list(best.values())[:_MOST_WORDINGS]
