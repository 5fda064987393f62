"""The fitted part of the screen and of the decision: small networks, averaged."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Network:
    """Each array's first axis runs over the members of an ensemble."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = dict(arrays)

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as arrays:
            return cls(arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self.arrays)

    def log_odds(self, features: NDArray[Any]) -> NDArray[np.float32]:
        """One number for each row of features."""
        values = features.astype(np.float32)
        for layer in range(3):
            values = np.maximum(values, 0) if layer else values
            values = values @ self.arrays[f"weights_{layer}"] + self.arrays[f"bias_{layer}"]
        log_odds: NDArray[np.float32] = values[..., 0].mean(axis=0)
        return log_odds
