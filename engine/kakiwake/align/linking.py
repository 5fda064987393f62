"""Scores each sense's candidate categories, and keeps the links that are not doubtful."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kakiwake.align.cache import VectorCache
from kakiwake.align.evidence import Evidence, Signs, gather_evidence
from kakiwake.align.thesaurus import Question, Thesaurus
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.links import Link, Table, WordSense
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


# Fitted for the default model by `kakiwake evaluate links --fit`.
SIGN_WEIGHTS = Signs(
    definition_to_nearest_members=1.18,
    definition_to_paragraph=1.51,
    examples_to_listed_word=1.08,
    synonyms_in_topic=0.41,
    synonyms_in_field=0.45,
    defining_words_in_topic=2.73,
    defining_words_in_field=0.58,
    head_words_in_paragraph=1.13,
    wording_of_paragraph=1.07,
    wording_of_topic=2.28,
    paragraph_size=0.23,
    opens_paragraph=0.38,
)
CALIBRATION = Calibration(
    bias=-0.34, strength=1.47, share_among_candidates=0.44, candidates=-1.02, defining_words=-0.79
)


def link_dictionaries(library: Library, cache: VectorCache) -> Table:
    """Every sense of every word that 分類語彙表 lists."""
    thesaurus = Thesaurus(library, cache.progress)
    evidence = gather_evidence(thesaurus, thesaurus.questions, cache)
    ranked = rank_links(thesaurus.questions, log_odds(evidence))
    return {
        WordSense(sense.word, sense.id): confident(links)
        for (sense, _), links in zip(thesaurus.questions, ranked, strict=True)
    }


def confident(links: Sequence[Link]) -> tuple[Link, ...]:
    return tuple(link for link in links if link.score >= LEAST_SCORE)


def log_shares(evidence: Evidence, weights: Sequence[float]) -> np.ndarray:
    """The log-softmax of the weighted signs, over each question's candidates."""
    strength = evidence.signs @ np.array(weights)
    totals = np.bincount(evidence.questions, np.exp(strength))
    shares: np.ndarray = strength - np.log(totals)[evidence.questions]
    return shares


def log_odds(
    evidence: Evidence,
    weights: Sequence[float] = SIGN_WEIGHTS,
    calibration: Calibration = CALIBRATION,
) -> np.ndarray:
    candidates = np.bincount(evidence.questions)[evidence.questions]
    odds: np.ndarray = (
        calibration.bias
        + calibration.strength * evidence.signs @ np.array(weights)
        + calibration.share_among_candidates * log_shares(evidence, weights)
        + calibration.candidates * np.log(candidates)
        + calibration.defining_words * np.log1p(evidence.defining_words)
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
