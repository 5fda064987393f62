"""What the detector reads off the encoder's states. `model/detector.py` does so without torch."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kakiwake.lab.train.detector.lessons import OPTIONS, Lesson
from kakiwake.model.word_pieces import MOST_PIECES, WORD_BUCKETS, Pieces

_WORD_SIZE = 64
_ALARM_SIZE = 128
_FAR_OFF = -1e4


class Head(nn.Module):
    """A word's fit to a state starts as the language model's own logit for its pieces."""

    def __init__(self, model: Any, sample: Tensor) -> None:
        super().__init__()
        own, hidden = model.lm_head, model.config.hidden_size
        # Centred, so that a fit is the lead over an ordinary word.
        self.table, self.table_bias = (
            part.detach() - part.detach().mean(0) for part in (own.decoder.weight, own.decoder.bias)
        )
        self.dense = own.dense.requires_grad_()
        self.norm = own.layer_norm.requires_grad_()
        # [pieces in the word - 1, piece]
        self.blend = nn.Parameter(torch.tensor([[1, 0, 0], [0.6, 0.3, 0], [0.5, 0.2, 0.2]]) / 2)
        self.length_bias = nn.Parameter(torch.zeros(MOST_PIECES))
        self.words = nn.Embedding(WORD_BUCKETS, _WORD_SIZE, sparse=True)
        nn.init.zeros_(self.words.weight)
        self.query = nn.Linear(hidden, _WORD_SIZE)
        self.alarm_in = nn.Linear(hidden, _ALARM_SIZE)
        # That a token is wrong, and the fit that a rival must beat.
        self.alarm_out = nn.Linear(_ALARM_SIZE, 2)
        self.centre, self.spread = sample.mean(0), sample.std(0)

    def losses(self, states: Tensor, lesson: Lesson) -> dict[str, Tensor]:
        """Each summed over the lesson."""
        wrong = torch.tensor(lesson.wrong)
        alarms = self._alarms(states)[wrong >= 0, 0]
        choices = lesson.choices
        pooling = torch.zeros(len(choices), len(states))
        for row, choice in enumerate(choices):
            pooling[row, choice.tokens] = 1 / len(choice.tokens)
        pooled = pooling @ states
        words = list(dict.fromkeys(word for choice in choices for word in choice.options))
        index = {word: at for at, word in enumerate(words)}
        options = torch.tensor(
            [[*map(index.get, c.options), *[-1] * (OPTIONS - len(c.options))] for c in choices]
        )
        right, masked = (torch.tensor([c[field] for c in choices]) for field in (2, 3))
        every = self._fits(pooled, words)
        fits = every.gather(1, options.clamp_min(0)).masked_fill(options < 0, _FAR_OFF)

        # Where the word is in view, its own fit is a copy of the input, and says nothing.
        in_view = torch.cat([self._alarms(pooled)[:, 1:], fits[:, 1:]], 1)
        hidden = masked | (right > 0)
        meant = options.gather(1, right[:, None])[hidden, 0]
        return {
            "alarm": functional.binary_cross_entropy_with_logits(
                alarms, wrong[wrong >= 0].float(), reduction="sum"
            ),
            "choice": functional.cross_entropy(in_view[~masked], right[~masked], reduction="sum"),
            "gap": functional.cross_entropy(fits[masked], right[masked], reduction="sum"),
            "strangers": functional.cross_entropy(every[hidden], meant, reduction="sum"),
        }

    def _alarms(self, states: Tensor) -> Tensor:
        alarms: Tensor = self.alarm_out(functional.relu(self.alarm_in(self._plain(states))))
        return alarms

    def _plain(self, states: Tensor) -> Tensor:
        return (states - self.centre) / self.spread

    def _fits(self, states: Tensor, words: Sequence[Pieces]) -> Tensor:
        """[state, word]"""
        sizes = torch.tensor([len(word.ids) - 1 for word in words])
        ids = torch.tensor([[*w.ids, *[0] * (MOST_PIECES - len(w.ids))] for w in words])
        blend = self.blend.tril()[sizes]
        pieces = (self.table[ids] * blend[:, :, None]).sum(1)
        biases = (self.table_bias[ids] * blend).sum(1) + self.length_bias[sizes]
        own = self.words(torch.tensor([word.bucket for word in words]))
        predicted = self.norm(functional.gelu(self.dense(states)))
        fits: Tensor = predicted @ pieces.T + biases + self.query(self._plain(states)) @ own.T
        return fits

    def arrays(self) -> dict[str, Tensor]:
        """With the standardisation folded in."""
        arrays = {
            "words": self.words.weight,
            "blend": self.blend.tril(),
            "length_bias": self.length_bias,
            "norm": self.norm.weight,
            "norm_bias": self.norm.bias,
        }
        for name in ("dense", "query", "alarm_in", "alarm_out"):
            matrix, bias = getattr(self, name).weight.T, getattr(self, name).bias
            if name in ("query", "alarm_in"):
                matrix = matrix / self.spread[:, None]
                bias = bias - self.centre @ matrix
            arrays |= {name: matrix, f"{name}_bias": bias}
        return arrays
