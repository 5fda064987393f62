"""Adapts the default model to find mistyped words, and to choose among homophones. Resumable."""

import json
import random
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np
import torch

from kakiwake.lab.data.injection import Injector
from kakiwake.lab.train.detector.encoder import AdaptedEncoder
from kakiwake.lab.train.detector.head import Head
from kakiwake.lab.train.detector.lessons import ROW, Lesson, Teacher
from kakiwake.model.export.export import prune_model
from kakiwake.model.store import DEFAULT_MODEL
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.progress import Progress

# A pass of 512 tokens stays within the processor's cache.
_ROWS_A_PASS, _PASSES_A_STEP = 8, 2
_TOKENS_A_STEP = ROW * _ROWS_A_PASS * _PASSES_A_STEP
_ADAPTER_RATE, _HEAD_RATE, _PRETRAINED_RATE, _WORD_RATE = 5e-4, 1e-3, 5e-5, 0.03
_WARM_UP_STEPS = 60
# The rate stays level until this last share of the run, so a run can be extended before then.
_COOLING_SHARE = 0.5
_LOSS_WEIGHTS = {"alarm": 0.7, "choice": 1.0, "gap": 0.6, "strangers": 0.15}
_STEPS_A_CHECKPOINT = 100
_CALIBRATION_ROWS = 40


def train_detector(
    sentences: Sequence[str], injector: Injector, tokens: int, work: Path, progress: Progress
) -> dict[str, Any]:
    """The adapters and the head. Checkpoints and a log of the losses are kept in `work`."""
    torch.manual_seed(0)
    # Off by default too, but Adagrad warns until that is said.
    torch.sparse.check_sparse_tensor_invariants.disable()  # type: ignore[no-untyped-call]
    model, manifest = prune_model(DEFAULT_MODEL, work, progress)
    teacher = Teacher(injector, Tokenizer(work, manifest), manifest, seed=0)
    checkpoint = work / "checkpoint.pt"
    state: dict[str, Any] = (
        torch.load(checkpoint) if checkpoint.exists() else {"step": 0, "read": 0}
    )
    if "calibration" not in state:
        lessons = filter(None, map(teacher.lesson, _shuffled(sentences)))
        state["calibration"] = [torch.tensor(one.ids) for one in islice(lessons, _CALIBRATION_ROWS)]
    encoder = AdaptedEncoder(model.base_model, state["calibration"])
    with torch.no_grad():
        sample = [encoder(ids[None], torch.arange(len(ids))[None]) for ids in state["calibration"]]
    head = Head(model, torch.cat(sample))
    named = [*encoder.named_parameters(), *head.named_parameters()]
    trained = {name: parameter for name, parameter in named if parameter.requires_grad}
    optimisers = _optimisers(encoder, head)
    if state["step"]:
        for name, parameter in trained.items():
            parameter.data.copy_(state["parameters"][name])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
    for layer in encoder.layers:
        layer.compile(dynamic=False)

    def unread() -> Iterator[str]:
        for sentence in islice(_shuffled(sentences), state["read"], None):
            state["read"] += 1
            yield sentence

    rows, steps, totals = teacher.rows(unread()), tokens // _TOKENS_A_STEP, Counter[str]()
    for step in range(state["step"], steps):
        progress("Training the detector", step, steps)
        for _ in range(_PASSES_A_STEP):
            totals.update(_learn(encoder, head, list(islice(rows, _ROWS_A_PASS))))
        pace = min(1, (step + 1) / _WARM_UP_STEPS, (steps - step) / steps / _COOLING_SHARE)
        torch.nn.utils.clip_grad_norm_(
            [p for p in trained.values() if p is not head.words.weight], 1
        )
        for optimiser in optimisers:
            for group in optimiser.param_groups:
                group["lr"] = pace * group["peak"]
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % _STEPS_A_CHECKPOINT == 0 or step + 1 == steps:
            saved = [optimiser.state_dict() for optimiser in optimisers]
            state.update(step=step + 1, parameters=trained, optimisers=saved)
            torch.save(state, work / "checkpoint.new")
            (work / "checkpoint.new").replace(checkpoint)
            with (work / "losses.jsonl").open("a") as log:
                losses = {name: round(total) for name, total in totals.items()}
                print(json.dumps({"step": step + 1, "at": time.strftime("%X"), **losses}), file=log)
            totals.clear()
    return _arrays(encoder, head) | {"fingerprint": np.array(manifest.fingerprint)}


def _shuffled(sentences: Sequence[str]) -> Iterator[str]:
    for epoch in count():
        yield from random.Random(epoch).sample(sentences, len(sentences))


def _optimisers(encoder: AdaptedEncoder, head: Head) -> list[torch.optim.Optimizer]:
    new = [*head.query.parameters(), *head.alarm_in.parameters(), *head.alarm_out.parameters()]
    groups = [
        {"params": [p for p in encoder.parameters() if p.requires_grad], "peak": _ADAPTER_RATE},
        {"params": [*new, head.blend, head.length_bias], "peak": _HEAD_RATE},
        {"params": [*head.dense.parameters(), *head.norm.parameters()], "peak": _PRETRAINED_RATE},
    ]
    return [
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        # A rare word takes long strides in the few steps that it gets.
        torch.optim.Adagrad([{"params": [head.words.weight], "peak": _WORD_RATE}], eps=1e-4),
    ]


def _learn(encoder: AdaptedEncoder, head: Head, rows: list[Lesson]) -> dict[str, float]:
    lesson = Lesson()
    for row in rows:
        lesson.add(row)
    ids, positions = (torch.tensor(part).view(-1, ROW) for part in (lesson.ids, lesson.positions))
    losses = head.losses(encoder(ids, positions), lesson)
    torch.autograd.backward([_LOSS_WEIGHTS[name] * one / ROW for name, one in losses.items()])
    mistakes = sum(choice.right > 0 for choice in lesson.choices)
    masks = sum(choice.masked for choice in lesson.choices)
    return {"mistakes": mistakes, "masks": masks, **{n: one.item() for n, one in losses.items()}}


def _arrays(encoder: AdaptedEncoder, head: Head) -> dict[str, Any]:
    adapters = {name: one.detach().numpy() for name, one in encoder.adapters().items()}
    own = {f"head:{name}": one.detach().numpy() for name, one in head.arrays().items()}
    return {
        name: array.astype(np.float16) if array.ndim > 1 else array
        for name, array in (adapters | own).items()
    }
