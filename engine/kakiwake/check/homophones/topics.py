"""How near a word's subject is to that of its sentence: 気体 or 機体 beside 圧力 and 密度.

The models go mostly by a word's neighbours, and know little of rare words. These vectors come from
the whole corpus, and treat every word of the sentence alike, however far off.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.context_net import vocabulary_rows
from kakiwake.check.homophones.encoding import Hashes, Indices, Words
from kakiwake.check.homophones.features import Features
from kakiwake.model.detector import Floats

# Cosines are scaled to about the range of the other features.
_SCALE = 10
_TINY = 1e-6


class Topics:
    def __init__(self, path: Path) -> None:
        """Its arrays end with a row of zeros, for unknown words."""
        with np.load(path) as arrays:
            self._vocabulary, self._vectors = arrays["vocabulary"], arrays["vectors"]
            self._rarity = arrays["rarity"].astype(np.float32)

    def features(
        self, words: Words, outside: NDArray[np.bool_], cores: Hashes, written: Indices
    ) -> Features:
        """A row for each spelling of a place in the sentence `words`.

        `outside` is [spelling, word]. `cores` is [spelling, 2], the bases of its first and last
        word with kanji. `written` is the row of what stands at each spelling's place.
        """
        rows = vocabulary_rows(self._vocabulary, cores)
        rows = rows[np.arange(len(rows)), self._rarity[rows].argmax(axis=1)]
        others = vocabulary_rows(self._vocabulary, words["base"])
        # A word that is repeated would vouch for itself. The document's pass weighs that.
        counts = outside & (others != rows[:, None]) & (others != rows[written, None])
        own, around = self._directions(rows), self._directions(others)
        whole = _unit((counts * self._rarity[others]) @ around)
        return Features.from_columns(
            {
                "is_known": rows < len(self._vocabulary),
                "nearest": _SCALE * (own @ around.T).max(axis=1, where=counts, initial=0),
                "whole": _SCALE * (own * whole).sum(axis=1),
                "like_written": _SCALE * (own * own[written]).sum(axis=1),
            }
        )

    def _directions(self, rows: Indices) -> Floats:
        return _unit(self._vectors[rows].astype(np.float32))


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + _TINY)
    return unit
