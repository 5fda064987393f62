"""The vector of a word in its sentence."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kakiwake.messages import Message
from kakiwake.model.language_model import Floats, Ids, LanguageModel
from kakiwake.progress import Progress, no_progress

_STEP = Message("Computing word vectors")
_LONGEST = 128


@dataclass(frozen=True)
class Occurrence:
    text: str
    start: int
    end: int


def word_vectors(
    model: LanguageModel,
    occurrences: Sequence[Occurrence],
    layers: Sequence[int],
    progress: Progress = no_progress,
) -> Floats:
    """[occurrence, layer, hidden]: the mean over the tokens that overlap each span."""
    longest = min(_LONGEST, model.manifest.longest - 2)
    tokenised = {text: model.tokenizer.encode(text) for text in {o.text for o in occurrences}}
    served: dict[Ids, list[tuple[int, slice]]] = defaultdict(list)
    for index, occurrence in enumerate(occurrences):
        tokens = tokenised[occurrence.text]
        ids = tokens.ids or (model.manifest.unknown_id,)
        inside = [
            at
            for at, (start, end) in enumerate(tokens.spans)
            if start < occurrence.end and end > occurrence.start
        ] or [0, len(ids) - 1]
        first = max(0, min(inside[0] - longest // 4, len(ids) - longest))
        span = slice(inside[0] - first, inside[-1] + 1 - first)
        served[ids[first : first + longest]].append((index, span))

    inputs = list(served)
    vectors = {}
    for done, (at, hidden) in enumerate(model.hidden(inputs, layers), 1):
        for index, span in served[inputs[at]]:
            vectors[index] = hidden[span].mean(axis=0)
        progress(_STEP, done, len(inputs))
    return np.array([vectors[index] for index in range(len(occurrences))], dtype=np.float32)
