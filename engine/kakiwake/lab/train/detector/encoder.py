"""A frozen BERT encoder with low-rank adapters, made to train on a CPU.

Nearly all the arithmetic is products with frozen matrices, forwards and backwards. They run in 8
bits, at twice the speed of bfloat16, and so much as they will when the detector ships.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

RANK = 32
# The lowest layers learn little here, and are spared the backward pass.
_FROZEN_LAYERS = 3
_BLOCKS = (
    ("attention.self.query", "attention.self.key", "attention.self.value"),
    ("attention.output.dense",),
    ("intermediate.dense",),
    ("output.dense",),
)


def _integer_product(rows: Tensor, integers: Tensor) -> Tensor:
    step = rows.abs().amax(1, keepdim=True).clamp_min(1e-20) / 127
    product: Tensor = torch._int_mm((rows / step).round().to(torch.int8), integers) * step
    return product


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forth: Tensor, back: Tensor, scales: Tensor) -> Tensor:
        context.save_for_backward(back, scales)
        return _integer_product(rows, forth) * scales

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None, None]:
        back, scales = context.saved_tensors
        return _integer_product(gradients[0] * scales, back), None, None, None


class _Linear(nn.Module):
    """Linear layers that share an input, which is centred and balanced as in `export.quantise`."""

    def __init__(self, parts: Sequence[nn.Linear], sample: Tensor, *, adapted: bool) -> None:
        super().__init__()
        matrix = torch.cat([part.weight.detach() for part in parts]).T
        self.centre = sample.mean(0)
        spread = (sample - self.centre).abs().amax(0)
        balance = (spread.clamp_min(spread.median() / 2) / matrix.abs().amax(1)).sqrt()
        self.gain = 1 / balance / ((sample - self.centre) / balance).std()
        self.scales = (matrix / self.gain[:, None]).abs().amax(0) / 127
        self.forth = (matrix / self.gain[:, None] / self.scales).round().to(torch.int8).contiguous()
        self.back = self.forth.T.contiguous()
        self.bias = torch.cat([part.bias.detach() for part in parts]) + self.centre @ matrix
        self.adapted = adapted
        if adapted:
            self.down = nn.Parameter(torch.randn(len(matrix), RANK) / (3 * len(matrix)) ** 0.5)
            self.up = nn.Parameter(torch.zeros(RANK, matrix.shape[1]))
            self.shift = nn.Parameter(torch.zeros(matrix.shape[1]))

    def forward(self, rows: Tensor) -> Tensor:
        rows = (rows - self.centre) * self.gain
        frozen: Any = _FrozenProduct
        result: Tensor = frozen.apply(rows, self.forth, self.back, self.scales) + self.bias
        if self.adapted:
            change = rows.bfloat16() @ self.down.bfloat16() @ self.up.bfloat16()
            result = result + change + self.shift
        return result

    def adapter(self, parts: int) -> Iterator[dict[str, Tensor]]:
        """For each part, what adds `x @ down @ up + shift` to its original output."""
        down = self.down * self.gain[:, None]
        shift = self.shift - self.centre @ down @ self.up
        for up, own in zip(self.up.chunk(parts, 1), shift.chunk(parts), strict=True):
            yield {"down": down, "up": up, "shift": own}


class _Layer(nn.Module):
    def __init__(self, layer: Any, samples: Sequence[Tensor], *, adapted: bool) -> None:
        super().__init__()
        self.heads = layer.attention.self.num_attention_heads
        self.norms = nn.ModuleList([layer.attention.output.LayerNorm, layer.output.LayerNorm])
        self.blocks = nn.ModuleList(
            _Linear([layer.get_submodule(name) for name in names], sample, adapted=adapted)
            for names, sample in zip(_BLOCKS, samples, strict=True)
        )

    def forward(self, rows: Tensor, visible: Tensor) -> Tensor:
        attend, mix, widen, narrow = self.blocks
        shape = (len(visible), -1, 3, self.heads, rows.shape[1] // self.heads)
        query, key, value = attend(rows).bfloat16().view(shape).permute(2, 0, 3, 1, 4)
        # Spelt out, since the fused operator is slower on rows this short.
        scores = (query @ key.mT).float() / shape[-1] ** 0.5 + visible[:, None]
        attended = (scores.softmax(-1).bfloat16() @ value).float()
        rows = self.norms[0](rows + mix(attended.transpose(1, 2).reshape(rows.shape)))
        result: Tensor = self.norms[1](rows + narrow(functional.gelu(widen(rows))))
        return result


class AdaptedEncoder(nn.Module):
    def __init__(self, base: Any, calibration: Sequence[Tensor]) -> None:
        """`base` is a transformers encoder, and `calibration` the token ids of some sentences."""
        super().__init__()
        self.embeddings = base.requires_grad_(False).embeddings
        samples = _sample_inputs(base, calibration)
        self.layers = nn.ModuleList(
            _Layer(layer, samples[depth], adapted=depth >= _FROZEN_LAYERS)
            for depth, layer in enumerate(base.encoder.layer)
        )

    def forward(self, ids: Tensor, positions: Tensor) -> Tensor:
        """[token, hidden], for rows packed with sentences, each counting positions from 0."""
        sentence = (positions == 0).cumsum(1)
        visible = torch.where(sentence[:, :, None] == sentence[:, None], 0.0, -1e4)
        first = self.embeddings.padding_idx + 1
        rows: Tensor = self.embeddings(ids, torch.zeros_like(ids), positions + first).flatten(0, 1)
        for layer in self.layers:
            rows = layer(rows, visible)
        return rows

    def adapters(self) -> dict[str, Tensor]:
        layers: Any = self.layers
        return {
            f"layer.{depth}.{name}:{role}": tensor
            for depth, layer in enumerate(layers)
            for names, block in zip(_BLOCKS, layer.blocks, strict=True)
            if block.adapted
            for name, adapter in zip(names, block.adapter(len(names)), strict=True)
            for role, tensor in adapter.items()
        }


def _sample_inputs(base: Any, calibration: Sequence[Tensor]) -> list[list[Tensor]]:
    """What each block of each layer is given, a row a token."""
    layers = base.encoder.layer
    modules = [[layer.get_submodule(names[0]) for names in _BLOCKS] for layer in layers]
    seen: dict[nn.Module, list[Tensor]] = {module: [] for own in modules for module in own}
    for module in seen:
        module.register_forward_pre_hook(lambda module, given: seen[module].append(given[0][0]))
    for ids in calibration:
        base(ids[None])
    return [[torch.cat(seen[module]) for module in own] for own in modules]
