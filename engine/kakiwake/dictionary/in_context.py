"""Picks the sense that a word has in its sentence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from kakiwake.dictionary.entry import AmbiguousWord, Entry
from kakiwake.dictionary.headwords import neighbours, part_of_speech_at
from kakiwake.dictionary.sense_counts import SenseCounts, shipped_counts
from kakiwake.dictionary.senses import Sense

if TYPE_CHECKING:
    from kakiwake.model.language_model import LanguageModel

_UNSEEN_COUNT = 0.2
# Writers of dictionaries put the commonest sense first, but not reliably.
_ORDER_WEIGHT = 0.3
# A later source mostly repeats the first, so it needs clear evidence of a sense the first lacks.
_LATER_SOURCE_PENALTY = 0.5


@dataclass(frozen=True)
class Weighing:
    """`kakiwake evaluate senses --compare` sets these against their alternatives."""

    # Layers, as shares of the model's depth.
    depths: tuple[float, ...] = (1 / 2, 2 / 3, 5 / 6, 1)
    likeness_weight: float = 0.5
    part_of_speech_weight: float = 1.0
    # For a neighbouring word that a sense's definition or examples also hold.
    overlap_weight: float = 1.0


WEIGHING = Weighing()


def mark_sense(model: "LanguageModel | None", entry: Entry) -> Entry:
    """Marks exactly one sense. Without a model, only where there is no choice."""
    senses = _contenders(entry)
    if not entry.context or not senses:
        return entry
    if len(senses) == 1:
        chosen = senses[0]
    elif model:
        # Model-free look-ups should not pay for importing ONNX Runtime.
        from kakiwake.dictionary.likeness import likenesses

        word = AmbiguousWord(entry.context, senses)
        (likeness,) = likenesses(model, [word], WEIGHING.depths)
        chosen = choose(word, likeness.mean(axis=1).tolist(), shipped_counts(), WEIGHING)
    else:
        return entry
    marked = (replace(sense, in_context=sense is chosen) for sense in entry.senses)
    return replace(entry, senses=tuple(marked))


def _contenders(entry: Entry) -> list[Sense]:
    """WordNet's senses are too fine to tell apart well, so they stand only where no other does."""
    written = [sense for sense in entry.senses if not sense.synset]
    if any(sense.reading in ("", entry.reading) for sense in written):
        return written
    return [sense for sense in entry.senses if sense.synset] or written


def choose(
    word: AmbiguousWord, likeness: Sequence[float], counts: SenseCounts, weighing: Weighing
) -> Sense:
    """Weighs the model's evidence against how common each sense is. The first wins a tie."""
    part_of_speech = part_of_speech_at(*word.context)
    nearby = neighbours(*word.context)

    def score(index: int) -> float:
        sense = word.senses[index]
        if sense.synset:
            prior = math.log(counts.weight(sense) + _UNSEEN_COUNT)
        else:
            prior = -_ORDER_WEIGHT * math.log(index + 1)
            prior -= _LATER_SOURCE_PENALTY * (sense.source != word.senses[0].source)
        texts = (sense.definition, *(example.text for example in sense.examples))
        overlaps = any(stem in text for stem in nearby for text in texts)
        fits = not sense.synset or sense.part_of_speech == part_of_speech
        return (
            prior
            + weighing.likeness_weight * likeness[index]
            + weighing.part_of_speech_weight * fits
            + weighing.overlap_weight * overlaps
        )

    return word.senses[max(range(len(word.senses)), key=score)]
