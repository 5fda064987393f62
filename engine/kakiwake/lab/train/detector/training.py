"""Adapts the default model to find mistyped words, and to choose among homophones. Resumable."""

import json
import os
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils import data

from kakiwake.errors import KakiwakeError
from kakiwake.lab.train.detector.course import Course
from kakiwake.lab.train.detector.encoder import AdaptedEncoder
from kakiwake.lab.train.detector.head import Head
from kakiwake.lab.train.detector.lessons import ROW, Lesson, Teacher
from kakiwake.model.export.adapters import unpack_adapters
from kakiwake.model.store import Manifest
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.progress import Progress

_ROWS = {"cuda": 256, "cpu": 16}
_ADAPTER_RATE, _HEAD_RATE, _PRETRAINED_RATE, _WORD_RATE = 3e-4, 1e-3, 1.5e-4, 0.04
_WARM_UP_STEPS = 400
# The rate falls to nothing over this last share of the time.
_COOLING_SHARE = 0.8
_LOSS_WEIGHTS = {
    **{"glance": 0.35, "alarm": 0.7, "choice": 1.0},
    **{"gap": 0.7, "strangers": 0.15, "total": 0.01},
}
_SECONDS_A_CHECKPOINT = 75


class Student(nn.Module):
    def __init__(self, model: Any, course: Course, sample: Lesson[Tensor]) -> None:
        super().__init__()
        self.encoder = AdaptedEncoder(model.base_model).to(sample.ids.device)
        states = self.encoder.calibrate(sample.ids, sample.positions)
        self.head = Head(model, course, *(own[sample.wrong >= 0] for own in states))
        self.to(sample.ids.device)
        self._keys = course.vector_keys

    def forward(self, lesson: Lesson[Tensor]) -> dict[str, Tensor]:
        losses: dict[str, Tensor] = self.head(*self.encoder(lesson.ids, lesson.positions), lesson)
        return losses

    def arrays(self) -> dict[str, Any]:
        head = ((f"head:{name}", one) for name, one in self.head.arrays())
        own = {name: one.detach().cpu().numpy() for name, one in (*self.encoder.arrays(), *head)}
        return own | {"head:word_keys": self._keys}

    def take_up(self, arrays: dict[str, Any]) -> None:
        """Starts from what another student learnt, which may have been on another course."""
        keys, words = arrays["head:word_keys"], arrays["head:words"]
        rows = keys.searchsorted(self._keys) % len(keys)
        arrays = arrays | {"head:words": words[rows] * (keys[rows] == self._keys)[:, None]}
        own = {name: self.head.blend.new_tensor(one.astype("f")) for name, one in arrays.items()}
        with torch.no_grad():
            self.encoder.take_up(own)
            self.head.take_up({name.removeprefix("head:"): one for name, one in own.items()})


class _Lessons(data.IterableDataset[Lesson[Any]]):
    def __init__(self, teacher: Teacher, seed: int) -> None:
        self._teacher, self._seed = teacher, seed

    def __iter__(self) -> Iterator[Lesson[Any]]:
        worker = data.get_worker_info()
        return self._teacher.lessons(self._seed, *(worker.id, worker.num_workers) if worker else ())


