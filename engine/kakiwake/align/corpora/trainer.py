"""Trains the pair classifier and applies it, resumably. Importing this imports torch."""

import io
import math
import pickle
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from kakiwake.align.corpora.choices import Optimiser, Training
from kakiwake.align.corpora.pair_model import PairClassifier, Pairs
from kakiwake.errors import KakiwakeError
from kakiwake.progress import Progress
from kakiwake.storage import write_atomically, writing_error

_TRAINING = "Training the pair classifier"
_JUDGING = "Judging sentence pairs"
_SECONDS_BETWEEN_SAVES = 60


class Checkpoint:
    """A stage's state on disk. The file's name is a digest of all that the state depends on."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise writing_error(path, error) from error
        self._saved_at = time.monotonic()

    def load(self) -> Any:
        if not self.path.exists():
            return None
        try:
            return torch.load(self.path, map_location="cpu", weights_only=True)
        except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
            raise KakiwakeError(f"{self.path} is damaged. Delete it and run again.") from error

    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES

    def save(self, state: object) -> None:
        buffer = io.BytesIO()
        torch.save(state, buffer)
        write_atomically(self.path, buffer.getvalue())
        self._saved_at = time.monotonic()


def train(
    classifier: PairClassifier,
    pairs: Pairs,
    same: Sequence[bool],
    settings: Training,
    checkpoint: Checkpoint,
    progress: Progress,
) -> None:
    """Each step's batch and dropout follow from its number, so a resumed run ends the same."""
    learning = {name: each for name, each in classifier.named_parameters() if each.requires_grad}
    kind = torch.optim.SGD if settings.optimiser == Optimiser.SGD else torch.optim.Adam
    optimiser = kind(learning.values(), lr=settings.learning_rate)
    done = 0
    if state := checkpoint.load():
        classifier.load_state_dict(state["weights"], strict=False)
        optimiser.load_state_dict(state["optimiser"])
        done = state["done"]

    batches = math.ceil(len(pairs) / settings.batch_size)
    total = settings.epochs * batches
    order: list[int] = []
    classifier.train()
    for step in range(done, total):
        progress(_TRAINING, step, total)
        epoch, batch = divmod(step, batches)
        if not batch or not order:
            order = random.Random(f"{settings.seed} {epoch}").sample(range(len(pairs)), len(pairs))
        chosen = order[batch * settings.batch_size : (batch + 1) * settings.batch_size]
        torch.manual_seed(settings.seed + step)
        logits = classifier([pairs[index] for index in chosen])
        labels = torch.tensor([int(same[index]) for index in chosen], device=logits.device)
        loss: Any = torch.nn.functional.cross_entropy(logits, labels)
        if not loss.isfinite():
            raise KakiwakeError("Training diverged. Give a lower --learning-rate.")
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        if checkpoint.is_due() or step + 1 == total:
            checkpoint.save(
                {"weights": learning, "optimiser": optimiser.state_dict(), "done": step + 1}
            )


def judge(
    classifier: PairClassifier,
    pairs: Pairs,
    batch_size: int,
    checkpoint: Checkpoint,
    progress: Progress,
) -> list[bool]:
    """Whether each pair means the same."""
    saved = checkpoint.load()
    verdicts: list[bool] = [] if saved is None else saved.tolist()
    classifier.eval()
    for start in range(len(verdicts), len(pairs), batch_size):
        progress(_JUDGING, start, len(pairs))
        with torch.inference_mode():
            verdicts += classifier(pairs[start : start + batch_size]).argmax(1).bool().tolist()
        if checkpoint.is_due() or len(verdicts) == len(pairs):
            checkpoint.save(torch.tensor(verdicts))
    return verdicts
