"""How much a word in its sentence resembles each sense's examples and definition, to the model."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple
from weakref import WeakKeyDictionary, proxy

import numpy as np

from kakiwake.dictionary.entry import AmbiguousWord
from kakiwake.dictionary.guide import Example
from kakiwake.dictionary.senses import Likeness, Sense
from kakiwake.model.detector import Floats
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.vectors import Occurrence, word_vectors

# Layers, as shares of the model's depth.
_DEPTHS = (2 / 3, 5 / 6, 1)
_EXAMPLES = 4
_DEFINITION_LENGTH = 60
_CONTEXT_REACH = 30
# About 100 kB each.
_SENSES_KEPT = 400

# Gives [occurrence, layer, hidden].
Embed = Callable[[Sequence[Occurrence]], Floats]


class _Views(NamedTuple):
    """The vectors that stand for a sense, each [span, layer, hidden]."""

    uses: Floats
    passages: Floats
    definition: Floats


class Likener:
    """A sense's vectors are computed when it is first asked about, and kept."""

    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        # The least recently used come first.
        self._kept: dict[Sense, _Views] = {}

    def __call__(self, word: AmbiguousWord) -> list[Likeness]:
        sentence, start, end = word.context
        first = max(0, start - _CONTEXT_REACH)
        use = Example(sentence[first : end + _CONTEXT_REACH], start - first, end - first)
        written, passage = self._embed([_span(use), _whole(use.text)])
        return _likeness(written, passage, self._views(word.senses))

    def _views(self, senses: Sequence[Sense]) -> list[_Views]:
        kept = self._kept
        views = {sense: kept[sense] for sense in senses if sense in kept}
        # In one call, since only texts of one length can share a batch.
        if new := [sense for sense in senses if sense not in views]:
            groups = [group for sense in new for group in _stand_ins(sense)]
            vectors = self._embed([span for group in groups for span in group])
            parts = np.split(vectors, list(accumulate(map(len, groups))))
            views |= {sense: _Views(*parts[3 * at : 3 * at + 3]) for at, sense in enumerate(new)}
        older = [each for each in kept.items() if each[0] not in views]
        self._kept = dict([*older, *views.items()][-_SENSES_KEPT:])
        return [views[sense] for sense in senses]


def _stand_ins(sense: Sense) -> tuple[list[Occurrence], ...]:
    """The spans behind each of its views."""
    examples = [example for example in sense.examples if example.word][:_EXAMPLES]
    lead = f"{sense.idiom.text if sense.idiom else sense.word}とは、"
    gloss = lead + sense.definition[:_DEFINITION_LENGTH]
    return (
        list(map(_span, examples)),
        [_whole(example.text) for example in examples],
        [Occurrence(gloss, len(lead), len(gloss))],
    )


_likeners: WeakKeyDictionary[LanguageModel, Likener] = WeakKeyDictionary()


def likeness_to(model: LanguageModel) -> Likener:
    if model not in _likeners:
        weak, layers = proxy(model), layers_of(model)
        _likeners[model] = Likener(lambda spans: word_vectors(weak, spans, layers))
    return _likeners[model]


def layers_of(model: LanguageModel) -> list[int]:
    return [max(1, round(depth * model.layers)) for depth in _DEPTHS]


def _span(use: Example) -> Occurrence:
    return Occurrence(use.text, use.start, use.end)


def _whole(text: str) -> Occurrence:
    return Occurrence(text, 0, len(text))


def _likeness(word: Floats, passage: Floats, senses: Sequence[_Views]) -> list[Likeness]:
    # A few huge dimensions would decide every raw cosine, so all are brought to one scale.
    spread = np.concatenate([view for sense in senses for view in sense]).std(axis=0)
    scale = spread + np.median(spread, axis=-1, keepdims=True) / 2 + 1e-6

    def cosines(
        vector: Floats, view: Sequence[Floats], centre: Floats | None = None
    ) -> list[float]:
        """With what sets each sense apart from the word's others; 0 for one without the view."""
        means = {at: each.mean(axis=0) for at, each in enumerate(view) if len(each)}
        if not means:
            return [0.0] * len(view)
        middle = np.mean(list(means.values()), axis=0)
        here = _unit((vector - (middle if centre is None else centre)) / scale)
        return [
            float((here * _unit((means[at] - middle) / scale)).sum(axis=-1).mean())
            if at in means
            else 0.0
            for at in range(len(view))
        ]

    uses, passages, definitions = zip(*senses, strict=True)
    return list(
        map(Likeness, cosines(word, uses), cosines(passage, passages), cosines(word, definitions))
    )


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit
