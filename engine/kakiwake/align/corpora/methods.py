"""Aligns two tagged corpora by the chosen method."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kakiwake.align.cache import VectorCache
from kakiwake.align.corpora.choices import LAYER, Method, Training
from kakiwake.align.corpora.corpus import Tagged
from kakiwake.align.corpora.fine_tuned import LoadPretrained, fine_tuned_votes
from kakiwake.align.corpora.pooled import Pooling, pooled_votes
from kakiwake.align.corpora.unsupervised import Embedded, nearest_votes
from kakiwake.align.corpora.votes import Votes
from kakiwake.align.geometry import standardised
from kakiwake.errors import KakiwakeError


@dataclass(frozen=True)
class Recipe:
    """A method, with all that it can be told."""

    method: Method
    layer: int = LAYER
    standardise: bool = True
    shared_tags: bool = False
    pooling: Pooling = field(default_factory=Pooling)
    training: Training = field(default_factory=Training)


def collect_votes(
    senses: Sequence[Tagged],
    categories: Sequence[Tagged],
    recipe: Recipe,
    cache: VectorCache,
    load: LoadPretrained | None = None,
) -> Votes:
    """The provisional correspondences. With `load`, fine-tuning trains the model's own layers."""
    common = {use.word for use in senses} & {use.word for use in categories}
    if not common:
        raise KakiwakeError("The two corpora have no word in common: compare their word columns.")
    if recipe.method != Method.POOLED:
        categories = [use for use in categories if use.word in common]
    if load:
        return fine_tuned_votes(senses, categories, recipe.training, load, cache)

    occurrences = [use.occurrence for use in (*senses, *categories)]
    vectors = cache.vectors(occurrences, [recipe.layer])[:, 0]
    if recipe.standardise:
        vectors = standardised(vectors)
    if recipe.method == Method.FINE_TUNED:
        return fine_tuned_votes(senses, categories, recipe.training, vectors, cache)
    corpora = Embedded(senses, vectors[: len(senses)]), Embedded(categories, vectors[len(senses) :])
    if recipe.method == Method.POOLED:
        return pooled_votes(*corpora, recipe.pooling, recipe.shared_tags)
    return nearest_votes(*corpora)