def train_detector(
    model: Any,
    manifest: Manifest,
    tokenizer: Tokenizer,
    course: Course,
    start: bytes,
    minutes: float,
    work: Path,
    progress: Progress,
) -> Student:
    """`start` is packed adapters, or empty. Checkpoints and a log of losses are kept in `work`."""
    torch.manual_seed(0)
    on_cuda = torch.cuda.is_available()
    device = "cuda" if on_cuda else "cpu"
    checkpoint = work / "checkpoint.pt"
    state: Any = torch.load(checkpoint) if checkpoint.exists() else {"step": 0, "seconds": 0.0}
    # Whatever it goes on from, it draws other sentences than before.
    seed = zlib.crc32(start) + state["step"]
    loader = data.DataLoader(
        _Lessons(Teacher(course, tokenizer, manifest, _ROWS[device]), seed),
        batch_size=None,
        num_workers=(os.cpu_count() or 1) * 3 // 4 if on_cuda else 0,
        pin_memory=on_cuda,
    )
    lessons = (Lesson(*(part.to(device, non_blocking=True) for part in one)) for one in loader)
    student = Student(model, course, next(lessons))
    if start:
        student.take_up(unpack_adapters(start))
    optimisers = _optimisers(student)
    owners: list[Any] = [student, *optimisers]
    if state["step"]:
        for owner, saved in zip(owners, state["saved"], strict=True):
            owner.load_state_dict(saved)
    for module in (*student.encoder.layers, student.head):
        module.compile(dynamic=False)

    totals: Any = Counter()
    seconds, next_checkpoint = minutes * 60, state["seconds"] + _SECONDS_A_CHECKPOINT
    while state["seconds"] < seconds:
        progress("Training the detector", int(state["seconds"]), int(seconds))
        started, lesson = time.monotonic(), next(lessons)
        state["step"] += 1
        cooled = (1 - state["seconds"] / seconds) / _COOLING_SHARE
        losses = _learn(student, optimisers, lesson, min(1, state["step"] / _WARM_UP_STEPS, cooled))
        for name, value in {"rows": len(lesson.ids), **losses}.items():
            totals[name] += value
        # The first step is spent compiling.
        state["seconds"] += (time.monotonic() - started) * (state["step"] > 1)
        if state["seconds"] >= min(next_checkpoint, seconds):
            next_checkpoint += _SECONDS_A_CHECKPOINT
            _log(work, state["step"], totals)
            totals.clear()
            # Not at every step, which would make the processor wait for the GPU.
            if not all(parameter.isfinite().all() for parameter in student.parameters()):
                raise KakiwakeError("Training has diverged. Run it again to go on from before.")
            saved = [owner.state_dict() for owner in owners]
            torch.save(state | {"saved": saved}, work / "checkpoint.new")
            (work / "checkpoint.new").replace(checkpoint)
    return student


def _optimisers(student: Student) -> list[torch.optim.Optimizer]:
    groups: dict[tuple[float, float], list[Tensor]] = {}
    for name, parameter in student.named_parameters():
        if name.endswith((".down", ".up")):
            groups.setdefault((_ADAPTER_RATE, 0.1), []).append(parameter)
        elif parameter.requires_grad and parameter is not student.head.words.weight:
            is_new = name.startswith("head.") and not name.startswith(("head.dense", "head.norm"))
            groups.setdefault((_HEAD_RATE if is_new else _PRETRAINED_RATE, 0), []).append(parameter)
    dense = [{"params": own, "peak": key[0], "weight_decay": key[1]} for key, own in groups.items()]
    words = [{"params": [student.head.words.weight], "peak": _WORD_RATE}]
    return [
        torch.optim.AdamW(dense, betas=(0.9, 0.98), fused=True),
        # A rare word takes long strides in the few steps that it gets.
        torch.optim.Adagrad(words, initial_accumulator_value=1e-5),
    ]


def _learn(
    student: Student, optimisers: list[torch.optim.Optimizer], lesson: Lesson[Tensor], pace: float
) -> dict[str, Tensor]:
    with torch.autocast(lesson.ids.device.type, torch.bfloat16):
        losses = student(lesson)
    rows = len(lesson.ids)
    torch.autograd.backward([_LOSS_WEIGHTS[name] * one / rows for name, one in losses.items()])
    dense = [parameter for group in optimisers[0].param_groups for parameter in group["params"]]
    nn.utils.clip_grad_norm_(dense, 1)
    for optimiser in optimisers:
        for group in optimiser.param_groups:
            group["lr"] = pace * group["peak"]
        optimiser.step()
        optimiser.zero_grad()
    return {name: one.detach() for name, one in losses.items()}


def _log(work: Path, step: int, totals: dict[str, Any]) -> None:
    """Each loss for 1,000 tokens, since the line before."""
    thousands = totals.pop("rows") * ROW / 1000
    losses = {name: round(float(total) / thousands, 2) for name, total in totals.items()}
    with (work / "losses.jsonl").open("a") as log:
        print(json.dumps({"step": step, **losses}), file=log)
