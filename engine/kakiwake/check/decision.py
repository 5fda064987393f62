"""Weighs the language model's scores with the screen's evidence, into a chance of error."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.evidence import Features
from kakiwake.check.finding import Sensitivity
from kakiwake.check.network import Network
from kakiwake.check.screen import Doubt
from kakiwake.check.tables import DECISION, SCREEN
from kakiwake.folders import data_folder
from kakiwake.language.words import parsing_cost
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.span_scores import SpanScore, compare_wordings

# Characters on each side of a doubt that are tokenised and tagged again.
_REACH = 60


class Decision:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.model_name = str(network.arrays["model"])

    @classmethod
    def load(cls, tables: Path, model_name: str) -> "Decision":
        """The user's own fit if it is for this model and these tables, or else the shipped one."""
        if (own := data_folder() / DECISION).exists():
            decision = cls(Network.load(own))
            is_current = decision.network.arrays["screen"] == screen_digest(tables)
            if decision.model_name == model_name and is_current:
                return decision
        return cls(Network.load(tables / DECISION))

    def threshold(self, sensitivity: Sensitivity) -> float:
        return float(self.network.arrays[sensitivity])

    def chances(self, features: Features) -> NDArray[np.float64]:
        return calibrated(self.network.log_odds(features), self.network.arrays["calibration"])


def calibrated(log_odds: NDArray[np.float32], line: NDArray[np.float64]) -> NDArray[np.float64]:
    chances: NDArray[np.float64] = 1 / (1 + np.exp(-(line[0] * log_odds + line[1])))
    return chances


def screen_digest(tables: Path) -> int:
    return zlib.crc32((tables / SCREEN).read_bytes())


def decision_features(model: LanguageModel, doubts: Sequence[Doubt]) -> Features:
    wordings = [_wordings(doubt) for doubt in doubts]
    scores = compare_wordings(model, wordings)
    unknown = model.manifest.unknown_id
    return np.array(
        [
            [
                *doubt.evidence,
                doubt.log_odds,
                parsing_cost(pair[0]) - parsing_cost(pair[1]),
                rival.total - written.total,
                *_span_features(written, unknown),
                *_span_features(rival, unknown),
            ]
            for doubt, pair, (written, rival) in zip(doubts, wordings, scores, strict=True)
        ],
        dtype=np.float32,
    )


def _wordings(doubt: Doubt) -> tuple[str, str]:
    before = doubt.sentence[max(0, doubt.start - _REACH) : doubt.start]
    after = doubt.sentence[doubt.end : doubt.end + _REACH]
    return before + doubt.written + after, before + doubt.rival + after


def _span_features(span: SpanScore, unknown: int) -> list[float]:
    return [
        span.total,
        span.log_probs[0],
        span.best_log_prob,
        len(span.tokens) > 1,
        len(span.tokens) > 2,
        len(span.log_probs) < len(span.tokens),
        unknown in span.tokens,
    ]
