"""The file of adapters, which turns the model that they were trained on into the detector.

A key is `OWNER:ROLE`. The owner is `head`, `encoder` for a vector that is replaced, or the names of
the linear layers that gain `up @ (down * gain)`.
"""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from kakiwake.model.store import ADAPTERS, DETECTOR_HEAD

# The large arrays are kept as multiples of a step, which is this share of their spread.
_STEPS = {"up": 1 / 7, "down": 1 / 7, "words": 1 / 4}


def pack_adapters(arrays: Mapping[str, Any], fingerprint: str) -> bytes:
    stored: dict[str, Any] = {"fingerprint": fingerprint}
    for key, array in arrays.items():
        if share := _STEPS.get(key.partition(":")[2]):
            step = np.float32(max(share * array.std(dtype=np.float32), np.abs(array).max() / 127))
            stored |= {key: np.rint(array / step).astype(np.int8), f"{key}_step": step}
        else:
            stored[key] = array.astype(np.float16) if array.ndim > 1 else array
    np.savez_compressed(packed := io.BytesIO(), **stored)
    return packed.getvalue()


def unpack_adapters(packed: bytes) -> dict[str, Any]:
    """The arrays that were packed, within their rounding."""
    with np.load(io.BytesIO(packed)) as stored:
        keys = (key for key in stored if key != "fingerprint" and not key.endswith("_step"))
        return {key: stored[key] * stored.get(f"{key}_step", 1) for key in keys}


def merge_adapters(model: Any, fingerprint: str, folder: Path) -> bool:
    """Changes `model` and writes the detector's head, unless the adapters are another model's."""
    with np.load(ADAPTERS) as stored:
        if stored["fingerprint"] != fingerprint:
            return False
        owners: dict[str, dict[str, Any]] = {}
        for key in sorted(stored.keys() - {"fingerprint"}):
            name, role = key.split(":")
            owners.setdefault(name, {})[role] = stored[key]
    head, encoder = owners.pop("head"), model.base_model.encoder
    for name, vector in owners.pop("encoder").items():
        encoder.get_parameter(name).data = torch.from_numpy(vector)
    for names, own in owners.items():
        change = (own["up"] * own["up_step"]) @ (own["down"] * own["down_step"] * own["gain"])
        for name, part in zip(names.split(), np.split(change, len(names.split())), strict=True):
            encoder.get_submodule(name).weight.data += torch.from_numpy(part)
    decoder = model.get_output_embeddings()
    table, bias = (part.detach().numpy() for part in (decoder.weight, decoder.bias))
    # The pieces' vectors are not stored: the detector reads the graphs' token table.
    own = {"piece_centre": table.mean(axis=0), "piece_bias": bias - bias.mean()}
    np.savez(folder / DETECTOR_HEAD, **head, **own)
    return True
