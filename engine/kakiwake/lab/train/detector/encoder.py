"""A BERT encoder with adapters in all but its lowest layers."""

from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kakiwake.lab.train.detector.adapted import Adapted, Frozen
from kakiwake.model.store import GLANCE_LAYER

# Left as they are, so that the model's file holds them once for both of its copies.
_SHARED_LAYERS = GLANCE_LAYER // 2
_BLOCKS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)
_NORMS = ("attention.output.LayerNorm", "output.LayerNorm")
_UNSEEN = -1e4


class _Layer(nn.Module):
    def __init__(self, layer: Any, *, adapted: bool) -> None:
        super().__init__()
        self.heads = layer.attention.self.num_attention_heads
        self.norms = nn.ModuleList(map(layer.get_submodule, _NORMS)).requires_grad_(adapted)
        self.blocks = nn.ModuleList(
            (Adapted if adapted else Frozen)([layer.get_submodule(name) for name in names])
            for names in _BLOCKS
        )

    def forward(self, rows: Tensor, blinds: Tensor) -> Tensor:
        attend, mix, widen, narrow = self.blocks
        shape = len(blinds), -1, 3, self.heads, rows.shape[1] // self.heads
        query, key, value = attend(rows).view(shape).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, blinds)
        rows = self.norms[0](rows + mix(attended.transpose(1, 2).reshape(rows.shape)))
        result: Tensor = self.norms[1](rows + narrow(functional.gelu(widen(rows).float())))
        return result


class AdaptedEncoder(nn.Module):
    def __init__(self, base: Any) -> None:
        """`base` is a transformers encoder. Its layers' biases and norms are trained in place."""
        super().__init__()
        self.embeddings = base.requires_grad_(False).embeddings
        self.layers = nn.ModuleList(
            _Layer(layer, adapted=depth >= _SHARED_LAYERS)
            for depth, layer in enumerate(base.encoder.layer)
        )

    def forward(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        """[token, hidden] at the glance and at the end, for rows packed with sentences."""
        sentence = (positions == 0).cumsum(1)
        blinds = torch.where(sentence[:, :, None] == sentence[:, None], 0.0, _UNSEEN)[:, None]
        own = self.embeddings
        rows = own.word_embeddings(ids) + own.position_embeddings(positions + own.padding_idx + 1)
        states = [own.LayerNorm(rows + own.token_type_embeddings.weight[0]).flatten(0, 1)]
        for layer in self.layers:
            states.append(layer(states[-1], blinds))
        return states[GLANCE_LAYER], states[-1]

    def calibrate(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        """Quantises the matrices for inputs like these, and returns the states."""
        hooks = [
            block.register_forward_pre_hook(lambda block, given: block.calibrate(*given))
            for block in self.modules()
            if isinstance(block, Frozen)
        ]
        with torch.no_grad():
            states = self.forward(ids, positions)
        for hook in hooks:
            hook.remove()
        return states

    def arrays(self) -> Iterator[tuple[str, Tensor]]:
        for names, block in self._adapted_blocks():
            yield from block.arrays(names)
        yield from self._norms()

    def take_up(self, arrays: Mapping[str, Tensor]) -> None:
        for names, block in self._adapted_blocks():
            block.take_up(names, arrays)
        for name, parameter in self._norms():
            parameter.copy_(arrays[name])

    def _adapted_blocks(self) -> Iterator[tuple[list[str], Adapted]]:
        for depth, layer in self._adapted_layers():
            for names, block in zip(_BLOCKS, layer.blocks, strict=True):
                yield [f"layer.{depth}.{name}" for name in names], block

    def _norms(self) -> Iterator[tuple[str, Tensor]]:
        for depth, layer in self._adapted_layers():
            for name, norm in zip(_NORMS, layer.norms, strict=True):
                yield from norm.named_parameters(f"encoder:layer.{depth}.{name}")

    def _adapted_layers(self) -> list[tuple[int, Any]]:
        return list(enumerate(self.layers))[_SHARED_LAYERS:]
