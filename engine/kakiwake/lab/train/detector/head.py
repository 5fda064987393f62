"""What the detector reads off the encoder's states. `model/detector.py` does so without torch."""

from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from kakiwake.lab.train.detector.course import Course
from kakiwake.lab.train.detector.lessons import CHANGES_A_ROW, MASKED, SOUND, Lesson
from kakiwake.model.word_pieces import MOST_PIECES

_WORD_SIZE = 96
_ALARM_SIZE = 256
_FAR_OFF = -1e4
_LAYERS = ("norm", "dense", "query", "alarm_in", "alarm_out", "glance_in", "glance_out")


class _Standardised(nn.Module):
    """A linear layer on states that are scaled as a sample of them was."""

    centre: Tensor
    spread: Tensor

    def __init__(self, sample: Tensor, size: int) -> None:
        super().__init__()
        self.register_buffer("centre", sample.mean(0))
        self.register_buffer("spread", sample.std(0))
        self.linear = nn.Linear(sample.shape[1], size)

    def forward(self, states: Tensor) -> Tensor:
        result: Tensor = self.linear((states - self.centre) / self.spread)
        return result

    @property
    def weight(self) -> Tensor:
        return self.linear.weight / self.spread

    @property
    def bias(self) -> Tensor:
        return self.linear.bias - self.weight @ self.centre

    def take_up(self, weight: Tensor, bias: Tensor) -> None:
        self.linear.weight.copy_(weight * self.spread)
        self.linear.bias.copy_(bias + weight @ self.centre)


