"""Sense-to-分類語彙表 links against checked ones, and the fit of their scores."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kakiwake.align.corpora.corpus import Gold
from kakiwake.align.linking.signs import SignRows, Signs, entry_of
from kakiwake.align.linking.table import Calibration, log_odds, log_shares
from kakiwake.align.linking.thesaurus import Question, Thesaurus
from kakiwake.dictionary.links import WordSense
from kakiwake.dictionary.senses import Sense
from kakiwake.dictionary.sources import WORDNET
from kakiwake.documents.rows import Sheet
from kakiwake.lab.evaluate.split import Split, part_of

_COLUMNS = ("word", "reading", "synset", "gold_bunrui_no")
_CANDIDATES = "candidates_from_wlsp2unidic"
_SHRINKAGE = 5.0
_FOLDS = 5


class CheckedLink(NamedTuple):
    word: str
    reading: str
    synset: str
    number: str
    candidates: list[str]


class Case(NamedTuple):
    question: Question
    right: set[str]
    # A checked link names one right number, and does not say that the others are wrong.
    others_are_wrong: bool
    in_dictionary: bool = True


def read_ambiguous_links(path: Path) -> list[CheckedLink]:
    """Those with two or more candidate numbers, the checked one among them."""

    def parse(word: str, reading: str, synset: str, number: str, candidates: str) -> CheckedLink:
        return CheckedLink(word, reading, synset, number, candidates.split("|"))

    links = Sheet(path).rows(_COLUMNS, parse, optional=[_CANDIDATES])
    return [link for link in links if len(link.candidates) > 1 and link.number in link.candidates]


def checked_cases(thesaurus: Thesaurus, links: Sequence[CheckedLink]) -> list[Case]:
    """The candidates are the file's. A synset that the dictionary lacks has no definition."""
    synsets = {sense.synset: sense for sense in thesaurus.senses}
    cases = []
    for link in links:
        if known := synsets.get(link.synset):
            synonyms = tuple(word for word in (known.word, *known.synonyms) if word != link.word)
            sense = replace(known, word=link.word, synonyms=synonyms)
        else:
            sense = Sense(WORDNET, link.word, link.reading, link.word, synset=link.synset)
        # Those under the word's lemma too, as in the table: あっち is listed as 彼方.
        looked_up = thesaurus.places(link.word, link.reading)
        places = [
            member
            for member in thesaurus.listings
            if member.number in link.candidates
            and (member.word == link.word or member.reading == link.reading or member in looked_up)
        ]
        if places:
            question = Question(sense, places)
            cases.append(
                Case(question, {link.number}, others_are_wrong=False, in_dictionary=bool(known))
            )
    return cases


def labelled_cases(thesaurus: Thesaurus, labels: Gold, links: Sequence[CheckedLink]) -> list[Case]:
    """Leaves out the words of the report part's links, and senses that have since been reworded.

    The other senses of a labelled one's entry come too, with no label: they compete with it.
    """
    reserved = {link.word for link in links if part_of(link.word) == Split.REPORT}
    cases = [
        Case(question, labels.get(key, set()), others_are_wrong=key in labels)
        for question in thesaurus.questions
        if (key := WordSense(question.sense.word, question.sense.id)).word not in reserved
    ]
    entries = {entry_of(case.question.sense) for case in cases if case.others_are_wrong}
    return [case for case in cases if entry_of(case.question.sense) in entries]


def cross_validate(cases: Sequence[Case], sign_rows: SignRows) -> np.ndarray:
    """Each candidate's log-odds, from a fit that saw no case of its word."""
    words = np.unique([case.question.sense.word for case in cases], return_inverse=True)[1]
    folds = (words % _FOLDS)[sign_rows.questions]
    odds = np.zeros(len(folds))
    for fold in range(_FOLDS):
        held_out = folds == fold
        odds[held_out] = log_odds(sign_rows, *fit(cases, sign_rows, ~held_out))[held_out]
    return odds


def fit(
    cases: Sequence[Case], sign_rows: SignRows, rows: np.ndarray | bool = True, kind: Any = Signs
) -> tuple[Any, Calibration]:
    """Maximum likelihood: of each label, and of each checked link among its candidates.

    The weights come as a `kind`, the named tuple that the signs are of.
    """
    from scipy.optimize import minimize  # type: ignore[import-untyped]

    right = np.array([number in case.right for case in cases for number in case.question.numbers])
    labelled = np.array([case.others_are_wrong for case in cases])[sign_rows.questions]
    spread = sign_rows.signs.std(axis=0) + 1e-6
    count = len(spread)

    def unpack(values: np.ndarray) -> tuple[Any, Calibration]:
        return kind(*(values[:count] / spread).tolist()), Calibration(*values[count:].tolist())

    def loss(values: np.ndarray) -> float:
        weights, calibration = unpack(values)
        odds = log_odds(sign_rows, weights, calibration)
        of_labels = np.logaddexp(0, np.where(right, -odds, odds))[labelled & rows].sum()
        of_links = -log_shares(sign_rows, weights)[right & ~labelled & rows].sum()
        size = _SHRINKAGE * (values[:count] ** 2).sum() + 0.3 * (values[count + 1 :] ** 2).sum()
        return float(of_labels + of_links + size)

    start = np.array([0.1] * count + [0, 1, 0.5, 0, 0, 0])
    bounds = [(0, 2)] * count + [(None, None), (0, None), (0, None)] + [(None, None)] * 3
    return unpack(minimize(loss, start, method="L-BFGS-B", bounds=bounds).x)
