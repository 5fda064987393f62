"""Gives each content word a vector, from the words that share its passages."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse  # type: ignore[import-untyped]
from scipy.sparse.linalg import svds  # type: ignore[import-untyped]

from kakiwake.check.homophones.context_net import vocabulary_rows
from kakiwake.check.homophones.encoding import encode_words
from kakiwake.lab.data.corpus import TaggedCorpus

_VOCABULARY, _COMPANIONS, _SIZE = 70_000, 15_000, 64
# In content words: two or three sentences.
_PASSAGE = 24
# Two words that have met this often are half believed.
_HALF_TRUST = 1.5
# Steps in a component's spread. They are coarse, so that the table compresses well.
_STEPS = 2.5


def build_topic_vectors(corpus: TaggedCorpus, path: Path) -> None:
    types = encode_words(corpus.types)
    is_content = types["is_content"] & (types["surface"] != 0)
    words = corpus.words[is_content[corpus.words]]
    bases, base_of_type = np.unique(types["base"], return_inverse=True)
    uses = np.bincount(base_of_type, np.bincount(words, minlength=len(types)))
    commonest = np.argsort(-uses, kind="stable")[: min(_VOCABULARY, np.count_nonzero(uses))]
    vocabulary, ranks = np.sort(bases[commonest]), np.argsort(bases[commonest])
    rows = vocabulary_rows(vocabulary, types["base"]).astype(np.int32)[words]
    rows = rows[rows < len(vocabulary)]

    links = _links(rows, companions=np.flatnonzero(ranks < _COMPANIONS))
    vectors, strengths, _ = svds(links, _SIZE, random_state=0)
    vectors *= strengths**0.3
    vectors -= vectors.mean(axis=0)
    vectors *= _STEPS / vectors.std(axis=1, keepdims=True)
    np.savez_compressed(
        path,
        vocabulary=vocabulary,
        vectors=np.pad(np.rint(vectors).astype(np.int8), ((0, 1), (0, 0))),
        # A rare word says more of a sentence's subject.
        rarity=np.pad(np.rint(8 * np.log(ranks + 30) - 24).astype(np.uint8), (0, 1)),
    )


def _links(rows: NDArray[np.int32], companions: NDArray[np.intp]) -> Any:
    """[word, companion]: the log of how much more often than by chance they meet, if they do."""
    uses = sparse.csr_array((np.ones(len(rows), bool), (np.arange(len(rows)) // _PASSAGE, rows)))
    uses = uses.astype(np.float32)
    met = (uses.T.tocsr() @ uses[:, companions]).tocoo()
    # Damped, or the rarest companions would seem to belong to every word that they have met.
    shares = met.sum(axis=0) ** 0.75
    lifts = np.log(met.data / met.sum(axis=1)[met.row] / (shares / shares.sum())[met.col])
    is_link = (lifts > 0) & (met.row != companions[met.col])
    met.data = is_link * lifts * met.data / (met.data + _HALF_TRUST)
    links = met.tocsr()
    links.eliminate_zeros()
    # Common words have many links, and would otherwise set every direction.
    return sparse.diags_array((links.power(2).sum(axis=1) + 1) ** -0.25) @ links
