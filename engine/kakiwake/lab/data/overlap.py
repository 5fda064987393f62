"""Finds the training lines that repeat a benchmark's text."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

RUN = 20
_RADIX = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS = 26
_LINES_AT_ONCE = 20_000


class Runs:
    """Every run of 20 characters in some texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._hashes = np.unique(_hash_runs("\0".join(texts).replace("\n", "\0")))
        # Spares nearly every run a binary search.
        self._filter = np.zeros(1 << _FILTER_BITS, bool)
        self._filter[_top_bits(self._hashes)] = True

    def shared_by(self, lines: Sequence[str]) -> NDArray[np.bool_]:
        shared = np.zeros(len(lines), bool)
        for first in range(0, len(lines), _LINES_AT_ONCE):
            part = lines[first : first + _LINES_AT_ONCE]
            hashes = _hash_runs("\n".join(part))
            at = np.flatnonzero(self._filter[_top_bits(hashes)])
            found = self._hashes.take(self._hashes.searchsorted(hashes[at]), mode="clip")
            ends = np.cumsum([len(line) + 1 for line in part])
            shared[first + ends.searchsorted(at[found == hashes[at]], "right")] = True
        return shared


def _hash_runs(text: str) -> NDArray[np.uint64]:
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.uint64)
    hashes = np.zeros(max(0, len(codes) - RUN + 1), np.uint64)
    for offset in range(RUN):
        hashes += codes[offset : offset + len(hashes)]
        hashes *= _RADIX
    return hashes


def _top_bits(hashes: NDArray[np.uint64]) -> NDArray[np.int64]:
    return (hashes >> np.uint64(64 - _FILTER_BITS)).view(np.int64)
