"""The network that says whether two uses of a word mean the same. Importing this imports torch."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from kakiwake.align.corpora.choices import ALL_LAYERS, Features
from kakiwake.model.detector import Floats
from kakiwake.model.vectors import Occurrence

Pairs = Sequence[tuple[int, int]]
_TOKENS_A_SIDE = 30
_COSINE_SLOPE = 8


class FixedVectors(nn.Module):
    """Target vectors that were computed once, each from its own sentence."""

    def __init__(self, vectors: Floats) -> None:
        super().__init__()
        self.vectors = nn.Buffer(torch.from_numpy(vectors), persistent=False)
        self.width = vectors.shape[1]

    def forward(self, pairs: Pairs) -> tuple[Tensor, Tensor]:
        first, second = torch.tensor(pairs).T
        return self.vectors[first], self.vectors[second]


class JointEncoder(nn.Module):
    """Reads a pair's two sentences as one input, as the paper does. Its top layers learn."""

    def __init__(
        self, pretrained: tuple[Any, Any], occurrences: Sequence[Occurrence], layers: int
    ) -> None:
        super().__init__()
        model, self.tokenizer = pretrained
        self.body = model.base_model
        self.width = model.config.hidden_size
        self.body.requires_grad_(layers == ALL_LAYERS)
        self.body.encoder.layer[-layers:].requires_grad_(True)
        self.window = cache(lambda row: token_window(self.tokenizer, occurrences[row]))

    def forward(self, pairs: Pairs) -> tuple[Tensor, Tensor]:
        inputs, targets = [], []
        for pair in pairs:
            (first, first_target), (second, second_target) = map(self.window, pair)
            ids = self.tokenizer.build_inputs_with_special_tokens(first, second)
            types = self.tokenizer.create_token_type_ids_from_sequences(first, second)
            inputs.append({"input_ids": ids, "token_type_ids": types})
            second_start = len(ids) - 1 - len(second)
            targets.append(
                ([1 + at for at in first_target], [second_start + at for at in second_target])
            )
        batch = self.tokenizer.pad(inputs, return_tensors="pt").to(self.body.device)
        hidden = self.body(**batch).last_hidden_state
        u, v = (
            torch.stack([hidden[row, each[side]].mean(0) for row, each in enumerate(targets)])
            for side in (0, 1)
        )
        return u, v


class PairClassifier(nn.Module):
    def __init__(self, encoder: FixedVectors | JointEncoder, features: Features) -> None:
        super().__init__()
        self.encoder = encoder
        self.features = features
        self.head = nn.Linear(2 * encoder.width, 2)
        if features == Features.COMPARISON:
            # It starts as "the cosine is over a half": from random weights it overfits instead.
            with torch.no_grad():
                self.head.weight.zero_()[1, encoder.width :] = _COSINE_SLOPE
                self.head.bias.zero_()[1] = -_COSINE_SLOPE / 2

    def forward(self, pairs: Pairs) -> Tensor:
        """The logits of "different" and "the same"."""
        u, v = self.encoder(pairs)
        if self.features == Features.COMPARISON:
            u, v = nn.functional.normalize(u), nn.functional.normalize(v)
            u, v = (u - v).abs(), u * v
        logits: Tensor = self.head(torch.cat((u, v), dim=1))
        return logits


def token_window(tokenizer: Any, occurrence: Occurrence) -> tuple[list[int], range]:
    """The tokens around the target, and which of them are the target's."""
    text, start, end = occurrence.text, occurrence.start, occurrence.end
    if tokenizer.is_fast:
        encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        tokens = list(zip(encoded["input_ids"], encoded["offset_mapping"], strict=True))
        before = [token for token, (_, last) in tokens if last <= start]
        target = [token for token, (first, last) in tokens if first < end and last > start]
        after = [token for token, (first, _) in tokens if first >= end]
    else:
        # Japanese BERT's tokenizer gives no offsets, but it cuts at words in any case.
        before, target, after = (
            tokenizer.encode(part, add_special_tokens=False)
            for part in (text[:start], text[start:end], text[end:])
        )
    before, after = before[-_TOKENS_A_SIDE:], after[:_TOKENS_A_SIDE]
    target = target[:_TOKENS_A_SIDE] or [tokenizer.unk_token_id]
    return before + target + after, range(len(before), len(before) + len(target))
