"""Weighs the language model's scores with the screen's evidence, into a chance of error."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.finding import Sensitivity
from kakiwake.check.homophones.evidence import Features
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.screen import Doubt
from kakiwake.check.homophones.tables import DECISION, SCREEN
from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder
from kakiwake.language.words import parsing_cost
from kakiwake.messages import Message
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.span_scores import SpanScore, compare_wordings, vector_contrasts

# Characters on each side of a doubt that are tokenised and tagged again.
_REACH = 60
# Below these log-odds a doubt is as good as settled, and is spared two more passes of the model.
WORTH_PROBING = -4.0


class Decision:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.model_name = str(network.arrays["model"])

    @classmethod
    def load(cls, tables: Path, model: LanguageModel) -> "Decision":
        """The user's own fit if it is for this model and these tables, or else the shipped one."""
        digest = screen_digest(tables)
        if (path := data_folder() / DECISION).exists():
            own = cls(Network.load(path))
            if own.suits(model) and own.network.arrays["screen"] == digest:
                return own
        shipped = cls(Network.load(tables / DECISION))
        if shipped.network.arrays["screen"] != digest:
            raise KakiwakeError(
                Message(
                    "The tables in {tables} are half rebuilt. Run `kakiwake fit tables`.",
                    tables=tables,
                )
            )
        return shipped

    def suits(self, model: LanguageModel) -> bool:
        return str(self.network.arrays["fingerprint"]) == model.manifest.fingerprint

    def threshold(self, sensitivity: Sensitivity) -> float:
        return float(self.network.arrays[sensitivity])

    def chances(self, model: LanguageModel, doubts: Sequence[Doubt]) -> NDArray[np.float64]:
        """The chance that each doubt is right."""
        if not doubts:
            return np.zeros(0)
        features, spans = score_doubts(model, doubts)
        log_odds = self.network.log_odds(features)
        # The probe reads one model's vectors, and would take noise from any other's.
        if self.suits(model) and len(close := np.flatnonzero(log_odds > WORTH_PROBING)):
            contrasts = vector_contrasts(model, [spans[index] for index in close])
            log_odds[close] += (contrasts * self.network.arrays["probe"]).sum(axis=1)
        return calibrated(log_odds, self.network.arrays["calibration"])


def calibrated(log_odds: NDArray[np.float32], line: NDArray[np.float64]) -> NDArray[np.float64]:
    chances: NDArray[np.float64] = 1 / (1 + np.exp(-(line[0] * log_odds + line[1])))
    return chances


def screen_digest(tables: Path) -> int:
    return zlib.crc32((tables / SCREEN).read_bytes())


def score_doubts(
    model: LanguageModel, doubts: Sequence[Doubt]
) -> tuple[Features, list[tuple[SpanScore, SpanScore]]]:
    wordings = [_wordings(doubt) for doubt in doubts]
    scores = compare_wordings(model, wordings)
    unknown = model.manifest.unknown_id
    features = np.array(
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
    return features, scores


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
