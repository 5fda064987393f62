"""Turns the model that the detector was trained from into the detector."""

from pathlib import Path
from typing import Any

import numpy as np
import torch

from kakiwake.model.store import ADAPTERS, DETECTOR_HEAD


def merge_adapters(model: Any, fingerprint: str, folder: Path) -> bool:
    """Changes `model` and writes the detector's head, unless the adapters are another model's."""
    with np.load(ADAPTERS) as stored:
        if stored["fingerprint"] != fingerprint:
            return False
        parts: dict[str, dict[str, Any]] = {}
        for key in stored.keys() - {"fingerprint"}:
            name, role = key.split(":")
            parts.setdefault(name, {})[role] = stored[key]
    head = parts.pop("head")
    for name, adapter in parts.items():
        linear = model.base_model.encoder.get_submodule(name)
        down, up, shift = (torch.from_numpy(adapter[r]).float() for r in ("down", "up", "shift"))
        linear.weight.data += (down @ up).T
        linear.bias.data += shift
    decoder = model.get_output_embeddings()
    table, bias = (part.detach().numpy() for part in (decoder.weight, decoder.bias))
    table = table - table.mean(axis=0)
    scales = np.abs(table).max(axis=1) / 127
    pieces = np.rint(table / scales[:, None]).astype(np.int8)
    own = {"pieces": pieces, "piece_scales": scales, "piece_bias": bias - bias.mean()}
    np.savez(folder / DETECTOR_HEAD, **head, **own)
    return True
