"""The alignment paper's task on the core dictionary: its senses against 分類語彙表."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from kakiwake.align.cache import VectorCache
from kakiwake.align.corpora.corpus import Gold, Tagged, representatives
from kakiwake.align.corpora.scores import Scores, score_table
from kakiwake.align.corpora.votes import RULES
from kakiwake.align.linking.glosses import GlossSigns, gather_gloss_signs, jmdict_questions
from kakiwake.align.linking.signs import gather_signs
from kakiwake.align.linking.stand_ins import example_spans
from kakiwake.align.linking.table import (
    GLOSS_CALIBRATION,
    GLOSS_WEIGHTS,
    confident,
    log_odds,
    rank_links,
)
from kakiwake.align.linking.thesaurus import Question, Thesaurus
from kakiwake.align.linking.voting import entry_name, tagged_uses, vote_odds
from kakiwake.dictionary.links import WordSense
from kakiwake.dictionary.senses import example_of
from kakiwake.dictionary.written import labels_of
from kakiwake.documents.rows import read_rows
from kakiwake.errors import KakiwakeError
from kakiwake.lab.evaluate.alignment import REPORTED, Trial, score_baseline, score_method
from kakiwake.lab.evaluate.alignment_links import Case, fit
from kakiwake.lab.evaluate.split import Split, part_of
from kakiwake.model.vectors import Occurrence

_SENTENCES_A_NUMBER = 8
# A method, and its scores by the way that it decides.
Result = tuple[str, dict[str, Scores]]


def labelled_questions(thesaurus: Thesaurus, part: Split) -> list[Question]:
    """The labelled plain senses of the words that 分類語彙表 lists."""
    return [
        question
        for question in thesaurus.questions
        if labels_of(question.sense) and part_of(question.sense.word) == part
    ]


def with_a_choice(questions: Sequence[Question], limit: int | None) -> list[Question]:
    """Of the words that have two or more numbers."""
    ambiguous = [question for question in questions if len(question.numbers) > 1]
    if not ambiguous:
        raise KakiwakeError("分類語彙表 gives none of the core dictionary's words several numbers.")
    words = set(list(dict.fromkeys(entry_name(sense) for sense, _ in ambiguous))[:limit])
    return [question for question in ambiguous if entry_name(question.sense) in words]


def halves(questions: Sequence[Question]) -> Trial:
    """Half of each sense's examples keep their sense, and half are tagged with its label."""
    senses, categories = [], []
    for sense, _ in questions:
        spans = example_spans(sense)
        senses += [Tagged(entry_name(sense), sense.id, span) for span in spans[::2]]
        categories += [Tagged(entry_name(sense), labels_of(sense)[0], span) for span in spans[1::2]]
    return Trial(senses, categories, _gold(questions))


def unlabelled(thesaurus: Thesaurus, questions: Sequence[Question], tagged: Path | None) -> Trial:
    """No label is seen. A category's uses are its list of members, and any `tagged` sentences."""
    senses, categories = tagged_uses(thesaurus, questions)
    if tagged:
        names = {(at.word, at.reading): entry_name(sense) for sense, own in questions for at in own}
        rows = read_rows(tagged, ("word", "reading", "bunrui_no", "sentence"), lambda *row: row)
        uses = [
            Tagged(names[word, reading], number, Occurrence(use.text, use.start, use.end))
            for word, reading, number, sentence in rows
            if (word, reading) in names and (use := example_of(word, sentence)).word
        ]
        chosen = representatives(uses, _SENTENCES_A_NUMBER).values()
        categories += [uses[row] for own in chosen for row in own]
    return Trial(senses, categories, _gold(questions))


def score_voting(trial: Trial, cache: VectorCache) -> Iterator[Result]:
    yield "most frequent", {"": score_baseline([trial])}
    for name, recipe in REPORTED.items():
        if not recipe.shared_tags:
            yield name, score_method([trial], recipe, RULES, cache)


def score_linking(
    thesaurus: Thesaurus, questions: Sequence[Question], cache: VectorCache
) -> Iterator[Result]:
    """The shipped table's methods: that for Japanese definitions, and that for English glosses."""
    odds = log_odds(gather_signs(thesaurus, questions, cache))
    yield "score", _decided(questions, odds)
    odds = odds + vote_odds(thesaurus, questions, cache)
    yield "score and pooled votes", _decided(questions, odds)
    sign_rows = gather_gloss_signs(thesaurus, jmdict_questions(thesaurus), _in_english(questions))
    yield "glosses", _decided(questions, log_odds(sign_rows, GLOSS_WEIGHTS, GLOSS_CALIBRATION))


def fit_glosses(thesaurus: Thesaurus, questions: Sequence[Question]) -> Iterator[str]:
    sign_rows = gather_gloss_signs(thesaurus, jmdict_questions(thesaurus), _in_english(questions))
    cases = [Case(each, set(labels_of(each.sense)), others_are_wrong=True) for each in questions]
    for values in fit(cases, sign_rows, kind=GlossSigns):
        yield str(type(values)(*(round(value, 2) for value in values)))


def _decided(questions: Sequence[Question], odds: np.ndarray) -> dict[str, Scores]:
    gold = _gold(questions)
    ranked = dict(zip(gold, rank_links(questions, odds), strict=True))
    return {
        "best": score_table({key: tuple(links[:1]) for key, links in ranked.items()}, gold),
        "confident": score_table({key: confident(links) for key, links in ranked.items()}, gold),
    }


def _in_english(questions: Sequence[Question]) -> list[Question]:
    return [Question(replace(sense, definition=sense.gloss), places) for sense, places in questions]


def _gold(questions: Sequence[Question]) -> Gold:
    return {WordSense(entry_name(sense), sense.id): set(labels_of(sense)) for sense, _ in questions}
