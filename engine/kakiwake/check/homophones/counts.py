"""How often words and kanji were seen together, in a table of hashes."""

from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from kakiwake.check.homophones.encoding import Hashes, chain

# With ten million keys of 36 bits, one unseen key in 7,000 passes for a seen one.
_KEY_BITS = np.uint64(36)
_LEVEL_BITS = np.uint64(4)
_LEVEL_MASK = np.uint64(15)
_KINDS = [np.array([kind], np.uint64) for kind in range(1, 6)]
_KANJI_RADIX = 0x100000001B3
LONGEST_COMPOUND = 4


def word_key(base: Hashes) -> Hashes:
    return chain(_KINDS[0], base)


def pair_key(first_surface: Hashes, second_surface: Hashes) -> Hashes:
    return chain(_KINDS[1], first_surface, second_surface)


def triple_key(first_base: Hashes, second_base: Hashes, third_base: Hashes) -> Hashes:
    return chain(_KINDS[2], first_base, second_base, third_base)


def content_key(first_base: Hashes, second_base: Hashes) -> Hashes:
    """Content words with only particles and the like between them: 税金 and 納める."""
    return chain(_KINDS[3], first_base, second_base)


def compound_key(digits: Hashes) -> Hashes:
    """A run of kanji, however the tagger cuts it."""
    return chain(_KINDS[4], digits)


def as_digits(text: str) -> tuple[int, int]:
    """The text as a number, and the factor that makes room for it after another text."""
    value = 0
    for character in text:
        value = value * _KANJI_RADIX + ord(character)
    return value % 2**64, pow(_KANJI_RADIX, len(text), 2**64)


class Counts:
    """Keeps log2(count) + 1, rounded, as the low bits of each sorted key."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            levels = arrays["levels"]
            entries = np.zeros(len(levels), dtype="<u8")
            for index, plane in enumerate(arrays["gaps"]):
                entries.view(np.uint8)[index::8] = plane
        np.cumsum(entries, out=entries)
        entries <<= _LEVEL_BITS
        entries |= levels
        # An index by the top bits leads to a run of a few entries, which then need only their low
        # bits. A binary search would miss the processor's cache at every step.
        top_bits = max(8, len(entries).bit_length() - 2)
        self._shift = _KEY_BITS + _LEVEL_BITS - np.uint64(top_bits)
        low_bits = entries.astype(np.uint32)
        entries >>= self._shift
        sizes = np.bincount(entries.view(np.int64), minlength=1 << top_bits)
        self._starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
        # From each entry on, as many as the longest run has. What spills over matches no key.
        longest = max(1, sizes.max())
        self._runs = sliding_window_view(np.pad(low_bits, (0, longest)), longest)

    def levels(self, keys: Hashes) -> NDArray[np.uint32]:
        """0 for what was never seen, 1 for once, and one more for each doubling."""
        whole = _shorten(keys.ravel()) << _LEVEL_BITS
        runs = self._runs[self._starts[(whole >> self._shift).view(np.int64)]]
        # Turned, since the least of each column is far quicker to find than that of each row.
        found = np.bitwise_xor(runs.T, whole.astype(np.uint32), order="C").min(axis=0)
        return np.where(found <= _LEVEL_MASK, found, 0).reshape(keys.shape)


def write_counts(path: Path, keys: Hashes, counts: NDArray[np.float64]) -> None:
    short, first = np.unique(_shorten(keys), return_index=True)
    levels = (np.rint(np.log2(counts[first])) + 1).clip(1, int(_LEVEL_MASK)).astype(np.uint8)
    # Gaps between sorted keys are small, and compress best one byte position at a time.
    gaps = np.diff(short, prepend=np.uint64(0)).astype("<u8").view(np.uint8).reshape(-1, 8)
    np.savez_compressed(path, gaps=np.ascontiguousarray(gaps.T[:5]), levels=levels)


def _shorten(keys: Hashes) -> Hashes:
    return chain(keys, np.zeros(1, np.uint64)) >> (np.uint64(64) - _KEY_BITS)
