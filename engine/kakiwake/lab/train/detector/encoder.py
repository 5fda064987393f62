"""A BERT encoder whose matrices are frozen, with low-rank adapters in all but its lowest layers."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kakiwake.model.store import GLANCE_LAYER

_RANK = 128
# Left as they are, so that the model's file holds them once for both of its copies.
_SHARED_LAYERS = GLANCE_LAYER // 2
_DROPOUT = 0.05
_BLOCKS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)


class Adapted(nn.Module):
    """Linear layers that share an input, and so the first half of their adapter."""

    gain: Tensor
    matrix: Tensor

    def __init__(self, parts: list[nn.Linear]) -> None:
        super().__init__()
        self.parts = nn.ModuleList(parts)
        matrix = torch.cat([part.weight.detach() for part in parts])
        outputs, inputs = matrix.shape
        self.register_buffer("matrix", matrix, persistent=False)
        # Evens out the channels, a few of which are fifty times the rest.
        self.register_buffer("gain", torch.ones(inputs))
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, rows: Tensor) -> Tensor:
        bias = torch.cat([part.get_parameter("bias") for part in self.parts])
        return functional.linear(rows, self.matrix + self.up @ (self.down * self.gain), bias)

    def calibrate(self, rows: Tensor) -> None:
        sizes = rows.float().flatten(0, 1).square().mean(0).sqrt()
        self.gain.copy_(1 / sizes.clamp_min(sizes.median()))


class _Layer(nn.Module):
    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.heads = layer.attention.self.num_attention_heads
        self.norms = nn.ModuleList([layer.attention.output.LayerNorm, layer.output.LayerNorm])
        self.blocks = nn.ModuleList(
            Adapted([layer.get_submodule(name) for name in names]) for names in _BLOCKS
        )
        self.drop = nn.Dropout(_DROPOUT)

    def forward(self, rows: Tensor, visible: Tensor) -> Tensor:
        attend, mix, widen, narrow = self.blocks
        query, key, value = attend(rows).unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value, visible)
        rows = self.norms[0](rows + self.drop(mix(attended.transpose(1, 2).flatten(2))))
        result: Tensor = self.norms[1](rows + self.drop(narrow(functional.gelu(widen(rows)))))
        return result


class AdaptedEncoder(nn.Module):
    def __init__(self, base: Any) -> None:
        """`base` is a transformers encoder. Its layers' biases and norms are trained in place."""
        super().__init__()
        self.embeddings = base.requires_grad_(False).embeddings
        self.layers = nn.ModuleList(map(_Layer, base.encoder.layer))
        self.layers[:_SHARED_LAYERS].requires_grad_(False)
        self._vectors = {
            f"layer.{depth}.{name}": parameter.requires_grad_()
            for depth in range(_SHARED_LAYERS, len(self.layers))
            for name, parameter in base.encoder.layer[depth].named_parameters()
            if parameter.ndim == 1
        }

    def forward(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        """[token, hidden] at the glance and at the end, for rows packed with sentences."""
        sentence = (positions == 0).cumsum(1)
        visible = (sentence[:, :, None] == sentence[:, None])[:, None]
        own = self.embeddings
        rows = own.word_embeddings(ids) + own.position_embeddings(positions + own.padding_idx + 1)
        states = [own.LayerNorm(rows + own.token_type_embeddings.weight[0])]
        for depth, layer in enumerate(self.layers):
            # The first adapted layer then looks like the others, and needs no compiling of its own.
            rows = states[-1].requires_grad_() if depth == _SHARED_LAYERS else states[-1]
            states.append(layer(rows, visible))
        return states[GLANCE_LAYER].flatten(0, 1), states[-1].flatten(0, 1)

    def calibrate(self, ids: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        """Sets the gains, and returns the states."""
        hooks = [
            block.register_forward_pre_hook(lambda block, given: block.calibrate(*given))
            for block in self.modules()
            if isinstance(block, Adapted)
        ]
        with torch.no_grad():
            states = self.forward(ids, positions)
        for hook in hooks:
            hook.remove()
        return states

    def arrays(self) -> Iterator[tuple[str, Tensor]]:
        """As `export.adapters` merges them."""
        yield from ((f"encoder:{name}", vector) for name, vector in self._vectors.items())
        layers: Any = self.layers
        for depth, layer in enumerate(layers[_SHARED_LAYERS:], _SHARED_LAYERS):
            for names, block in zip(_BLOCKS, layer.blocks, strict=True):
                modules = " ".join(f"layer.{depth}.{name}" for name in names)
                for role in ("down", "up", "gain"):
                    yield f"{modules}:{role}", getattr(block, role)
