"""The language model adapted to homophones. One pass says which tokens look mistyped.

Most sentences look sound at a glance, after the lower layers, and are spared the rest. Its states
also say how well any whole word would fit a place, however many tokens the word has.
`lab/train/detector` trains it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kakiwake.model.store import DETECTOR_HEAD, Manifest
from kakiwake.model.tokenizer import Tokenizer, Tokens
from kakiwake.model.word_pieces import tokens_over, with_masks, word_pieces

Floats = NDArray[np.float32]
# From token ids or states, to each input's index and its later states, in no fixed order.
Layers = Callable[[Sequence[NDArray[Any]]], Iterator[tuple[int, Floats]]]
Work = TypeVar("Work")

# A longer text is read in even parts, since it was trained on none.
_LONGEST = 126
_CALM = -20.0
_TEXTS_A_GROUP = 24


class Scan(NamedTuple):
    """A text's tokens: where each stands, its state, and its log-odds of being mistyped."""

    spans: list[tuple[int, int]]
    states: Floats
    alarms: Floats

    def alarm(self, start: int, end: int) -> float:
        return float(self.alarms[tokens_over(self.spans, start, end)].max(initial=_CALM))

    def alarms_by_character(self, length: int) -> Floats:
        alarms = np.full(length, _CALM, np.float32)
        for at in np.argsort(self.alarms).tolist():
            alarms[slice(*self.spans[at])] = self.alarms[at]
        return alarms

    def state(self, start: int, end: int) -> Floats:
        own = self.states[tokens_over(self.spans, start, end) or slice(None)]
        state: Floats = own.mean(axis=0)
        return state

    def gap_state(self, at: int) -> Floats:
        state: Floats = self.states[tokens_over(self.spans, at, at + 1)[-1]]
        return state


class _Glance(NamedTuple):
    text: str
    tokens: Tokens
    # Of each part, after the lower layers.
    states: list[Floats]
    alarm: float


