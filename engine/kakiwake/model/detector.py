"""The language model adapted to homophones. One pass says which tokens look mistyped.

Its states also say how well any whole word would fit a place, however many tokens the word has.
`lab/train/detector` trains it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kakiwake.model.store import DETECTOR_HEAD, Manifest
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.model.word_pieces import tokens_over, with_masks, word_pieces

Floats = NDArray[np.float32]
Encoder = Callable[[Sequence[tuple[int, ...]]], Iterator[tuple[int, Floats]]]

# A longer text is read in even parts. It was trained on sentences of half this.
_LONGEST = 126
_CALM = -20.0


class Reading(NamedTuple):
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


class Detector:
    def __init__(
        self, folder: Path, tokenizer: Tokenizer, manifest: Manifest, encoder: Encoder
    ) -> None:
        with np.load(folder / DETECTOR_HEAD) as stored:
            self._pieces, self._words = stored["pieces"], stored["words"]
            small = stored.keys() - {"pieces", "words"}
            self._head = {name: stored[name].astype(np.float32) for name in small}
        self._tokenizer, self._mask, self.encoder = tokenizer, manifest.mask_id, encoder
        self._vector = lru_cache(maxsize=3_000)(self._word_vector)

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """A text may hold gaps (`word_pieces.GAP`), which are masked."""
        readings = dict(self.stream(texts))
        return [readings[text] for text in texts]

    def stream(self, texts: Sequence[str]) -> Iterator[tuple[str, Reading]]:
        """Each distinct text as soon as it is read, so the caller works while the model does."""
        tokenised = {text: with_masks(self._tokenizer, text, self._mask) for text in texts}
        parts = {text: _even_parts(ids) for text, (ids, _) in tokenised.items()}
        owners = [(text, part) for text, own in parts.items() for part in dict.fromkeys(own)]
        encoded: dict[str, dict[tuple[int, ...], Floats]] = {text: {} for text in parts}
        for index, states in self.encoder([part for _, part in owners]):
            text, part = owners[index]
            encoded[text][part] = states
            if encoded[text].keys() == set(parts[text]):
                own = encoded.pop(text)
                states = np.concatenate([own[part] for part in parts[text]], dtype=np.float32)
                yield text, Reading(tokenised[text][1], states, self._alarms(states)[:, 0])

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

    def _alarms(self, states: Floats) -> Floats:
        return self._layer("alarm_out", np.maximum(self._layer("alarm_in", states), 0))

    def _layer(self, name: str, values: Floats) -> Floats:
        result: Floats = values @ self._head[name] + self._head[f"{name}_bias"]
        return result

    def _word_vector(self, word: str) -> Floats:
        head, (own, bucket) = self._head, word_pieces(self._tokenizer, word)
        ids = list(own)
        blend = head["blend"][len(ids) - 1, : len(ids)]
        pieces = (blend * head["piece_scales"][ids]) @ self._pieces[ids]
        bias = blend @ head["piece_bias"][ids] + head["length_bias"][len(ids) - 1]
        return np.concatenate([pieces, self._words[bucket], [bias]], dtype=np.float32)


def _even_parts(ids: tuple[int, ...]) -> list[tuple[int, ...]]:
    count = max(1, -(-len(ids) // _LONGEST))
    cuts = [len(ids) * part // count for part in range(count + 1)]
    return [ids[start:end] for start, end in pairwise(cuts)]
