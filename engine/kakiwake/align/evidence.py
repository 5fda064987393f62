"""The signs that a dictionary sense belongs to one of its word's categories."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kakiwake.align.cache import VectorCache
from kakiwake.align.geometry import standardised, unit
from kakiwake.align.stand_ins import defining_words, definition_span, example_spans
from kakiwake.align.thesaurus import Question, Thesaurus, paragraph_of, topic_of
from kakiwake.align.wording import GroupWording, Wording
from kakiwake.dictionary.senses import Member, Sense
from kakiwake.model.language_model import Floats
from kakiwake.model.vectors import Occurrence
from kakiwake.progress import Step

_WEIGHING = Step("Comparing senses with categories", "語義と分類項目を比べています")
_NEAREST_MEMBERS = 3


class Signs(NamedTuple):
    """One sense against one category. The paragraph is the one that lists the word."""

    # Cosines of the model's vectors.
    definition_to_nearest_members: float
    definition_to_paragraph: float
    examples_to_listed_word: float
    # Shares of related words that 分類語彙表 lists close by. A field is a 中項目.
    synonyms_in_topic: float
    synonyms_in_field: float
    defining_words_in_topic: float
    defining_words_in_field: float
    head_words_in_paragraph: float
    # Against the definitions of the other members.
    wording_of_paragraph: float
    wording_of_topic: float
    # A word's main meaning tends to open a large paragraph.
    paragraph_size: float
    opens_paragraph: float


@dataclass(frozen=True)
class Evidence:
    """A row for each candidate number of each question, in order."""

    signs: np.ndarray
    # The row's question.
    questions: np.ndarray
    # Of the words in the definition that 分類語彙表 lists: the more, the more silence tells.
    defining_words: np.ndarray


def gather_evidence(
    thesaurus: Thesaurus, questions: Sequence[Question], cache: VectorCache
) -> Evidence:
    vectors = _Vectors(thesaurus, questions, cache)
    cache.progress(_WEIGHING, 0, len(questions))
    wording, members = Wording(thesaurus.questions), list(thesaurus.listings)
    by_paragraph = GroupWording(wording, members, paragraph_of)
    by_topic = GroupWording(wording, members, topic_of)
    rows, owners, lengths = [], [], []
    for index, question in enumerate(questions):
        cache.progress(_WEIGHING, index, len(questions))
        text = definition_span(question.sense).text
        words = defining_words(text)
        synonyms, defining, heads = (
            _places_of_others(thesaurus, question, related)
            for related in (
                [(synonym, "") for synonym in question.sense.synonyms],
                [word[:2] for word in words],
                [word[:2] for word in words if word.is_head],
            )
        )
        for number in question.numbers:
            places = [place for place in question.places if place.number == number]
            paragraphs = [thesaurus.paragraphs[paragraph_of(place)] for place in places]
            signs = Signs(
                *vectors.cosines(question.sense, places),
                synonyms_in_topic=_share(synonyms, places, topic_of),
                synonyms_in_field=_share(synonyms, places, _field_of),
                defining_words_in_topic=_share(defining, places, topic_of),
                defining_words_in_field=_share(defining, places, _field_of),
                head_words_in_paragraph=_share(heads, places, paragraph_of),
                wording_of_paragraph=max(by_paragraph.likeness(text, at) for at in places) ** 0.5,
                wording_of_topic=by_topic.likeness(text, places[0]) ** 0.5,
                paragraph_size=math.log(max(map(len, paragraphs))),
                opens_paragraph=any(paragraph[0] in places for paragraph in paragraphs),
            )
            rows.append(signs)
            owners.append(index)
            lengths.append(len(defining))
    return Evidence(np.array(rows), np.array(owners), np.array(lengths))


class _Vectors:
    """Of the senses asked about and of the paragraphs that list their words; each text once."""

    def __init__(
        self, thesaurus: Thesaurus, questions: Sequence[Question], cache: VectorCache
    ) -> None:
        # Low layers stay close to the words, and did as well here as high ones.
        layers = [max(1, cache.model.layers // 3)]

        def embed(wanted: Iterable[Occurrence]) -> dict[Occurrence, Floats]:
            # Lists, definitions and sentences each have their own centre.
            distinct = list(dict.fromkeys(wanted))
            found = unit(standardised(cache.vectors(distinct, layers)[:, 0])) if distinct else ()
            return dict(zip(distinct, found, strict=True))

        self._listings = thesaurus.listings
        self._paragraphs = {
            key: [self._listings[member] for member in thesaurus.paragraphs[key]]
            for key in dict.fromkeys(paragraph_of(at) for _, places in questions for at in places)
        }
        self._members = embed(each for listed in self._paragraphs.values() for each in listed)
        self._definitions = embed(definition_span(sense) for sense, _ in questions)
        self._examples = embed(each for sense, _ in questions for each in example_spans(sense))

    def cosines(self, sense: Sense, places: Sequence[Member]) -> tuple[float, float, float]:
        definition = self._definitions[definition_span(sense)]
        paragraphs = [
            np.array([self._members[each] for each in self._paragraphs[key]])
            for key in dict.fromkeys(map(paragraph_of, places))
        ]
        to_members = np.concatenate([each @ definition for each in paragraphs])
        centres = unit(np.array([each.mean(axis=0) for each in paragraphs]))
        listed = np.array([self._members[self._listings[place]] for place in places])
        examples = [(listed @ self._examples[each]).max() for each in example_spans(sense)]
        nearest = np.sort(to_members)[-_NEAREST_MEMBERS:].mean()
        return nearest, (centres @ definition).max(), sum(examples) / max(1, len(examples))


def _places_of_others(
    thesaurus: Thesaurus, question: Question, words: Iterable[tuple[str, str]]
) -> list[list[Member]]:
    """Leaves out the word's own spellings, which would support each of its categories alike."""
    own = set(question.places)
    found = (thesaurus.places(spelling, reading) for spelling, reading in words)
    return [places for places in found if places and own.isdisjoint(places)]


def _share(
    words: Sequence[Sequence[Member]],
    places: Sequence[Member],
    group_of: Callable[[Member], Hashable],
) -> float:
    """A word that is listed in many places counts for less."""
    groups = set(map(group_of, places))
    agreeing = (word for word in words if not groups.isdisjoint(map(group_of, word)))
    return sum(1 / math.sqrt(len(word)) for word in agreeing) / (len(words) + 1)


def _field_of(member: Member) -> str:
    return member.number[2:4]
