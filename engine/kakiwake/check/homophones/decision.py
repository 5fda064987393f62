"""Weighs the models' opinions with the screen's evidence, into a chance of error."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.finding import Sensitivity
from kakiwake.check.homophones.features import stacked
from kakiwake.check.homophones.network import Network, OtherReleaseError
from kakiwake.check.homophones.opinions import OPINIONS, with_opinions
from kakiwake.check.homophones.screen import Doubt, Gates
from kakiwake.check.homophones.tables import DECISION, PLAIN_DECISION
from kakiwake.folders import data_folder
from kakiwake.model.language_model import LanguageModel

# Marks the arrays of the network that goes by the screen's evidence alone.
QUICK = "quick_"


class Decision:
    """The closer look is slow, so a quick network settles the doubts that are plainly weak."""

    def __init__(self, network: Network) -> None:
        self.network, arrays = network, network.arrays
        self._quick = Network(
            {name.removeprefix(QUICK): arrays[name] for name in arrays if name.startswith(QUICK)}
        )
        self.model_name = str(arrays["model"])
        self.gates = Gates(*arrays["gates"].tolist())
        names, weights = arrays["usage_features"].tolist(), arrays["usage_weights"].tolist()
        self.usage_weights: dict[str, float] = dict(zip(names, weights, strict=True))
        # Only the opinions that it was fitted with are asked for.
        wanted = {name.partition(".")[0] for name in network.features}
        self._opinions = {name: ask for name, ask in OPINIONS.items() if name in wanted}

    @classmethod
    def load(cls, tables: Path, tables_digest: str, model: LanguageModel) -> "Decision":
        """The user's own fit if it is for this model and these tables, or else a shipped one."""
        if (path := data_folder() / DECISION).exists():
            with suppress(OtherReleaseError):
                network = Network.load(path)
                if network.arrays["tables"] == tables_digest and (own := cls(network)).suits(model):
                    return own
        return cls(Network.load(tables / (DECISION if model.detector else PLAIN_DECISION)))

    def suits(self, model: LanguageModel) -> bool:
        return str(self.network.arrays["fingerprint"]) == model.manifest.fingerprint

    def threshold(self, sensitivity: Sensitivity) -> float:
        return float(self.network.arrays[sensitivity])

    def chances(self, model: LanguageModel, doubts: Sequence[Doubt]) -> NDArray[np.float64]:
        """The chance that each doubt is right, going by its sentence alone."""
        if not doubts:
            return np.zeros(0)
        log_odds = self._quick.log_odds(stacked(doubt.evidence for doubt in doubts))
        if asked := np.flatnonzero(log_odds >= self.network.arrays["worth_a_look"]).tolist():
            features = with_opinions(model, [doubts[at] for at in asked], self._opinions)
            log_odds[asked] = self.network.log_odds(features)
        return calibrated(log_odds, self.network.arrays["calibration"])


def calibrated(log_odds: NDArray[np.float32], line: NDArray[np.float64]) -> NDArray[np.float64]:
    chances: NDArray[np.float64] = 1 / (1 + np.exp(-(line[0] * log_odds + line[1])))
    return chances
