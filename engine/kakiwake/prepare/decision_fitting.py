"""Fits the decision, calibrates it and sets its thresholds, all on out-of-fold predictions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from kakiwake.check.decision import calibrated, decision_features, screen_digest
from kakiwake.check.evidence import Features
from kakiwake.check.network import Network
from kakiwake.check.screen import Screen
from kakiwake.check.suspicion import Suspicion, suspicions_from
from kakiwake.model.language_model import LanguageModel
from kakiwake.prepare.decision_examples import CLEAN, MADE, Case, gather_cases
from kakiwake.prepare.examples import ERRORS_PER_CHARACTER, GENERAL
from kakiwake.prepare.network_training import train_network
from kakiwake.progress import Progress, Step

# False marks per 1,000 characters: a little under what is promised, to allow for other text.
_FALSE_MARKS = {"low": 0.08, "normal": 0.25, "high": 0.85}
_FOLDS = 5
_DOUBTS_A_BATCH = 300
_SCORING = Step("Scoring the examples", "例文を採点しています")


def fit_decision(
    model: LanguageModel, tables: Path, benchmark: Path, corpus: Path | None, progress: Progress
) -> Network:
    progress(Step("Gathering examples", "例文を集めています"), 0, 0)
    cases = list(gather_cases(Screen(tables), benchmark, corpus))
    doubts = [doubt for case in cases for doubt in case.doubts]
    batches = []
    for start in range(0, len(doubts), _DOUBTS_A_BATCH):
        progress(_SCORING, start, len(doubts))
        batches.append(decision_features(model, doubts[start : start + _DOUBTS_A_BATCH]))
    progress(Step("Fitting the decision", "判定を学習しています"), 0, 0)
    network, log_odds = cross_train(cases, np.concatenate(batches))
    network.arrays.update(calibrate(cases, log_odds))
    network.arrays.update(model=np.array(model.name), screen=np.array(screen_digest(tables)))
    return network


def cross_train(cases: Sequence[Case], features: Features) -> tuple[Network, NDArray[np.float32]]:
    """The ensemble of the folds' networks, and each doubt's log-odds from those that missed it."""
    sizes = [len(case.doubts) for case in cases]
    labels = np.array([label for case in cases for label in case.labels])
    weights = np.repeat([_weight(case) for case in cases], sizes)
    folds = np.repeat([case.family % _FOLDS for case in cases], sizes)
    log_odds = np.zeros(len(labels), np.float32)
    networks = []
    for fold in range(_FOLDS):
        seen = folds != fold
        network = train_network(
            features[seen], labels[seen], weights[seen], width=96, members=2, epochs=12, dropout=0.3
        )
        log_odds[~seen] = network.log_odds(features[~seen])
        networks.append(network.arrays)
    merged = {name: np.concatenate([one[name] for one in networks]) for name in networks[0]}
    return Network(merged), log_odds


def calibrate(cases: Sequence[Case], log_odds: NDArray[np.float32]) -> dict[str, NDArray[Any]]:
    """The line from log-odds to chances, and each sensitivity's threshold."""
    characters: Counter[str] = Counter()
    for case in cases:
        characters[case.source] += case.characters
    genres = [source for source in characters if source.startswith(CLEAN)]
    # What one case stands for in 1,000 characters of a draft, the genres counting equally.
    rates = {genre: 1000 / characters[genre] / len(genres) for genre in genres}
    rates[GENERAL] = 1000 * ERRORS_PER_CHARACTER / sum(case.source == GENERAL for case in cases)
    line = _logistic_line(
        log_odds,
        [label for case in cases for label in case.labels],
        [rates.get(case.source, 0) for case in cases for _ in case.doubts],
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


def _weight(case: Case) -> float:
    if case.mistake is None:
        return 1.0
    return 0.3 if case.source == MADE else 1.5


def _logistic_line(values: NDArray[Any], labels: list[bool], weights: list[float]) -> NDArray[Any]:
    inputs, targets, importance = (torch.tensor(x).double() for x in (values, labels, weights))
    line = torch.tensor([1.0, 0.0], dtype=torch.float64, requires_grad=True)
    optimiser: Any = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        total = torch.nn.functional.binary_cross_entropy_with_logits(
            line[0] * inputs + line[1], targets, importance, reduction="sum"
        )
        torch.autograd.backward(total)
        return total.detach()

    optimiser.step(loss)
    return line.detach().numpy()
