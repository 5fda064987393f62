"""Fits a `Network`, or a logistic regression, to weighted examples."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from kakiwake.check.homophones.features import Features
from kakiwake.check.homophones.network import Network

_BATCH = 512


def train_network(
    features: Features,
    labels: NDArray[Any],
    weights: NDArray[Any],
    *,
    width: int,
    members: int,
    epochs: int,
    dropout: float,
    input_dropout: float,
) -> Network:
    """A hidden network beside a linear one, which carries what is plainly linear."""
    values = features.values.astype(np.float32)
    centre, spread = values.mean(0, np.float64), np.maximum(values.std(0, np.float64), 0.3)
    values -= centre
    values /= spread
    inputs = torch.from_numpy(values)
    targets, importance = (
        torch.tensor(labels).float(),
        torch.tensor(weights / weights.mean()).float(),
    )
    arrays: dict[str, list[NDArray[Any]]] = {}
    for member in range(members):
        torch.manual_seed(member)
        layers = [
            nn.Linear(len(centre), width),
            nn.Linear(width, width // 2),
            nn.Linear(width // 2, 1),
        ]
        net = nn.Sequential(
            layers[0], nn.ReLU(), nn.Dropout(dropout), layers[1], nn.ReLU(), layers[2]
        )
        direct = torch.zeros(len(centre), requires_grad=True)
        optimiser = torch.optim.AdamW(
            [*net.parameters(), direct], 3e-3, weight_decay=0.1, fused=True
        )
        steps = epochs * -(-len(inputs) // _BATCH)
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, steps)
        for _ in range(epochs):
            for batch in torch.split(torch.randperm(len(inputs)), _BATCH):
                optimiser.zero_grad()
                rows = inputs[batch]
                hidden = net(nn.functional.dropout(rows, input_dropout))[:, 0]
                loss = nn.functional.binary_cross_entropy_with_logits(
                    hidden + rows @ direct, targets[batch], importance[batch]
                )
                torch.autograd.backward(loss)
                optimiser.step()
                schedule.step()
        slopes = direct.detach().numpy() / spread
        arrays.setdefault("direct", []).append(slopes[:, None])
        for index, layer in enumerate(layers):
            matrix, bias = layer.weight.detach().numpy().T, layer.bias.detach().numpy()
            if index == 0:
                # The standardisation is folded in, so that checking needs none.
                matrix = matrix / spread[:, None]
                # With fewer digits it compresses to half the size.
                matrix = matrix.astype(np.float16).astype(np.float32)
                bias = bias - centre @ matrix
            elif layer is layers[-1]:
                bias = bias - centre @ slopes
            arrays.setdefault(f"weights_{index}", []).append(matrix)
            arrays.setdefault(f"bias_{index}", []).append(bias[None])
    fitted = {name: np.array(stack, np.float32) for name, stack in arrays.items()}
    return Network({**fitted, "features": np.array(features.names)})


def fit_logistic(
    features: NDArray[Any], labels: NDArray[Any], weights: NDArray[Any], penalty: float = 0.0
) -> NDArray[Any]:
    """The coefficients, then the intercept. All but the first coefficient are held small."""
    inputs, targets, importance = (
        torch.tensor(values, dtype=torch.float32)
        for values in (features, labels, weights / weights.sum())
    )
    fitted = torch.zeros(features.shape[1] + 1, requires_grad=True)
    optimiser: Any = torch.optim.LBFGS([fitted], max_iter=50, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        total = penalty * fitted[1:-1].square().sum()
        total += nn.functional.binary_cross_entropy_with_logits(
            inputs @ fitted[:-1] + fitted[-1], targets, importance, reduction="sum"
        )
        torch.autograd.backward(total)
        return total.detach()

    optimiser.step(loss)
    return fitted.detach().numpy()
