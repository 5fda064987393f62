"""A prepared masked language model: what it predicts for a position, and its hidden vectors."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kakiwake.errors import KakiwakeError
from kakiwake.model.detector import Detector, Floats
from kakiwake.model.device import DeviceChoice, start_sessions
from kakiwake.model.runtime import Session, Table
from kakiwake.model.store import WEIGHTS, Manifest, model_folder, unusable
from kakiwake.model.tokenizer import Tokenizer

Ids = tuple[int, ...]

_TOKENS_A_BATCH = {"cpu": 128, "cuda": 16_384}
_WORKERS = {"cpu": min(8, os.cpu_count() or 1), "cuda": 1}


class LanguageModel:
    def __init__(self, device: DeviceChoice = "auto", folder: Path | None = None) -> None:
        folder = folder or model_folder()
        self.manifest = Manifest.read(folder)
        self.name = self.manifest.name
        self.layers = self.manifest.layers
        self.detector: Detector | None = None
        try:
            # First and alone: it holds Python's lock, and a keystroke waits for it.
            self.tokenizer = Tokenizer(folder, self.manifest)
            # Reading every weight takes a moment, which passes while the rest loads.
            with ThreadPoolExecutor(1) as aside:
                verified = aside.submit(self.manifest.verify, folder)
                table = _token_table(folder, self.manifest)
                sessions, self.device = start_sessions(folder, self.manifest, device, table)
                self._session, *halves = sessions
                if halves:
                    layers = (partial(self._states, half) for half in halves)
                    self.detector = Detector(folder, self.tokenizer, self.manifest, table, *layers)
                verified.result()
        except KakiwakeError:
            raise
        except Exception as error:  # Neither library's errors share a narrower base.
            raise unusable(folder, error) from error
        self._pool = ThreadPoolExecutor(_WORKERS[self.device.name], "kakiwake-model")

    def predict(
        self, inputs: Sequence[Ids], positions: Sequence[Sequence[int]]
    ) -> Iterator[tuple[int, Floats]]:
        """Each input's index and its log-probabilities [position, token], in no fixed order."""

        def run(batch: list[int]) -> list[Floats]:
            wanted = [(row, at + 1) for row, index in enumerate(batch) for at in positions[index]]
            (log_probs,) = self._run(["log_probs"], [inputs[index] for index in batch], wanted)
            return np.split(log_probs, np.cumsum([len(positions[index]) for index in batch])[:-1])

        return self._in_batches(inputs, run)

    def hidden(self, inputs: Sequence[Ids], layers: Sequence[int]) -> Iterator[tuple[int, Floats]]:
        """Each input's index and its vectors [token, layer, hidden]. Layer -1 is the last."""
        names = [f"layer_{layer if layer > 0 else self.layers + 1 + layer}" for layer in layers]

        def run(batch: list[int]) -> list[Floats]:
            outputs = self._run(names, [inputs[index] for index in batch], [(0, 0)])
            return list(np.stack(outputs, axis=2)[:, 1:-1])

        return self._in_batches(inputs, run)

    def _states(
        self, session: Session, inputs: Sequence[NDArray[Any]]
    ) -> Iterator[tuple[int, Floats]]:
        name = session.get_inputs()[0].name

        def run(batch: list[int]) -> list[Floats]:
            return list(session.run(None, {name: np.stack([inputs[index] for index in batch])})[0])

        return self._in_batches(inputs, run)

    def _in_batches(
        self, inputs: Sequence[Sized], run: Callable[[list[int]], list[Floats]]
    ) -> Iterator[tuple[int, Floats]]:
        # No padding: it costs time, and would let a result depend on the rest of its batch.
        by_length = defaultdict(list)
        for index, ids in enumerate(inputs):
            by_length[len(ids) + 2].append(index)
        workers = _WORKERS[self.device.name]
        tokens = min(_TOKENS_A_BATCH[self.device.name], sum(map(len, inputs)) // workers)
        batches = [
            indices[start : start + size]
            for length, indices in by_length.items()
            for size in [max(1, tokens // length)]
            for start in range(0, len(indices), size)
        ]
        # The work starts now, and not when the first result is asked for.
        results = chain.from_iterable(self._pool.map(run, batches))
        return zip(chain.from_iterable(batches), results, strict=True)

    def _run(
        self, outputs: list[str], batch: list[Ids], positions: list[tuple[int, int]]
    ) -> list[Floats]:
        start, end = self.manifest.start_id, self.manifest.end_id
        ids = np.array([(start, *row, end) for row in batch], dtype=np.int64)
        feed = {"input_ids": ids, "positions": np.array(positions, dtype=np.int64)}
        results: list[Floats] = self._session.run(outputs, feed)
        return results


def _token_table(folder: Path, manifest: Manifest) -> Table:
    """Mapped once, for every graph and for the detector's head."""
    shape = manifest.tokens, manifest.hidden
    return np.asarray(np.memmap(folder / WEIGHTS, np.float16, "r", manifest.table_offset, shape))
