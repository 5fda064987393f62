"""Fits the decision, calibrates it and sets its thresholds, all on out-of-fold predictions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.decision import (
    WORTH_PROBING,
    calibrated,
    score_doubts,
    screen_digest,
)
from kakiwake.check.homophones.evidence import Features
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.screen import Screen
from kakiwake.check.homophones.suspicion import Suspicion, suspicions_from
from kakiwake.lab.data.benchmark import ERRORS_PER_CHARACTER, GENERAL, TEXTBOOK
from kakiwake.lab.train.decision_examples import CLEAN, MADE, Case, gather_cases
from kakiwake.lab.train.network_training import fit_logistic, train_network
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.span_scores import vector_contrasts
from kakiwake.progress import Progress

# False marks per 1,000 characters: a little under what is promised, to allow for other text.
_FALSE_MARKS = {"low": 0.08, "normal": 0.25, "high": 0.85}
# Real mistakes are few, and harder than made ones.
_WEIGHTS = {GENERAL: 3.0, "technical": 3.0, TEXTBOOK: 1.5, MADE: 0.3}
_PROBE_PENALTY = 0.025
_FOLDS = 5
_DOUBTS_A_BATCH = 300
_SCORING = "Scoring the examples"


def fit_decision(
    model: LanguageModel, tables: Path, benchmark: Path, corpus: Path | None, progress: Progress
) -> Network:
    progress("Gathering examples", 0, 0)
    cases = list(gather_cases(Screen(tables), benchmark, corpus))
    doubts = [doubt for case in cases for doubt in case.doubts]
    features, contrasts = [], []
    for start in range(0, len(doubts), _DOUBTS_A_BATCH):
        progress(_SCORING, start, len(doubts))
        scored, spans = score_doubts(model, doubts[start : start + _DOUBTS_A_BATCH])
        features.append(scored)
        contrasts.append(vector_contrasts(model, spans))
    progress("Fitting the decision", 0, 0)
    network, log_odds = cross_train(cases, np.concatenate(features), np.concatenate(contrasts))
    network.arrays.update(calibrate(cases, log_odds))
    network.arrays.update(
        model=np.array(model.name),
        fingerprint=np.array(model.manifest.fingerprint),
        screen=np.array(screen_digest(tables)),
    )
    return network


def cross_train(
    cases: Sequence[Case], features: Features, contrasts: Features
) -> tuple[Network, NDArray[np.float32]]:
    """The mean of the folds' networks and probes, and each doubt's out-of-fold log-odds."""
    sizes = [len(case.doubts) for case in cases]
    labels = np.array([label for case in cases for label in case.labels])
    weights = np.repeat([_WEIGHTS.get(case.source, 1.0) for case in cases], sizes)
    folds = np.repeat([case.family % _FOLDS for case in cases], sizes)
    splits = [folds != fold for fold in range(_FOLDS)]
    unprobed = np.zeros(len(labels), np.float32)
    networks = []
    for seen in splits:
        network = train_network(
            features[seen], labels[seen], weights[seen], width=96, members=2, epochs=8, dropout=0.3
        )
        unprobed[~seen] = network.log_odds(features[~seen])
        networks.append(network.arrays)
    merged = {name: np.concatenate([one[name] for one in networks]) for name in networks[0]}

    # The probe has thousands of weights, so it needs every example and cannot favour a few.
    spread = contrasts.std(axis=0)
    inputs = np.column_stack([unprobed, contrasts / spread])
    log_odds, probes = unprobed.copy(), []
    for seen in splits:
        fitted = fit_logistic(inputs[seen], labels[seen], np.ones(seen.sum()), _PROBE_PENALTY)
        probes.append((fitted[1:-1] / spread / fitted[0]).astype(np.float32))
        probed = ~seen & (unprobed > WORTH_PROBING)
        log_odds[probed] += contrasts[probed] @ probes[-1]
    return Network({**merged, "probe": np.mean(probes, axis=0)}), log_odds


def calibrate(cases: Sequence[Case], log_odds: NDArray[np.float32]) -> dict[str, NDArray[Any]]:
    """The line from log-odds to chances, and each sensitivity's threshold."""
    characters: Counter[str] = Counter()
    for case in cases:
        characters[case.source] += case.characters
    genres = [source for source in characters if source.startswith(CLEAN)]
    # What one case stands for in 1,000 characters of a draft, the genres counting equally.
    rates = {genre: 1000 / characters[genre] / len(genres) for genre in genres}
    rates[GENERAL] = 1000 * ERRORS_PER_CHARACTER / sum(case.source == GENERAL for case in cases)
    line = fit_logistic(
        log_odds[:, None],
        np.array([label for case in cases for label in case.labels]),
        np.array([rates.get(case.source, 0) for case in cases for _ in case.doubts]),
    )
    false_marks = sorted(
        (
            (suspicion.chance, rates[case.source])
            for case, suspicion in suspicions_of(cases, calibrated(log_odds, line))
            if case.source in genres
        ),
        reverse=True,
    )
    chances, shares = np.array(false_marks).T
    levels = {
        name: np.interp(most, shares.cumsum(), chances) for name, most in _FALSE_MARKS.items()
    }
    return {"calibration": line, **{name: np.array(level) for name, level in levels.items()}}


def suspicions_of(cases: Sequence[Case], chances: NDArray[Any]) -> Iterator[tuple[Case, Suspicion]]:
    remaining = iter(chances)
    for case in cases:
        for found in suspicions_from(case.doubts, [next(remaining) for _ in case.doubts]).values():
            yield from ((case, suspicion) for suspicion in found)
