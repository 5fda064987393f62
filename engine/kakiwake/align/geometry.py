"""Makes a model's vectors comparable by cosine."""

import numpy as np

from kakiwake.model.detector import Floats

_TINY = np.float32(1e-6)


def standardised(vectors: Floats) -> Floats:
    """Raw vectors all point much the same way, and a few large dimensions decide their cosines."""
    scaled: Floats = (vectors - vectors.mean(axis=0)) / (vectors.std(axis=0) + _TINY)
    return scaled


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + _TINY)
    return scaled
