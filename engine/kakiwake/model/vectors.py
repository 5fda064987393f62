"""The vector of a word in its sentence."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kakiwake.model.detector import Floats
from kakiwake.model.language_model import Ids, LanguageModel
from kakiwake.model.word_pieces import tokens_over

_LONGEST = 128


@dataclass(frozen=True)
class Occurrence:
    text: str
    start: int
    end: int


def word_vectors(
    model: LanguageModel, occurrences: Sequence[Occurrence], layers: Sequence[int]
) -> Floats:
    """[occurrence, layer, hidden]: the mean over the tokens that overlap each span."""
    longest = min(_LONGEST, model.manifest.longest - 2)
    tokenised = {text: model.tokenizer.encode(text) for text in {o.text for o in occurrences}}
    served: dict[Ids, list[tuple[int, slice]]] = defaultdict(list)
    for index, occurrence in enumerate(occurrences):
        tokens = tokenised[occurrence.text]
        ids = tokens.ids or (model.manifest.unknown_id,)
        inside = tokens_over(tokens.spans, occurrence.start, occurrence.end) or [0, len(ids) - 1]
        first = max(0, min(inside[0] - longest // 4, len(ids) - longest))
        span = slice(inside[0] - first, inside[-1] + 1 - first)
        served[ids[first : first + longest]].append((index, span))

    inputs = list(served)
    vectors = {}
    for at, hidden in model.hidden(inputs, layers):
        for index, span in served[inputs[at]]:
            vectors[index] = hidden[span].mean(axis=0)
    return np.array([vectors[index] for index in range(len(occurrences))], dtype=np.float32)
