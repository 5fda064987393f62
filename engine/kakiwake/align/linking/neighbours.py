"""The topics under which 分類語彙表 lists the words of the senses that are nearest to a sense."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from kakiwake.align.linking.stand_ins import definition_span
from kakiwake.align.linking.thesaurus import Question, topic_of
from kakiwake.align.linking.wording import Wording
from kakiwake.dictionary.senses import Sense
from kakiwake.model.detector import Floats

_NEAREST = 50
# A synset's number is its byte offset in a file that follows the hierarchy, so its siblings lie
# close by. This is about twenty synsets.
_OFFSET_SCALE = 3_000
_OFFSET_ID = re.compile(r"[0-9]{8}-[a-z]")
_ROWS_A_BLOCK = 256


class Near(NamedTuple):
    """Voters, by their place in a poll's keys, and the weight of each."""

    rows: np.ndarray
    weights: np.ndarray


class Poll:
    """The senses that share a key are one voter, whose words' topics are its votes."""

    def __init__(self, questions: Sequence[Question], key_of: Callable[[Sense], str]) -> None:
        self.keys = sorted({key_of(sense) for sense, _ in questions} - {""})
        rows = {key: row for row, key in enumerate(self.keys)}
        topics = {topic_of(place) for _, places in questions for place in places}
        self._columns = {topic: column for column, topic in enumerate(sorted(topics))}
        self._rows_of_word = defaultdict(set)
        # The last column stays empty, for the topics that have no vote.
        self._votes = np.zeros((len(rows), len(topics) + 1), np.float32)
        for sense, places in questions:
            for place in places if (key := key_of(sense)) else ():
                self._rows_of_word[place.word].add(rows[key])
                self._votes[rows[key], self._columns[topic_of(place)]] += 1 / len(places)
        # Synonyms add weight, but are not independent witnesses.
        self._sizes = np.sqrt(self._votes.sum(axis=1))
        self._votes /= self._sizes[:, None]

    def support(self, question: Question, near: Near, doubt: float) -> dict[str, float]:
        """For each number, the root of its share of the votes. `doubt` votes for no number.

        The word's own senses abstain: they would support each of its numbers alike.
        """
        own = set().union(*(self._rows_of_word[place.word] for place in question.places))
        weights = near.weights * np.array([row not in own for row in near.rows.tolist()])
        columns = [self._columns.get(topic_of(place), -1) for place in question.places]
        votes = weights @ self._votes[near.rows[:, None], columns]
        shares = np.sqrt(votes / (weights @ self._sizes[near.rows] + doubt)).tolist()
        return {place.number: share for place, share in zip(question.places, shares, strict=True)}


class Siblings:
    """The synsets next to a sense's in WordNet's files."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._poll = Poll(questions, _synset_of)
        positions = np.array([_position(synset) for synset in self._poll.keys])
        self._rows = positions.argsort()
        self._positions = positions[self._rows]

    def support(self, question: Question) -> dict[str, float]:
        if not _synset_of(question.sense):
            return dict.fromkeys(question.numbers, 0)
        here, reach = _position(question.sense.synset), 6 * _OFFSET_SCALE
        close = slice(*self._positions.searchsorted([here - reach, here + reach]))
        weights = np.exp(-np.abs(self._positions[close] - here) / _OFFSET_SCALE)
        return self._poll.support(question, Near(self._rows[close], weights), doubt=1)


class LikeDefinitions:
    """The definitions most like a sense's, in their wording and to the model."""

    def __init__(
        self,
        voters: Sequence[Question],
        asked: Sequence[Question],
        wording: Wording,
        vector_of: Callable[[str], Floats],
    ) -> None:
        self._poll = Poll(voters, _text_of)
        self._wording = wording
        postings = defaultdict(list)
        for row, text in enumerate(self._poll.keys):
            for term, weight in wording.of_definition(text).items():
                postings[term].append((row, weight))
        self._postings = {
            term: Near(*map(np.array, zip(*found, strict=True))) for term, found in postings.items()
        }
        self._by_wording = cache(self._worded_like)
        vectors = np.array([vector_of(text) for text in self._poll.keys])
        texts = list(dict.fromkeys(_text_of(sense) for sense, _ in asked))
        self._by_vector: dict[str, Near] = {}
        for start in range(0, len(texts), _ROWS_A_BLOCK):
            block = texts[start : start + _ROWS_A_BLOCK]
            cosines = np.array([vector_of(text) for text in block]) @ vectors.T
            self._by_vector.update(zip(block, map(_nearest, cosines), strict=True))

    def support_by_wording(self, question: Question) -> dict[str, float]:
        return self._poll.support(question, self._by_wording(_text_of(question.sense)), doubt=0.1)

    def support_by_vector(self, question: Question) -> dict[str, float]:
        return self._poll.support(question, self._by_vector[_text_of(question.sense)], doubt=0.1)

    def _worded_like(self, text: str) -> Near:
        cosines = np.zeros(len(self._poll.keys))
        for term, weight in self._wording.of_definition(text).items():
            if found := self._postings.get(term):
                cosines[found.rows] += weight * found.weights
        return _nearest(cosines)


def _nearest(cosines: np.ndarray) -> Near:
    rows = np.flatnonzero(cosines > 0)
    if len(rows) > _NEAREST:
        rows = rows[np.argpartition(cosines[rows], -_NEAREST)[-_NEAREST:]]
    return Near(rows, cosines[rows] ** 2)


def _text_of(sense: Sense) -> str:
    return definition_span(sense).text


def _synset_of(sense: Sense) -> str:
    return sense.synset if _OFFSET_ID.fullmatch(sense.synset) else ""


def _position(synset: str) -> int:
    """Each part of speech has a file of its own."""
    offset, _, part_of_speech = synset.partition("-")
    return ord(part_of_speech) * 10**9 + int(offset)
