"""How much a word in its sentence resembles each sense's definition and examples, to the model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kakiwake.dictionary.entry import AmbiguousWord
from kakiwake.dictionary.headwords import stem_of
from kakiwake.dictionary.senses import Sense
from kakiwake.model.language_model import Floats, LanguageModel
from kakiwake.model.vectors import Occurrence, word_vectors

_EXAMPLES = 2
# On JSemCor's tuning part, the word as an example uses it tells far more than any other view.
_USAGE_WEIGHT = 4
_DEFINITION_LENGTH = 60
_CONTEXT_REACH = 30


class _Views(NamedTuple):
    """The spans that stand for a sense. Its gloss is the sentence 「手とは、…」."""

    word_in_gloss: list[Occurrence]
    definition: list[Occurrence]
    word_in_examples: list[Occurrence]
    examples: list[Occurrence]


def likenesses(
    model: LanguageModel, words: Sequence[AmbiguousWord], depths: Sequence[float]
) -> list[Floats]:
    """For each word, [sense, depth]: a sum of cosines, around 0 for an average sense."""
    uses = [_in_its_sentence(word) for word in words]
    views = {sense: _views(sense) for word in words for sense in word.senses}
    groups = [*uses, *(view for each in views.values() for view in each)]
    spans = list(dict.fromkeys(span for group in groups for span in group))
    layers = [max(1, round(depth * model.layers)) for depth in depths]
    vectors = dict(zip(spans, word_vectors(model, spans, layers), strict=True))
    return [
        _likeness(vectors[written], vectors[passage], [views[s] for s in word.senses], vectors)
        for word, (written, passage) in zip(words, uses, strict=True)
    ]


def _in_its_sentence(word: AmbiguousWord) -> list[Occurrence]:
    """The word, and the words around it."""
    sentence, start, end = word.context
    before = sentence[max(0, start - _CONTEXT_REACH) : start]
    after = sentence[end : end + _CONTEXT_REACH]
    use = _use(word.senses[0].word, before, sentence[start:end], after)
    return [use, _whole(use)]


def _views(sense: Sense) -> _Views:
    lead = f"{sense.word}とは、"
    gloss = lead + sense.definition[:_DEFINITION_LENGTH]
    examples = [each for each in sense.examples + sense.synonym_examples if each.word]
    uses = [
        _use(sense.word, each.text[: each.start], each.word, each.text[each.end :])
        for each in examples[:_EXAMPLES]
    ]
    return _Views(
        [Occurrence(gloss, 0, len(sense.word))],
        [Occurrence(gloss, len(lead), len(gloss))],
        uses,
        list(map(_whole, uses)),
    )


def _use(word: str, before: str, written: str, after: str) -> Occurrence:
    """The dictionary form in the written one's place, so that only the contexts differ.

    Otherwise 漕いだ would resemble whichever example is in the past tense. An inflected word ends
    its sentence here: what follows is its ending, and its arguments have come before it.
    """
    inflected = written != word and (stem_of(word), stem_of(written)) != (word, written)
    text = before + word + ("。" if inflected else after)
    return Occurrence(text, len(before), len(before) + len(word))


def _whole(use: Occurrence) -> Occurrence:
    return Occurrence(use.text, 0, len(use.text))


def _likeness(
    word: Floats, passage: Floats, senses: list[_Views], vectors: Mapping[Occurrence, Floats]
) -> Floats:
    # A few huge dimensions would decide every raw cosine, so all are brought to one scale.
    pool = np.array([vectors[span] for sense in senses for view in sense for span in view])
    spread = pool.std(axis=0)
    scale = spread + np.median(spread, axis=-1, keepdims=True) / 2 + 1e-6
    word, passage = (_unit((each - pool.mean(axis=0)) / scale) for each in (word, passage))

    def contrasts(view: Sequence[list[Occurrence]]) -> Floats:
        """What sets each sense apart from the word's others. Nothing, for one without the view."""
        means = {
            i: np.mean([vectors[s] for s in spans], 0) for i, spans in enumerate(view) if spans
        }
        apart = np.zeros((len(view), *scale.shape), dtype=np.float32)
        if means:
            apart[list(means)] = list(means.values()) - np.mean(list(means.values()), axis=0)
        return _unit(apart / scale)

    in_gloss, definition, in_examples, examples = map(contrasts, zip(*senses, strict=True))
    products = word * (in_gloss + definition + _USAGE_WEIGHT * in_examples)
    products += passage * (definition + examples)
    likeness: Floats = products.sum(axis=-1)
    return likeness


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return unit