class Head(nn.Module):
    """A word's fit to a state starts as the language model's own logit for its pieces."""

    table: Tensor
    table_bias: Tensor
    pieces: Tensor
    vectors: Tensor

    def __init__(self, model: Any, course: Course, glanced: Tensor, states: Tensor) -> None:
        super().__init__()
        own = model.lm_head
        for name, part in (("table", own.decoder.weight), ("table_bias", own.decoder.bias)):
            # Centred, so that a fit is the lead over an ordinary word.
            self.register_buffer(name, part.detach() - part.detach().mean(0), persistent=False)
        for name in ("pieces", "vectors"):
            self.register_buffer(name, torch.tensor(getattr(course, name)).long(), persistent=False)
        self.dense = own.dense.requires_grad_()
        self.norm = own.layer_norm.requires_grad_()
        # [pieces in the word - 1, piece]
        self.blend = nn.Parameter(torch.tensor([[1, 0, 0], [0.6, 0.3, 0], [0.5, 0.2, 0.2]]) * 0.7)
        self.length_bias = nn.Parameter(torch.full((MOST_PIECES,), -16.0))
        self.words = nn.Embedding(len(course.vector_keys), _WORD_SIZE, padding_idx=0)
        nn.init.zeros_(self.words.weight)
        self.query = _Standardised(states, _WORD_SIZE)
        self.alarm_in = _Standardised(states, _ALARM_SIZE)
        # That a token is wrong, and the fit that a rival must beat.
        self.alarm_out = nn.Linear(_ALARM_SIZE, 2)
        self.glance_in = _Standardised(glanced, _ALARM_SIZE)
        self.glance_out = nn.Linear(_ALARM_SIZE, 1)
        # Near the truth from the start, so that the first steps do not wreck what BERT knows.
        for last in (self.alarm_out, self.glance_out):
            nn.init.zeros_(last.weight)
            last.bias.data[0] = -3.3

    def forward(self, glanced: Tensor, states: Tensor, lesson: Lesson[Tensor]) -> dict[str, Tensor]:
        """The losses, each summed over the lesson."""
        kinds, options, shares = lesson.kinds, lesson.options, (lesson.tokens >= 0)[..., None]
        pooled = (states[lesson.tokens.clamp_min(0)] * shares).sum(1) / shares.sum(1).clamp_min(1)
        queries = self.queries(pooled)
        vectors, biases = self.answers(options)
        fits = ((vectors * queries[:, None]).sum(2) + biases).masked_fill(options == 0, _FAR_OFF)

        # Where the word is in view, its own fit is a copy of the input, and a bar stands for it.
        bars = self.alarms(pooled)[:, 1].masked_fill(kinds == MASKED, _FAR_OFF)
        logits = torch.cat([bars[:, None], fits], 1)
        choices = functional.cross_entropy(logits, (kinds != SOUND).long(), reduction="none")

        # Sampled softmax over every word. Its total is held near 1, so that a fit is a log-chance.
        changed = slice(CHANGES_A_ROW * len(lesson.ids))
        vectors, biases = self.answers(lesson.strangers)
        strangers = (queries[changed] @ vectors.T).float() + biases - lesson.stranger_logs
        strangers = strangers.masked_fill(lesson.strangers == options[changed, :1], _FAR_OFF)
        totals = torch.cat([strangers, fits[changed, :1]], 1).logsumexp(1)
        # A rare state is far outside the others, and gives fits in the hundreds.
        drifts = functional.huber_loss(totals, torch.zeros_like(totals), "none", delta=5)
        return {
            "glance": _alarm_loss(self.glances(glanced), lesson.wrong),
            "alarm": _alarm_loss(self.alarms(states)[:, 0], lesson.wrong),
            "choice": (choices * ((kinds >= 0) & (kinds != MASKED))).sum(),
            "gap": (choices * (kinds == MASKED)).sum(),
            "strangers": ((totals - fits[changed, 0]) * (kinds[changed] >= 0)).sum(),
            "total": (drifts * (kinds[changed] == MASKED)).sum(),
        }

    def glances(self, states: Tensor) -> Tensor:
        glances: Tensor = self.glance_out(functional.relu(self.glance_in(states)))[:, 0].float()
        return glances

    def alarms(self, states: Tensor) -> Tensor:
        alarms: Tensor = self.alarm_out(functional.relu(self.alarm_in(states))).float()
        return alarms

    def queries(self, states: Tensor) -> Tensor:
        return torch.cat([self.norm(functional.gelu(self.dense(states))), self.query(states)], 1)

    def answers(self, answers: Tensor) -> tuple[Tensor, Tensor]:
        """The vector that meets a query, and the bias."""
        pieces = self.pieces[answers]
        # A sum, since the gradient of so many look-ups in three rows is slow to gather.
        every_size = torch.arange(1, MOST_PIECES + 1, device=pieces.device)
        sizes = (pieces >= 0).sum(-1, keepdim=True) == every_size
        blend, ids = (sizes[..., None] * self.blend.tril()).sum(-2), pieces.clamp_min(0)
        blended = (self.table[ids] * blend[..., None]).sum(-2)
        biases = (self.table_bias[ids] * blend + sizes * self.length_bias).sum(-1)
        return torch.cat([blended, self.words(self.vectors[answers])], -1), biases

    def arrays(self) -> Iterator[tuple[str, Tensor]]:
        yield "words", self.words.weight
        yield "blend", self.blend.tril()
        yield "length_bias", self.length_bias
        for name in _LAYERS:
            yield name, getattr(self, name).weight.t()
            yield f"{name}_bias", getattr(self, name).bias

    def take_up(self, arrays: Mapping[str, Tensor]) -> None:
        """The reverse of `arrays`."""
        self.words.weight.copy_(arrays["words"])
        self.blend.copy_(arrays["blend"])
        self.length_bias.copy_(arrays["length_bias"])
        for name in _LAYERS:
            layer, weight, bias = getattr(self, name), arrays[name].t(), arrays[f"{name}_bias"]
            if isinstance(layer, _Standardised):
                layer.take_up(weight, bias)
            else:
                layer.load_state_dict({"weight": weight, "bias": bias})


def _alarm_loss(alarms: Tensor, wrong: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        alarms, (wrong > 0).float(), (wrong >= 0).float(), reduction="sum"
    )