class Detector:
    def __init__(
        self,
        folder: Path,
        tokenizer: Tokenizer,
        manifest: Manifest,
        pieces: NDArray[np.float16],
        lower: Layers,
        upper: Layers,
    ) -> None:
        with np.load(folder / DETECTOR_HEAD) as stored:
            arrays = dict(stored)
        self._words, self._keys = arrays.pop("words"), arrays.pop("word_keys")
        self._pieces = pieces
        self._head = {name: array.astype(np.float32) for name, array in arrays.items()}
        self._special_ids = manifest.start_id, manifest.end_id, manifest.mask_id
        self._tokenizer, self.lower, self.upper = tokenizer, lower, upper
        self._vector = lru_cache(maxsize=3_000)(self._word_vector)

    def glances(self, texts: Iterable[str]) -> dict[str, float]:
        """The log of each text's mean odds of a mistyped token, going by the lower layers."""
        return {one.text: one.alarm for one in self._glanced(texts)}

    def read(self, texts: Sequence[str]) -> list[Scan]:
        """A text may hold gaps (`word_pieces.GAP`), which are masked."""
        scans = dict(self.stream(texts, -np.inf))
        return [scans[text] for text in texts]

    def stream(self, texts: Iterable[str], gate: float) -> Iterator[tuple[str, Scan]]:
        """The texts whose glance reaches the gate, as soon as read: the caller works meanwhile."""
        # The caller is alone with the last group, so that one is the shortest.
        waiting = sorted(texts, key=len, reverse=True)
        groups = (
            waiting[at : at + _TEXTS_A_GROUP] for at in range(0, len(waiting), _TEXTS_A_GROUP)
        )
        glanced = _one_ahead(map(self._glanced, groups))
        odd = ([one for one in group if one.alarm >= gate] for group in glanced)
        return chain.from_iterable(_one_ahead(map(self._read_on, odd)))

    def fits(self, states: Floats, words: Sequence[Sequence[str]]) -> Floats:
        """How well each state's words suit it, as logits, all in one row."""
        predicted = self._layer("dense", states)
        # GELU, within a thousandth.
        predicted *= (1 + np.tanh(0.7978846 * predicted * (1 + 0.044715 * predicted**2))) / 2
        predicted -= predicted.mean(axis=1, keepdims=True)
        predicted *= self._head["norm"] / np.sqrt(predicted.var(axis=1, keepdims=True) + 1e-5)
        predicted += self._head["norm_bias"]
        ones = np.ones((len(states), 1), np.float32)
        queries = np.hstack([predicted, self._layer("query", states), ones])
        fits = [
            np.array([self._vector(word) for word in own]) @ query
            for query, own in zip(queries, words, strict=True)
        ]
        return np.concatenate(fits)

    def leads(self, states: Floats, rivals: Sequence[Sequence[str]]) -> Floats:
        """For the states of written words, the log-odds that each rival was meant instead."""
        bars = np.repeat(self._alarms(states)[:, 1], [len(own) for own in rivals])
        return self.fits(states, rivals) - bars

    def _glanced(self, texts: Iterable[str]) -> Iterator[_Glance]:
        start, end, mask = self._special_ids
        tokenised = {text: with_masks(self._tokenizer, text, mask) for text in texts}
        parts = {
            text: [np.array((start, *part, end), np.int64) for part in _even_parts(ids)]
            for text, (ids, _) in tokenised.items()
        }
        read = _by_text(self.lower, parts)
        return (_Glance(text, tokenised[text], own, self._mean_alarm(own)) for text, own in read)

    def _read_on(self, glances: Sequence[_Glance]) -> Iterator[tuple[str, Scan]]:
        spans = {one.text: one.tokens.spans for one in glances}
        read = _by_text(self.upper, {one.text: one.states for one in glances})
        return ((text, self._scan(spans[text], parts)) for text, parts in read)

    def _scan(self, spans: list[tuple[int, int]], parts: list[Floats]) -> Scan:
        states = np.concatenate([own[1:-1] for own in parts])
        return Scan(spans, states, self._alarms(states)[:, 0])

    def _mean_alarm(self, parts: list[Floats]) -> float:
        """For each token, since that is what reading on costs."""
        alarms = np.concatenate([self._alarms(own[1:-1], "glance")[:, 0] for own in parts])
        return float(np.logaddexp.reduce(alarms, initial=_CALM) - np.log(len(alarms) + 2))

    def _alarms(self, states: Floats, name: str = "alarm") -> Floats:
        return self._layer(f"{name}_out", np.maximum(self._layer(f"{name}_in", states), 0))

    def _layer(self, name: str, values: Floats) -> Floats:
        result: Floats = values @ self._head[name] + self._head[f"{name}_bias"]
        return result

    def _word_vector(self, word: str) -> Floats:
        head, (own, key) = self._head, word_pieces(self._tokenizer, word)
        ids = list(own)
        blend = head["blend"][len(ids) - 1, : len(ids)]
        pieces = blend @ (self._pieces[ids] - head["piece_centre"])
        bias = blend @ head["piece_bias"][ids] + head["length_bias"][len(ids) - 1]
        row = self._keys.searchsorted(np.uint32(key)) % len(self._keys)
        trained = self._words[row] * head["words_step"] * (self._keys[row] == key)
        return np.concatenate([pieces, trained, [bias]], dtype=np.float32)


def _one_ahead(started: Iterator[Work]) -> Iterator[Work]:
    """Each is given once the next has been started, so that the model always has work waiting."""
    return (work for work, _ in pairwise(chain(started, [None])) if work is not None)


def _by_text(
    layers: Layers, parts: Mapping[str, Sequence[NDArray[Any]]]
) -> Iterator[tuple[str, list[Floats]]]:
    """Starts the work. Gives each text with its parts' states, once the last of them is through."""
    owners = [(text, at) for text, own in parts.items() for at in range(len(own))]
    results = layers([parts[text][at] for text, at in owners])

    def gathered() -> Iterator[tuple[str, list[Floats]]]:
        done: dict[str, dict[int, Floats]] = {text: {} for text in parts}
        for index, states in results:
            text, at = owners[index]
            done[text][at] = states
            if len(done[text]) == len(parts[text]):
                yield text, [own for _, own in sorted(done.pop(text).items())]

    return gathered()


def _even_parts(ids: tuple[int, ...]) -> list[tuple[int, ...]]:
    count = max(1, -(-len(ids) // _LONGEST))
    cuts = [len(ids) * part // count for part in range(count + 1)]
    return [ids[start:end] for start, end in pairwise(cuts)]
