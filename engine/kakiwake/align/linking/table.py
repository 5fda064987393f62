"""Scores each sense's candidate categories, and keeps the links that are not doubtful."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kakiwake.align.cache import VectorCache
from kakiwake.align.linking.glosses import GlossSigns, gather_gloss_signs, jmdict_questions
from kakiwake.align.linking.signs import SignRows, Signs, gather_signs
from kakiwake.align.linking.thesaurus import Question, Thesaurus
from kakiwake.align.linking.voting import vote_odds
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.links import Link, Origin, Table, WordSense
from kakiwake.dictionary.written import labels_of
from kakiwake.model.store import DEFAULT_MODEL

LEAST_SCORE = 0.7


class Calibration(NamedTuple):
    """From the weighted signs to the log-odds that a link is right."""

    bias: float
    # A word's only number is still wrong for a sense when nothing speaks for it.
    strength: float
    share_among_candidates: float
    candidates: float
    defining_words: float
    # The shares that the word's other senses give to the same number.
    claimed_by_others: float


# Fitted for the default model by `kakiwake evaluate links --fit`.
SIGN_WEIGHTS = Signs(
    definition_to_paragraph=1.8,
    examples_to_listed_word=1.61,
    synonyms_in_field=0.52,
    defining_words_in_topic=2.2,
    wording_of_paragraph=0.46,
    wording_of_topic=1.94,
    sibling_synsets=1.4,
    definitions_worded_alike=0.91,
    definitions_with_close_vectors=1.79,
    paragraph_size=0.14,
    opens_paragraph=0.06,
    shares_kanji_with_label=0.3,
)
CALIBRATION = Calibration(
    bias=-0.53,
    strength=1.7,
    share_among_candidates=1.03,
    candidates=-0.39,
    defining_words=-0.54,
    claimed_by_others=-2.17,
)


# Fitted on the core dictionary's glosses by `kakiwake evaluate core-links --part tuning --fit`.
GLOSS_WEIGHTS = GlossSigns(wording_of_paragraph=1.33, wording_of_topic=5.08)
GLOSS_CALIBRATION = Calibration(0.35, 0.82, 1.5, 0.55, 0, -1.43)


def link_dictionaries(library: Library, cache: VectorCache) -> Table:
    """Every sense of every word that 分類語彙表 lists. A label comes before any score."""
    thesaurus = Thesaurus(library, cache.progress)
    sign_rows = gather_signs(thesaurus, thesaurus.questions, cache)
    odds = log_odds(sign_rows) + vote_odds(thesaurus, thesaurus.questions, cache)
    table = _linked(thesaurus.questions, odds, Origin.SCORE)
    glossed = jmdict_questions(thesaurus)
    sign_rows = gather_gloss_signs(thesaurus, glossed, glossed)
    odds = log_odds(sign_rows, GLOSS_WEIGHTS, GLOSS_CALIBRATION)
    # Most have no link, and rows that say so would only slow the first look-up.
    table |= {key: links for key, links in _linked(glossed, odds, Origin.GLOSSES).items() if links}
    for sense in thesaurus.senses:
        if labels := labels_of(sense):
            links = (Link(number, 1, Origin.LABEL) for number in labels)
            table[WordSense(sense.word, sense.id)] = tuple(links)
    return table


def _linked(questions: Sequence[Question], odds: np.ndarray, origin: Origin) -> Table:
    return {
        WordSense(sense.word, sense.id): tuple(
            each._replace(origin=origin) for each in confident(links)
        )
        for (sense, _), links in zip(questions, rank_links(questions, odds), strict=True)
    }


def confident(links: Sequence[Link]) -> tuple[Link, ...]:
    return tuple(link for link in links if link.score >= LEAST_SCORE)


def log_shares(sign_rows: SignRows, weights: Sequence[float]) -> np.ndarray:
    """The log-softmax of the weighted signs, over each question's candidates."""
    strength = sign_rows.signs @ np.array(weights)
    totals = np.bincount(sign_rows.questions, np.exp(strength))
    shares: np.ndarray = strength - np.log(totals)[sign_rows.questions]
    return shares


def log_odds(
    sign_rows: SignRows,
    weights: Sequence[float] = SIGN_WEIGHTS,
    calibration: Calibration = CALIBRATION,
) -> np.ndarray:
    candidates = np.bincount(sign_rows.questions)[sign_rows.questions]
    shares = log_shares(sign_rows, weights)
    claimed = np.bincount(sign_rows.claims, np.exp(shares))[sign_rows.claims] - np.exp(shares)
    odds: np.ndarray = (
        calibration.bias
        + calibration.strength * sign_rows.signs @ np.array(weights)
        + calibration.share_among_candidates * shares
        + calibration.candidates * np.log(candidates)
        + calibration.defining_words * np.log1p(sign_rows.defining_words)
        + calibration.claimed_by_others * np.minimum(claimed, 1) * (candidates > 1)
    )
    return odds


def rank_links(questions: Sequence[Question], odds: np.ndarray) -> list[list[Link]]:
    """Each question's candidates, best first."""
    scores = iter((1 / (1 + np.exp(-odds))).tolist())
    scored = ([Link(number, next(scores)) for number in each.numbers] for each in questions)
    return [sorted(links, key=lambda link: -link.score) for links in scored]


def table_notes(library: Library, model: str) -> list[str]:
    return [
        f"model: {model}; scores were calibrated for {DEFAULT_MODEL}",
        f"Links that score under {LEAST_SCORE} are left out.",
        "This table is computed from the sources below, and is under CC BY-NC-SA 3.0.",
        *(f"{each.name}: {each.credit}; {each.licence}" for each in library.sources()),
    ]
