"""Fits the decision, calibrates it and sets its thresholds, all on out-of-fold predictions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, groupby, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.decision import QUICK, calibrated
from kakiwake.check.homophones.features import Features, stacked
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.odds import odds_of
from kakiwake.check.homophones.opinions import with_opinions
from kakiwake.check.homophones.review import likely_words, review, style_features, usage_features
from kakiwake.check.homophones.screen import Screen, Sources
from kakiwake.check.homophones.suspicion import Suspicion, suspicions_from
from kakiwake.check.usage import Usage
from kakiwake.lab.data.benchmark import ERRORS_PER_CHARACTER, HARD_SLIPS, TEXTBOOK
from kakiwake.lab.data.corpus import Documents
from kakiwake.lab.train.decision_examples import (
    CLEAN,
    MADE,
    Amounts,
    Case,
    collect_cases,
    level,
    set_gates,
    with_doubts,
)
from kakiwake.lab.train.memo import Memo, remembered_opinions
from kakiwake.lab.train.network_training import fit_logistic, train_network
from kakiwake.model.language_model import LanguageModel
from kakiwake.progress import Progress

# Per 1,000 characters, in the mean over genres. At normal, other text too should stay under 0.2.
_FALSE_MARKS = {"low": 0.06, "normal": 0.17, "high": 1.0}
_AMOUNTS = Amounts(
    corpus_characters=300_000,
    made=5_000,
    made_in_guide=1_600,
    guide_phrases=6_000,
    rare_uses=14_000,
)
_PLAIN_AMOUNTS = Amounts(
    corpus_characters=0, made=1_500, made_in_guide=300, guide_phrases=2_000, rare_uses=0
)
# Doubts in 1,000 clean characters that get the closer look.
_LOOKS, _PLAIN_LOOKS = 2.5, 8
_REAL = "real"
# Made mistakes are easier than real ones. Weighed more, the few real ones are learnt by heart.
_WEIGHTS = {_REAL: 1.2, HARD_SLIPS: 2.0, MADE: 0.1}
# Only real mistakes show what real documents say of one, and only made ones are habits.
_WEIGHTS_IN_DOCUMENTS = {_REAL: 6.0, MADE: 0.45}
_FOLDS = 5
_DOUBTS_A_BATCH = 300


def fit_decision(
    model: LanguageModel,
    tables: Path,
    benchmark: Path,
    held_out: Documents,
    memo: Memo,
    progress: Progress,
) -> Network:
    screen = Screen(tables, model.detector)
    amounts = _AMOUNTS if model.detector else _PLAIN_AMOUNTS
    cases = collect_cases(screen.sources, benchmark, held_out, amounts)
    gates = set_gates(screen, cases)
    cases = list(with_doubts(screen, gates, cases, progress))
    features = score_cases(model, cases, memo, progress)
    progress("Fitting the decision", 0, 0)
    network, log_odds = cross_train(cases, features, members=4)
    evidence = stacked(doubt.evidence for case in cases for doubt in case.doubts)
    quick, quick_odds = cross_train(cases, evidence, members=2)
    worth_a_look = clean_level(cases, quick_odds, _LOOKS if model.detector else _PLAIN_LOOKS)
    log_odds = np.where(quick_odds >= worth_a_look, log_odds, quick_odds)
    line = calibration_line(cases, log_odds)
    suspected = suspicions_of(cases, calibrated(log_odds, line), screen.sources)
    usage_weights = fit_usage_weights(cases, suspected)
    own = {
        "calibration": line,
        "gates": gates,
        "worth_a_look": worth_a_look,
        **{QUICK + name: array for name, array in quick.arrays.items()},
        "usage_features": list(usage_weights),
        "usage_weights": list(usage_weights.values()),
        "model": model.name,
        "fingerprint": model.manifest.fingerprint,
        **thresholds(cases, reviewed(cases, suspected, usage_weights)),
    }
    return Network(network.arrays | {name: np.array(value) for name, value in own.items()})


def score_cases(
    model: LanguageModel, cases: Sequence[Case], memo: Memo, progress: Progress
) -> Features:
    opinions = remembered_opinions(memo)
    if not model.detector:
        del opinions["gap"]
    doubts, tables = [doubt for case in cases for doubt in case.doubts], []
    for start in range(0, len(doubts), _DOUBTS_A_BATCH):
        progress("Scoring the examples", start, len(doubts))
        tables.append(with_opinions(model, doubts[start : start + _DOUBTS_A_BATCH], opinions))
    return stacked(tables)


def cross_train(
    cases: Sequence[Case], features: Features, members: int
) -> tuple[Network, NDArray[np.float32]]:
    """The mean of the folds' networks, and each doubt's out-of-fold log-odds."""
    sizes = [len(case.doubts) for case in cases]
    labels = np.array([label for case in cases for label in case.labels])
    weights = np.repeat([_weight(case, _WEIGHTS) for case in cases], sizes)
    folds = np.repeat([case.family % _FOLDS for case in cases], sizes)
    log_odds, networks = np.zeros(len(labels), np.float32), []
    for seen in (folds != fold for fold in range(_FOLDS)):
        network = train_network(
            features.take(seen),
            labels[seen],
            weights[seen],
            width=128,
            members=members,
            epochs=16,
            dropout=0.3,
            input_dropout=0.45,
        )
        log_odds[~seen] = network.log_odds(features.take(~seen))
        networks.append(network.arrays)
    merged = {name: np.concatenate([one[name] for one in networks]) for name in networks[0]}
    return Network(merged | {"features": np.array(features.names)}), log_odds


def clean_level(cases: Sequence[Case], log_odds: NDArray[np.float32], rate: float) -> float:
    """The log-odds that `rate` doubts reach in 1,000 characters of clean text."""
    clean = [case.source.startswith(CLEAN) for case in cases]
    characters = sum(len(case.sentence) for case in compress(cases, clean))
    own = log_odds[np.repeat(clean, [len(case.doubts) for case in cases])]
    return level(own.tolist(), rate * characters / 1000)


def calibration_line(cases: Sequence[Case], log_odds: NDArray[np.float32]) -> NDArray[Any]:
    """From log-odds to chances."""
    rates = _rates(cases)
    return fit_logistic(
        log_odds[:, None],
        np.array([label for case in cases for label in case.labels]),
        np.array([rates.get(case.source, 0) for case in cases for _ in case.doubts]),
    )


def suspicions_of(
    cases: Sequence[Case], chances: NDArray[Any], sources: Sources
) -> list[list[Suspicion]]:
    remaining = iter(chances)
    return [
        suspicions_from(case.doubts, list(islice(remaining, len(case.doubts))), sources)
        for case in cases
    ]


def fit_usage_weights(
    cases: Sequence[Case], suspected: Sequence[list[Suspicion]]
) -> dict[str, float]:
    """How far each sign from the document moves a suspicion's log-odds."""
    rows, labels, weights = [], [], []
    for own, found, usage in _by_document(cases, suspected):
        likely, style = likely_words(found), style_features(usage)
        for case, one in ((c, one) for c, some in zip(own, found, strict=True) for one in some):
            if len(case.document) > 1:
                signs = usage_features(one, usage, likely) | style
                rows.append({"log_odds": np.log(odds_of(one.chance))} | signs)
                labels.append(case.mistake is not None)
                weights.append(_weight(case, _WEIGHTS_IN_DOCUMENTS))
    names, values = Features.from_rows(rows)
    slope, *fitted, _ = fit_logistic(values, np.array(labels), np.array(weights), 1e-3).tolist()
    return {name: weight / slope for name, weight in zip(names[1:], fitted, strict=True)}


