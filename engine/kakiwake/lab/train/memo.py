"""Keeps the model's answers on disk, so that a second fit asks only what is new."""

import pickle
import sqlite3
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from hashlib import sha1
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.features import Features, stacked
from kakiwake.check.homophones.opinions import OPINIONS, Opinion
from kakiwake.check.homophones.screen import Doubt
from kakiwake.model.detector import Floats, Layers
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.store import WEIGHTS

Asked = TypeVar("Asked")


class Memo:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.execute("create table if not exists memo (key text primary key, value blob)")

    def answers(
        self,
        questions: Sequence[Asked],
        key: Callable[[Asked], Hashable],
        ask: Callable[[list[Asked]], Sequence[Any]],
    ) -> list[Any]:
        keys = [repr(key(question)) for question in questions]
        query = "select value from memo where key = ?"
        known = {k: row[0] for k in keys if (row := self._database.execute(query, [k]).fetchone())}
        if new := {k: one for k, one in zip(keys, questions, strict=True) if k not in known}:
            fresh = dict(zip(new, map(pickle.dumps, ask(list(new.values()))), strict=True))
            with self._database:
                self._database.executemany(
                    "insert or ignore into memo values (?, ?)", fresh.items()
                )
            known |= fresh
        return [pickle.loads(known[k]) for k in keys]

    def close(self) -> None:
        self._database.close()


def remember_states(model: LanguageModel, memo: Memo) -> None:
    """From now on, the model's detector reads no text twice."""
    if detector := model.detector:
        detector.lower = partial(_remembered, detector.lower, memo, _answerer(model))
        detector.upper = partial(_remembered, detector.upper, memo, _answerer(model))


def _answerer(model: LanguageModel) -> tuple[int, str]:
    """Other weights or another device would answer otherwise."""
    return model.manifest.checksums[WEIGHTS], model.device.name


def _remembered(
    layers: Layers, memo: Memo, source: Hashable, inputs: Sequence[NDArray[Any]]
) -> Iterator[tuple[int, Floats]]:
    def ask(new: list[NDArray[Any]]) -> list[Any]:
        return [states.astype(np.float16) for _, states in sorted(layers(new), key=itemgetter(0))]

    known = memo.answers(inputs, lambda one: (source, sha1(one.tobytes()).hexdigest()), ask)
    return enumerate(states.astype(np.float32) for states in known)


def remembered_opinions(memo: Memo) -> dict[str, Opinion]:
    """The detector's opinions come from its remembered states, which leaves the chain rule."""

    def chain(model: LanguageModel, doubts: Sequence[Doubt]) -> Features:
        def ask(new: list[Doubt]) -> list[Features]:
            table = OPINIONS["chain"](model, new)
            return [table.take([row]) for row in range(len(new))]

        source = _answerer(model)
        return stacked(memo.answers(doubts, lambda d: (source, d.sentence, d.corrected), ask))

    return OPINIONS | {"chain": chain}
