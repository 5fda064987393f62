"""All that the detector is taught from, as arrays: training needs no tagger and no lexicon."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

RIVALS = 15
LONGEST_SPAN = 3
TYPE_BITS = 21
_FILE = "course.npz"


@dataclass(frozen=True)
class Course:
    """A *type* is a word as the tagger gives it, and an *answer* a word as the head reads it.

    Type 0 stands between sentences. Answer 0, list 0 of rivals and vector 0 stand for none.
    """

    # The text, as types, and each sentence's chance of being read in a round.
    words: NDArray[np.int32]
    sentence_chances: NDArray[np.float32]
    # By type.
    surfaces: NDArray[np.str_]
    mask_chances: NDArray[np.float32]
    type_answers: NDArray[np.int32]
    type_rivals: NDArray[np.int32]
    # The spans that may be mistyped, by their sorted `span_keys`.
    spans: NDArray[np.int64]
    span_chances: NDArray[np.float32]
    span_answers: NDArray[np.int32]
    # What they are mistyped as. Span n's wrongs share out the range from n to n + 1.
    wrongs: NDArray[np.str_]
    wrong_limits: NDArray[np.float64]
    wrong_rivals: NDArray[np.int32]
    # [list, RIVALS]: the answers that a spelling may be a mistake for.
    rivals: NDArray[np.int32]
    # By answer: its tokens (then -1), its own vector, and how often it is the right one.
    pieces: NDArray[np.int32]
    vectors: NDArray[np.int32]
    answer_uses: NDArray[np.float32]
    # By vector, sorted: `Pieces.key`.
    vector_keys: NDArray[np.uint32]

    def save(self, folder: Path) -> None:
        np.savez(folder / _FILE, **{one.name: getattr(self, one.name) for one in fields(self)})

    @classmethod
    def load(cls, folder: Path) -> "Course":
        with np.load(folder / _FILE) as stored:
            return cls(**stored)


def span_keys(words: NDArray[Any], size: int) -> NDArray[np.int64]:
    """One number for the `size` types from each position on."""
    keys = np.zeros(len(words) - size + 1, np.int64)
    for offset in range(size):
        keys |= words[offset : offset + len(keys)].astype(np.int64) << (TYPE_BITS * offset)
    return keys


def span_types(key: int) -> list[int]:
    shifts = range(0, key.bit_length(), TYPE_BITS)
    return [key >> shift & (1 << TYPE_BITS) - 1 for shift in shifts]
