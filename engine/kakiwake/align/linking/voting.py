"""The alignment paper's voting, between a sense's examples and its word's lists in 分類語彙表."""

from collections.abc import Sequence

import numpy as np

from kakiwake.align.cache import VectorCache
from kakiwake.align.corpora.choices import Method
from kakiwake.align.corpora.corpus import Tagged
from kakiwake.align.corpora.methods import Recipe, collect_votes
from kakiwake.align.linking.stand_ins import example_spans
from kakiwake.align.linking.thesaurus import Question, Thesaurus
from kakiwake.dictionary.links import WordSense
from kakiwake.dictionary.senses import Sense

# In log-odds. The best on the core dictionary's tuning part.
_VOTE_WEIGHT = 3


def entry_name(sense: Sense) -> str:
    """方 (かた) and 方 (ほう) are two words, and each dictionary divides a word its own way."""
    return f"{sense.word} {sense.reading} {sense.source.key}"


def tagged_uses(
    thesaurus: Thesaurus, questions: Sequence[Question]
) -> tuple[list[Tagged], list[Tagged]]:
    """The two corpora: uses tagged with a sense, and uses tagged with a category."""
    senses = [
        Tagged(entry_name(sense), sense.id, span)
        for sense, _ in questions
        for span in example_spans(sense)
    ]
    places = {entry_name(sense): places for sense, places in questions}
    categories = [
        Tagged(word, place.number, thesaurus.listings[place])
        for word, own in places.items()
        for place in own
    ]
    return senses, categories


def vote_odds(
    thesaurus: Thesaurus, questions: Sequence[Question], cache: VectorCache
) -> np.ndarray:
    """What each candidate of each question gains by its share of the votes above an even one."""
    voters = [each for each in questions if len(each.numbers) > 1 and example_spans(each.sense)]
    corpora = tagged_uses(thesaurus, voters)
    votes = collect_votes(*corpora, Recipe(Method.POOLED), cache) if voters else {}
    margins = [
        own[number] / sum(own.values()) - 1 / len(question.numbers) if own else 0
        for question in questions
        for own in [votes.get(WordSense(entry_name(question.sense), question.sense.id))]
        for number in question.numbers
    ]
    return np.array([_VOTE_WEIGHT * margin for margin in margins])
