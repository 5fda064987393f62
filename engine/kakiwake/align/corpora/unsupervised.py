"""Matches the sense-tagged uses of a word with its category-tagged ones, by cosine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from kakiwake.align.corpora.corpus import Tagged, representatives
from kakiwake.align.corpora.votes import Votes, no_votes
from kakiwake.align.geometry import unit
from kakiwake.dictionary.links import WordSense
from kakiwake.model.detector import Floats

_ROWS_AT_ONCE = 1_000


@dataclass(frozen=True)
class Embedded:
    """A corpus, and the vector of each row's word."""

    uses: Sequence[Tagged]
    vectors: Floats


def nearest_votes(senses: Embedded, categories: Embedded) -> Votes:
    """The paper's method: each sense-tagged use votes for the category of its nearest use."""
    votes = no_votes(senses.uses)
    for word, rows, others in shared_words(senses, categories):
        candidates = unit(categories.vectors[others])
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            voters = rows[start : start + _ROWS_AT_ONCE]
            nearest = (senses.vectors[voters] @ candidates.T).argmax(axis=1)
            for row, other in zip(voters, np.take(others, nearest), strict=True):
                votes[WordSense(word, senses.uses[row].tag)][categories.uses[other].tag] += 1
    return votes


def shared_words(
    senses: Embedded, categories: Embedded, most: int = 0
) -> Iterator[tuple[str, list[int], list[int]]]:
    """Each word that both corpora tag, and its rows in each: at `most` that many of a tag."""
    category_rows = representatives(categories.uses, most)
    for word, rows in representatives(senses.uses, most).items():
        if word in category_rows:
            yield word, rows, category_rows[word]