def reviewed(
    cases: Sequence[Case], suspected: Sequence[list[Suspicion]], weights: Mapping[str, float]
) -> list[tuple[Suspicion, ...]]:
    documents = _by_document(cases, suspected)
    return [one for _, found, usage in documents for one in review(found, usage, weights)]


def thresholds(cases: Sequence[Case], final: Sequence[Sequence[Suspicion]]) -> dict[str, float]:
    rates = _rates(cases)
    false_marks = [
        (suspicion.chance, rates[case.source])
        for case, found in zip(cases, final, strict=True)
        if case.source.startswith(CLEAN)
        for suspicion in found
    ]
    chances, shares = np.array(sorted(false_marks, reverse=True)).T
    return {
        name: float(np.interp(most, shares.cumsum(), chances))
        for name, most in _FALSE_MARKS.items()
    }


def _by_document(
    cases: Sequence[Case], suspected: Sequence[list[Suspicion]]
) -> Iterator[tuple[list[Case], list[list[Suspicion]], Usage]]:
    for _, group in groupby(zip(cases, suspected, strict=True), lambda pair: id(pair[0].document)):
        own, found = map(list, zip(*group, strict=True))
        usage = Usage()
        if any(found):
            usage.change(added=own[0].document)
        yield own, found, usage


def _is_real(case: Case) -> bool:
    return case.mistake is not None and case.source not in (TEXTBOOK, HARD_SLIPS, MADE)


def _weight(case: Case, weights: Mapping[str, float]) -> float:
    return weights.get(_REAL if _is_real(case) else case.source, 1.0)


def _rates(cases: Sequence[Case]) -> dict[str, float]:
    """What one case of a source stands for in 1,000 characters of a draft. Genres count equally."""
    characters: Counter[str] = Counter()
    for case in cases:
        if case.source.startswith(CLEAN):
            characters[case.source] += len(case.sentence)
    real = [case.source for case in cases if _is_real(case)]
    rates = {genre: 1000 / size / len(characters) for genre, size in characters.items()}
    return rates | dict.fromkeys(real, 1000 * ERRORS_PER_CHARACTER / len(real))
