"""The signs that a dictionary sense belongs to one of its word's categories."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kakiwake.align.cache import VectorCache
from kakiwake.align.geometry import standardised, unit
from kakiwake.align.linking.neighbours import LikeDefinitions, Siblings
from kakiwake.align.linking.stand_ins import defining_words, definition_span, example_spans
from kakiwake.align.linking.thesaurus import Question, Thesaurus, paragraph_of, topic_of
from kakiwake.align.linking.wording import GroupWording, Wording, japanese_terms
from kakiwake.dictionary.senses import Member, Sense
from kakiwake.language.script import kanji_of
from kakiwake.model.detector import Floats
from kakiwake.model.vectors import Occurrence

_WEIGHING = "Comparing senses with categories"


class Signs(NamedTuple):
    """One sense against one category. The paragraph is the one that lists the word."""

    # Cosines of the model's vectors.
    definition_to_paragraph: float
    examples_to_listed_word: float
    # Shares of related words that 分類語彙表 lists close by. A field is a 中項目.
    synonyms_in_field: float
    defining_words_in_topic: float
    # Against the definitions of the other members.
    wording_of_paragraph: float
    wording_of_topic: float
    # The votes of other words' senses for the topic.
    sibling_synsets: float
    definitions_worded_alike: float
    definitions_with_close_vectors: float
    # A word's main meaning tends to open a large paragraph, and to lend the category its name.
    paragraph_size: float
    opens_paragraph: float
    shares_kanji_with_label: float


@dataclass(frozen=True)
class SignRows:
    """A row for each candidate number of each question, in order."""

    signs: np.ndarray
    # The row's question.
    questions: np.ndarray
    # Of the words in the definition that 分類語彙表 lists: the more, the more silence tells.
    defining_words: np.ndarray
    # Rows have the same value where senses that a dictionary sets apart would share a number.
    claims: np.ndarray


def gather_signs(
    thesaurus: Thesaurus, questions: Sequence[Question], cache: VectorCache
) -> SignRows:
    vectors = _Vectors(thesaurus, questions, cache)
    cache.progress(_WEIGHING, 0, len(questions))
    wording, members = Wording(thesaurus.questions, japanese_terms), list(thesaurus.listings)
    by_paragraph = GroupWording(wording, members, paragraph_of)
    by_topic = GroupWording(wording, members, topic_of)
    siblings = Siblings(thesaurus.questions)
    alike = LikeDefinitions(
        thesaurus.questions, questions, wording, vectors.definitions.__getitem__
    )
    rows, owners, lengths, claims = [], [], [], []
    claimed: dict[Hashable, int] = {}
    for index, question in enumerate(questions):
        cache.progress(_WEIGHING, index, len(questions))
        text = definition_span(question.sense).text
        synonyms, defining = (
            _places_of_others(thesaurus, question, related)
            for related in (
                [(synonym, "") for synonym in question.sense.synonyms],
                [word[:2] for word in defining_words(text)],
            )
        )
        of_siblings = siblings.support(question)
        worded_alike = alike.support_by_wording(question)
        with_close_vectors = alike.support_by_vector(question)
        for number in question.numbers:
            places = [place for place in question.places if place.number == number]
            paragraphs = [thesaurus.paragraphs[paragraph_of(place)] for place in places]
            signs = Signs(
                *vectors.cosines(question.sense, places),
                synonyms_in_field=_share(synonyms, places, _field_of),
                defining_words_in_topic=_share(defining, places, topic_of),
                wording_of_paragraph=max(by_paragraph.likeness(text, at) for at in places) ** 0.5,
                wording_of_topic=by_topic.likeness(text, places[0]) ** 0.5,
                sibling_synsets=of_siblings[number],
                definitions_worded_alike=worded_alike[number],
                definitions_with_close_vectors=with_close_vectors[number],
                paragraph_size=math.log(max(map(len, paragraphs))),
                opens_paragraph=any(paragraph[0] in places for paragraph in paragraphs),
                shares_kanji_with_label=any(
                    kanji in thesaurus.labels[number] for kanji in kanji_of(places[0].word)
                ),
            )
            rows.append(signs)
            owners.append(index)
            lengths.append(len(defining))
            claims.append(claimed.setdefault((entry_of(question.sense), number), len(claimed)))
    return SignRows(*map(np.array, (rows, owners, lengths, claims)))


def entry_of(sense: Sense) -> Hashable:
    """An entry's senses were written to differ. WordNet's are too fine for that: each is alone."""
    return sense.source.key, sense.word, sense.reading, sense.synset


class _Vectors:
    """Standardised over the whole dictionary, so that a benchmark sees what the table does."""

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
        self._members = embed(self._listings.values())
        self._centres = {
            key: unit(self._of_members(members).mean(axis=0))
            for key, members in thesaurus.paragraphs.items()
        }
        senses = [sense for sense, _ in (*thesaurus.questions, *questions)]
        definitions = embed(map(definition_span, senses))
        self.definitions = {span.text: vector for span, vector in definitions.items()}
        self._examples = embed(each for sense in senses for each in example_spans(sense))

    def cosines(self, sense: Sense, places: Sequence[Member]) -> tuple[float, float]:
        definition = self.definitions[definition_span(sense).text]
        to_centre = max(self._centres[paragraph_of(place)] @ definition for place in places)
        listed = self._of_members(places)
        examples = [(listed @ self._examples[each]).max() for each in example_spans(sense)]
        return float(to_centre), sum(examples) / max(1, len(examples))

    def _of_members(self, members: Sequence[Member]) -> Floats:
        return np.array([self._members[self._listings[member]] for member in members])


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
