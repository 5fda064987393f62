"""A frozen matrix with a low-rank adapter. Its input is rounded to 8 bits, as it is for users."""

from collections.abc import Iterator, Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from kakiwake.model.export.quantise import centre_and_balance

# As high as the tables' size allows.
_RANK = 160
# An adapter's product counts in units of this many times its matrix's spread, so that one rate
# of learning suits them all.
_UNIT = 40


def _rounded(rows: Tensor) -> Tensor:
    """The gradient passes as if nothing were rounded."""
    step = rows.detach().abs().amax(1, keepdim=True).clamp_min(1e-20) / 127
    return rows + ((rows / step).round() * step - rows).detach()


class Frozen(nn.Module):
    """Linear layers that share an input, which is centred and balanced as it will be for users."""

    centre: Tensor
    gain: Tensor
    shift: Tensor
    matrix: Tensor

    def __init__(self, parts: list[nn.Linear]) -> None:
        super().__init__()
        self.parts = nn.ModuleList(parts)

    def calibrate(self, rows: Tensor) -> None:
        """Must see a sample before the first use."""
        matrix = torch.cat([part.get_parameter("weight") for part in self.parts])
        arrays = centre_and_balance(rows.numpy(force=True), matrix.T.numpy(force=True))
        centre, balance = map(rows.new_tensor, arrays)
        gain = 1 / balance / ((rows - centre) / balance).std()
        made = {"centre": centre, "gain": gain, "shift": matrix @ centre, "matrix": matrix / gain}
        for name, tensor in made.items():
            self.register_buffer(name, tensor)

    def forward(self, rows: Tensor) -> Tensor:
        balanced = _rounded((rows - self.centre) * self.gain)
        return functional.linear(balanced, self._weights(), self.shift + self._bias())

    def _weights(self) -> Tensor:
        return self.matrix

    def _bias(self) -> Tensor:
        return torch.cat([part.get_parameter("bias") for part in self.parts])


class Adapted(Frozen):
    unit: Tensor

    def __init__(self, parts: list[nn.Linear]) -> None:
        super().__init__(parts)
        inputs, outputs = parts[0].in_features, sum(part.out_features for part in parts)
        self.down = nn.Parameter(0.02 * torch.randn(_RANK, inputs))
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))
        for part in parts:
            part.bias.requires_grad_()

    def calibrate(self, rows: Tensor) -> None:
        super().calibrate(rows)
        self.register_buffer("unit", _UNIT * self.matrix.std())

    def arrays(self, names: list[str]) -> Iterator[tuple[str, Tensor]]:
        """As `export.adapters` merges them, which centres nothing."""
        own = {"down": self.down, "up": self.up * self.unit, "gain": self.gain}
        yield from ((f"{' '.join(names)}:{role}", array) for role, array in own.items())
        bias = self._bias() - self._at_centre()
        for name, part in zip(names, bias.chunk(len(names)), strict=True):
            yield f"encoder:{name}.bias", part

    def take_up(self, names: list[str], arrays: Mapping[str, Tensor]) -> None:
        """The reverse of `arrays`, for ones that were calibrated on another sample."""
        down, up, gain = (arrays[f"{' '.join(names)}:{role}"] for role in ("down", "up", "gain"))
        self.down.copy_(down * gain / self.gain)
        self.up.copy_(up / self.unit)
        shifts = self._at_centre().chunk(len(names))
        for name, part, shift in zip(names, self.parts, shifts, strict=True):
            part.get_parameter("bias").copy_(arrays[f"encoder:{name}.bias"] + shift)

    def _at_centre(self) -> Tensor:
        return self._change() @ (self.centre * self.gain)

    def _weights(self) -> Tensor:
        return self.matrix + self._change()

    def _change(self) -> Tensor:
        return (self.up * self.unit) @ self.down
