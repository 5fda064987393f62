"""The fitted part of the screen and of the decision: small networks, averaged."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from kakiwake.storage import damage_error, write_atomically

_VERSION = 1


class Network:
    """Each array's first axis runs over the members of an ensemble."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = dict(arrays)

    @classmethod
    def load(cls, path: Path) -> "Network":
        try:
            with np.load(io.BytesIO(path.read_bytes())) as stored:
                arrays = dict(stored)
            if arrays.pop("version") != _VERSION:
                raise ValueError("it is from another release")
        except (ValueError, KeyError, EOFError, BadZipFile) as error:
            raise damage_error(path, str(error)) from error
        return cls(arrays)

    def save(self, path: Path) -> None:
        packed = io.BytesIO()
        np.savez_compressed(packed, allow_pickle=False, version=_VERSION, **self.arrays)
        write_atomically(path, packed.getvalue())

    def log_odds(self, features: NDArray[Any]) -> NDArray[np.float32]:
        """One number for each row of features."""
        values = features.astype(np.float32)
        for layer in range(3):
            values = np.maximum(values, 0) if layer else values
            values = values @ self.arrays[f"weights_{layer}"] + self.arrays[f"bias_{layer}"]
        log_odds: NDArray[np.float32] = values[..., 0].mean(axis=0)
        return log_odds
