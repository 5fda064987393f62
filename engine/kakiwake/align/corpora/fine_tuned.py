"""The fine-tuned method: a classifier, taught by senses alone, judges sense-category pairs."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from itertools import combinations, product
from typing import Any

from kakiwake.align.cache import VectorCache, digest
from kakiwake.align.corpora.choices import Training
from kakiwake.align.corpora.corpus import Tagged, representatives
from kakiwake.align.corpora.votes import Votes, no_votes
from kakiwake.dictionary.links import WordSense
from kakiwake.errors import KakiwakeError
from kakiwake.model.detector import Floats

# Gives a model's PyTorch weights and its tokenizer, by name.
LoadPretrained = Callable[[str], tuple[Any, Any]]
_FIXED_PAIRS_A_BATCH = 2_048


def fine_tuned_votes(
    senses: Sequence[Tagged],
    categories: Sequence[Tagged],
    settings: Training,
    source: Floats | LoadPretrained,
    cache: VectorCache,
) -> Votes:
    """Every pair judged to mean the same is a vote.

    `source` is the vectors of the senses' rows and then the categories', or, when the model's own
    layers learn, the way to load it.
    """
    lessons = training_pairs(senses, settings)
    same = [senses[first].tag == senses[second].tag for first, second in lessons]
    if len(set(same)) < 2:
        raise KakiwakeError(
            "Nothing to learn from: the sense corpus needs a sense with two sentences, "
            "and a word with two senses."
        )
    import torch

    from kakiwake.align.corpora.pair_model import FixedVectors, JointEncoder, PairClassifier
    from kakiwake.align.corpora.trainer import Checkpoint, judge, train

    uses = [*senses, *categories]
    encoder: FixedVectors | JointEncoder
    if callable(source):
        occurrences = [use.occurrence for use in uses]
        encoder = JointEncoder(source(cache.model.name), occurrences, settings.layers)
        batch_size = settings.batch_size
        seen = [astuple(occurrence) for occurrence in occurrences]
        taught_by, judging = digest(cache.model_key, seen[: len(senses)]), digest(seen)
    else:
        encoder = FixedVectors(source)
        batch_size = _FIXED_PAIRS_A_BATCH
        taught_by = judging = digest(source.tobytes())
    torch.manual_seed(settings.seed)
    classifier = PairClassifier(encoder, settings.features)
    if cache.model.device.name == "cuda" and torch.cuda.is_available():
        classifier.cuda()

    trained = digest(taught_by, lessons, same, astuple(replace(settings, voters_a_tag=0)))
    checkpoint = Checkpoint(cache.folder / f"training-1-{trained.hex()}.pt")
    train(classifier, lessons, same, settings, checkpoint, cache.progress)

    pairs = [
        (row, len(senses) + other) for row, other in voting_pairs(senses, categories, settings)
    ]
    checkpoint = Checkpoint(cache.folder / f"verdicts-1-{digest(trained, judging, pairs).hex()}.pt")
    verdicts = judge(classifier, pairs, batch_size, checkpoint, cache.progress)
    votes = no_votes(senses)
    for (row, other), agrees in zip(pairs, verdicts, strict=True):
        if agrees:
            votes[WordSense(uses[row].word, uses[row].tag)][uses[other].tag] += 1
    return votes


def training_pairs(senses: Sequence[Tagged], settings: Training) -> list[tuple[int, int]]:
    """Rows of two uses of one word. No category plays a part."""
    chosen = representatives(senses, settings.sentences_a_sense, settings.seed)
    return [pair for rows in chosen.values() for pair in combinations(rows, 2)]


def voting_pairs(
    senses: Sequence[Tagged], categories: Sequence[Tagged], settings: Training
) -> list[tuple[int, int]]:
    """Each sense-tagged row with each category-tagged row of the same word."""
    sense_rows = representatives(senses, settings.voters_a_tag, settings.seed)
    category_rows = representatives(categories, settings.voters_a_tag, settings.seed)
    return [
        pair
        for word, rows in sense_rows.items()
        for pair in product(rows, category_rows.get(word, ()))
    ]
