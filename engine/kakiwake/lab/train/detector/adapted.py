"""A frozen matrix with a low-rank adapter.

Most of training's arithmetic is products with the frozen matrices, forwards and backwards. They
run in 8 bits: at twice the speed of bfloat16, and much as they will when the detector ships.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kakiwake.model.export.quantise import centre_and_balance

_RANK = 64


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


class Frozen(nn.Module):
    """Linear layers that share an input, which is centred and balanced as it will be for users."""

    centre: Tensor
    gain: Tensor
    scales: Tensor
    shift: Tensor
    forth: Tensor
    back: Tensor

    def __init__(self, parts: list[nn.Linear]) -> None:
        super().__init__()
        self.parts = nn.ModuleList(parts)

    def calibrate(self, rows: Tensor) -> None:
        """Must see a sample before the first use."""
        matrix = torch.cat([part.get_parameter("weight") for part in self.parts])
        arrays = centre_and_balance(rows.numpy(force=True), matrix.T.numpy(force=True))
        centre, balance = map(rows.new_tensor, arrays)
        gain = 1 / balance / ((rows - centre) / balance).std()
        scales = (matrix / gain).abs().amax(1) / 127
        back = (matrix / gain / scales[:, None]).round().to(torch.int8)
        made = {"centre": centre, "gain": gain, "scales": scales, "shift": matrix @ centre}
        for name, tensor in (made | {"forth": back.T.contiguous(), "back": back}).items():
            self.register_buffer(name, tensor)

    def forward(self, rows: Tensor) -> Tensor:
        return self._product((rows - self.centre) * self.gain) + self.shift + self._bias()

    def _product(self, balanced: Tensor) -> Tensor:
        frozen: Any = _FrozenProduct
        product: Tensor = frozen.apply(balanced, self.forth, self.back, self.scales)
        return product

    def _bias(self) -> Tensor:
        return torch.cat([part.get_parameter("bias") for part in self.parts])


class Adapted(Frozen):
    def __init__(self, parts: list[nn.Linear]) -> None:
        super().__init__(parts)
        inputs, outputs = parts[0].in_features, sum(part.out_features for part in parts)
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))
        for part in parts:
            part.bias.requires_grad_()

    def arrays(self, names: list[str]) -> Iterator[tuple[str, Tensor]]:
        """As `export.adapters` merges them, which centres nothing."""
        for role in ("down", "up", "gain"):
            yield f"{' '.join(names)}:{role}", getattr(self, role)
        bias = self._bias() - self._at_centre()
        for name, own in zip(names, bias.chunk(len(names)), strict=True):
            yield f"encoder:{name}.bias", own

    def take_up(self, names: list[str], arrays: Mapping[str, Tensor]) -> None:
        """The reverse of `arrays`, for ones that were calibrated on another sample."""
        down, up, gain = (arrays[f"{' '.join(names)}:{role}"] for role in ("down", "up", "gain"))
        self.down.copy_(down * gain / self.gain)
        self.up.copy_(up)
        shifts = self._at_centre().chunk(len(names))
        for name, part, shift in zip(names, self.parts, shifts, strict=True):
            part.get_parameter("bias").copy_(arrays[f"encoder:{name}.bias"] + shift)

    def _at_centre(self) -> Tensor:
        return self.up @ (self.down @ (self.centre * self.gain))

    def _product(self, balanced: Tensor) -> Tensor:
        change = functional.linear(functional.linear(balanced, self.down), self.up)
        return super()._product(balanced) + change
