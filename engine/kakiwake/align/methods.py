"""Aligns two tagged corpora by the chosen method."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kakiwake.align.cache import VectorCache
from kakiwake.align.choices import LAYER, Method, Training
from kakiwake.align.corpus import Tagged
from kakiwake.align.fine_tuned import LoadPretrained, fine_tuned_votes
from kakiwake.align.geometry import standardised
from kakiwake.align.pooled import Pooling, pooled_votes
from kakiwake.align.unsupervised import Embedded, nearest_votes
from kakiwake.align.votes import Votes
from kakiwake.errors import KakiwakeError


@dataclass(frozen=True)
class Settings:
    method: Method
    layer: int = LAYER
    standardise: bool = True
    shared_tags: bool = False
    pooling: Pooling = field(default_factory=Pooling)
    training: Training = field(default_factory=Training)


def collect_votes(
    senses: Sequence[Tagged],
    categories: Sequence[Tagged],
    settings: Settings,
    cache: VectorCache,
    load: LoadPretrained | None = None,
) -> Votes:
    """The provisional correspondences. With `load`, fine-tuning trains the model's own layers."""
    common = {use.word for use in senses} & {use.word for use in categories}
    if not common:
        raise KakiwakeError("The two corpora have no word in common: compare their word columns.")
    if settings.method != Method.POOLED:
        categories = [use for use in categories if use.word in common]
    if load:
        return fine_tuned_votes(senses, categories, settings.training, load, cache)

    occurrences = [use.occurrence for use in (*senses, *categories)]
    vectors = cache.vectors(occurrences, [settings.layer])[:, 0]
    if settings.standardise:
        vectors = standardised(vectors)
    if settings.method == Method.FINE_TUNED:
        return fine_tuned_votes(senses, categories, settings.training, vectors, cache)
    corpora = Embedded(senses, vectors[: len(senses)]), Embedded(categories, vectors[len(senses) :])
    if settings.method == Method.POOLED:
        return pooled_votes(*corpora, settings.pooling, settings.shared_tags)
    return nearest_votes(*corpora)
