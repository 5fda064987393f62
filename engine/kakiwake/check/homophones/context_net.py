"""A small network that says how well a word suits the words around it.

Counts know only the phrases they have seen. This generalises from them, and sees the topic of the
sentence, for a thousandth of the language model's cost.
"""

from pathlib import Path

import numpy as np

from kakiwake.check.homophones.encoding import Hashes, Indices, Words, nearby_content
from kakiwake.model.detector import Floats

NEIGHBOURS = 3
TOPIC_WORDS = 6
# Words on each side, then the nearest content word on each side.
SLOTS = 2 * NEIGHBOURS + 2


def surroundings(words: Words, first: Indices, last: Indices) -> tuple[Indices, Indices]:
    """For each span of words, where its slot words and its topic words are."""
    steps = np.arange(1, NEIGHBOURS + 1)
    before = nearby_content(words, first, range(-1, -TOPIC_WORDS - 1, -1))
    after = nearby_content(words, last, range(1, TOPIC_WORDS + 1))
    left = np.maximum(first[:, None] - steps, before[:, -1:])
    right = np.minimum(last[:, None] + steps, after[:, -1:])
    return np.hstack([left, right, before[:, :1], after[:, :1]]), np.hstack([before, after])


def vocabulary_rows(vocabulary: Hashes, bases: Hashes) -> Indices:
    """Row 0 is the sentence's edge; unknown words share the row after the last."""
    rows = vocabulary.searchsorted(bases)
    return np.where(vocabulary.take(rows, mode="clip") == bases, rows, len(vocabulary))


class ContextNet:
    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self._arrays = dict(arrays)

    def contexts(self, words: Words, slots: Indices, topic: Indices) -> Floats:
        rows = vocabulary_rows(self._arrays["vocabulary"], words["base"])
        meanings = self._embed("context", rows)
        in_slots = (meanings + self._embed("context_tag", words["tag"]))[slots]
        inputs = np.hstack([in_slots.reshape(len(slots), -1), meanings[topic].mean(axis=1)])
        hidden = np.maximum(inputs @ self._arrays["hidden"] + self._arrays["hidden_bias"], 0)
        vectors: Floats = hidden @ self._arrays["output"] + self._arrays["output_bias"]
        return vectors

    def targets(self, words: Words) -> Floats:
        """A word's fit is the dot product of its vector here with a context's."""
        return (
            self._embed("target", vocabulary_rows(self._arrays["vocabulary"], words["base"]))
            + self._embed("target_tag", words["tag"])
            + self._embed("kanji", words["first_kanji"])
            + self._embed("kanji", words["last_kanji"])
        )

    def _embed(self, table: str, rows: Indices) -> Floats:
        vectors: Floats = self._arrays[table][rows] * self._arrays[table + "_scale"][rows]
        return vectors
