"""Links senses that have only English glosses, by those of each category's other words."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from kakiwake.align.linking.signs import SignRows, entry_of
from kakiwake.align.linking.stand_ins import definition_span
from kakiwake.align.linking.thesaurus import Question, Thesaurus, paragraph_of, topic_of
from kakiwake.align.linking.wording import GroupWording, Wording, english_terms
from kakiwake.dictionary import jmdict


class GlossSigns(NamedTuple):
    """One sense against one category, as in `Signs`."""

    wording_of_paragraph: float
    wording_of_topic: float


def jmdict_questions(thesaurus: Thesaurus) -> list[Question]:
    """One for each sense of a listed word, whichever of its spellings is listed."""
    questions: dict[str, Question] = {}
    for member in thesaurus.listings:
        word = member.word if jmdict.spelt(member.word) else member.word.removesuffix("する")
        reading = member.reading if word == member.word else member.reading.removesuffix("する")
        for article, form in jmdict.spelt(word):
            for sense in article.senses(form) if form.reading == reading else ():
                questions.setdefault(sense.id, Question(sense, [])).places.append(member)
    return list(questions.values())


def gather_gloss_signs(
    thesaurus: Thesaurus, glossed: Sequence[Question], questions: Sequence[Question]
) -> SignRows:
    """`glossed` gives the categories their wording. The questions' definitions are English too."""
    wording, members = Wording(glossed, english_terms), list(thesaurus.listings)
    by_paragraph = GroupWording(wording, members, paragraph_of)
    by_topic = GroupWording(wording, members, topic_of)
    rows, owners, claims = [], [], []
    claimed: dict[Hashable, int] = {}
    for index, question in enumerate(questions):
        text = definition_span(question.sense).text
        for number in question.numbers:
            places = [place for place in question.places if place.number == number]
            signs = GlossSigns(
                wording_of_paragraph=max(by_paragraph.likeness(text, at) for at in places) ** 0.5,
                wording_of_topic=by_topic.likeness(text, places[0]) ** 0.5,
            )
            rows.append(signs)
            owners.append(index)
            claims.append(claimed.setdefault((entry_of(question.sense), number), len(claimed)))
    signs_of = np.array(rows).reshape(-1, len(GlossSigns._fields))
    return SignRows(signs_of, np.array(owners, int), np.zeros(len(rows)), np.array(claims, int))
