"""The fitted part of the screen and of the decision: small networks, averaged."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.features import Features
from kakiwake.storage import damage_error, write_atomically

_VERSION = 2


class OtherReleaseError(Exception):
    """The file is sound, but its columns are another release's."""


class Network:
    """Each layer's first axis runs over the members of an ensemble."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = dict(arrays)
        # It takes these from whatever it is given, by name.
        self.features: tuple[str, ...] = tuple(self.arrays["features"].tolist())

    @classmethod
    def load(cls, path: Path) -> "Network":
        try:
            with np.load(io.BytesIO(path.read_bytes())) as stored:
                arrays = dict(stored)
            if arrays.pop("version") != _VERSION:
                raise OtherReleaseError
            return cls(arrays)
        except (ValueError, KeyError, EOFError, BadZipFile) as error:
            raise damage_error(path, str(error)) from error

    def save(self, path: Path) -> None:
        packed = io.BytesIO()
        np.savez_compressed(packed, allow_pickle=False, version=_VERSION, **self.arrays)
        write_atomically(path, packed.getvalue())

    def log_odds(self, features: Features) -> NDArray[np.float32]:
        """One number for each row."""
        values = features.select(self.features).values.astype(np.float32)
        hidden = values
        for layer in range(3):
            hidden = np.maximum(hidden, 0) if layer else hidden
            hidden = hidden @ self.arrays[f"weights_{layer}"] + self.arrays[f"bias_{layer}"]
        log_odds: NDArray[np.float32] = (hidden + values @ self.arrays["direct"])[..., 0].mean(
            axis=0
        )
        return log_odds
