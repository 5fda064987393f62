"""An unsupervised method that also learns from the other words of the two corpora."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from kakiwake.align.corpora.unsupervised import Embedded, shared_words
from kakiwake.align.corpora.votes import Votes, no_votes
from kakiwake.align.geometry import unit
from kakiwake.dictionary.links import WordSense
from kakiwake.model.detector import Floats

_USES_A_TAG = 200
_RIDGE = 1.0
_ROUNDS = 20


@dataclass(frozen=True)
class Pooling:
    """Weights are in units of cosine. The defaults were chosen on JSemCor's tuning words."""

    # Of how well a use fits the category, judged from the category's uses of every word.
    category_weight: float = 0.4
    # Of the categories of other words with the same sense tag, where tags are shared.
    synonym_weight: float = 0.3
    # A vote is split between uses whose cosines differ by about this much.
    softness: float = 0.04
    # From 0 to 1: how far a category that one sense already explains is denied to the others.
    balance: float = 0.8


def pooled_votes(
    senses: Embedded, categories: Embedded, settings: Pooling, shared_tags: bool
) -> Votes:
    """`shared_tags` says that a sense tag means the same under every word, as a synset does."""
    tags, columns = np.unique([use.tag for use in categories.uses], return_inverse=True)
    directions = _category_directions(categories, columns)
    shares = _category_shares(categories)
    synonyms = defaultdict(list)
    for sense in no_votes(senses.uses) if shared_tags else ():
        synonyms[sense.sense].append(sense.word)

    votes = no_votes(senses.uses)
    for word, rows, others in shared_words(senses, categories, _USES_A_TAG):
        own, of_other = np.unique(columns[others], return_inverse=True)
        names = tags[own].tolist()
        vectors = unit(senses.vectors[rows])
        synonym_shares = {
            tag: [
                sum(shares.get((other, name), 0) for other in synonyms[tag] if other != word)
                for name in names
            ]
            for tag in {senses.uses[row].tag for row in rows}
        }
        support = np.array([synonym_shares[senses.uses[row].tag] for row in rows])
        bonus = settings.category_weight * vectors @ directions[:, own]
        bonus = bonus + settings.synonym_weight * support
        similarity = vectors @ unit(categories.vectors[others]).T + bonus[:, of_other]
        matching = _soft_matching(similarity, np.bincount(of_other)[of_other], settings)
        for row, split in zip(rows, matching @ np.eye(len(own))[of_other], strict=True):
            for name, vote in zip(names, split.tolist(), strict=True):
                votes[WordSense(word, senses.uses[row].tag)][name] += vote
    return votes


def _category_directions(categories: Embedded, columns: np.ndarray) -> Floats:
    """[hidden, category]: ridge regression from a use's vector to its category."""
    vectors = unit(categories.vectors)
    counts = Counter((use.word, use.tag) for use in categories.uses)
    # Otherwise a category is little more than its commonest word.
    weights = np.array([counts[use.word, use.tag] ** -0.5 for use in categories.uses], np.float32)
    weighted = vectors * weights[:, None]
    sums = np.zeros((columns.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(sums, columns, weighted)
    sums -= np.outer(np.bincount(columns) / len(columns), weighted.sum(axis=0))
    scatter = weighted.T @ vectors + _RIDGE * np.eye(vectors.shape[1], dtype=np.float32)
    return np.linalg.solve(scatter, sums.T).astype(np.float32)


def _category_shares(categories: Embedded) -> dict[tuple[str, str], float]:
    totals = Counter(use.word for use in categories.uses)
    counts = Counter((use.word, use.tag) for use in categories.uses)
    return {(word, tag): count / totals[word] for (word, tag), count in counts.items()}


def _soft_matching(similarity: np.ndarray, sizes: np.ndarray, settings: Pooling) -> np.ndarray:
    """Each row's vote, split over the columns by unbalanced optimal transport (Sinkhorn).

    A category draws votes by the square root of its size, since most senses are rare ones.
    """
    closeness = similarity - similarity.max(axis=1, keepdims=True)
    kernel = np.exp(closeness.astype(np.float64) / settings.softness) + 1e-100
    wanted = len(kernel) * sizes**-0.5 / (sizes**-0.5).sum()
    pull = np.ones(len(sizes))
    for _ in range(_ROUNDS):
        pull = (wanted / (kernel.T @ (1 / (kernel @ pull)))) ** settings.balance
    matching: np.ndarray = kernel * pull / (kernel @ pull)[:, None]
    return matching
