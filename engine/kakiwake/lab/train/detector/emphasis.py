"""Which sentences are worth the detector's time.

Read evenly, a text spends nearly all its lessons on words that are known already, and shows 運航
or 照会 a handful of times. So a sentence is read for the rare and easily confused words in it.
"""

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.spellings import Spellings
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.lab.data.injection import Injector
from kakiwake.model.detector import Floats

# By how commonly a word is confused: not known to be, and then the tiers of slips.
_WORTHS = (0.12, 1.0, 2.0, 3.5)
# How fast a use's worth falls as its word gets commoner.
_DAMPING = 0.7
# Fewer uses than this in a round make a word no more urgent.
_RARE = 100
# Added to a sentence's length, so that fragments do not crowd out prose.
_OVERHEAD = 25
# A sentence has many words, whose sum would otherwise be much the same for all.
_SHARPNESS = 2.5
# As a share of the mean, so that text with no such word is not forgotten.
_LEAST_CLAIM = 0.05
_RESCALINGS = 20


def emphasised(
    corpus: TaggedCorpus, chances: Floats, injector: Injector, spellings: Spellings
) -> Floats:
    """Each sentence's new chance of being read. A genre keeps its share of a round."""
    edges = np.flatnonzero(corpus.words == 0)
    words, starts = corpus.words[:-1], edges[:-1]
    uses = np.bincount(words, np.repeat(chances, np.diff(edges)), len(corpus.types))
    _, bases = np.unique([analysis.base for _, analysis in corpus.types], return_inverse=True)
    worths = np.array([_worth(word[0], injector.slips(*word), spellings) for word in corpus.types])
    urgency = worths / (np.bincount(bases, uses)[bases] + _RARE) ** _DAMPING
    lengths = np.array([len(surface) for surface, _ in corpus.types], np.int32)
    characters = np.add.reduceat(lengths[words], starts)
    density = np.add.reduceat(urgency.astype(np.float32)[words], starts) / (characters + _OVERHEAD)
    ends = starts.searchsorted([end - 1 for end in corpus.ends.values()])[:-1]
    genres = (np.split(one, ends) for one in (density**_SHARPNESS, characters, chances))
    shares: Floats = np.concatenate(list(map(_shared_out, *genres)), dtype=np.float32)
    return shares


def _shared_out(claims: Floats, characters: NDArray[np.int32], chances: Floats) -> Floats:
    """No sentence is read twice, so what one cannot take goes to the others."""
    shares: Floats = claims + _LEAST_CLAIM * claims.mean()
    for _ in range(_RESCALINGS):
        shares = np.minimum(shares * (chances @ characters) / (shares @ characters), 1)
    return shares


def _worth(word: str, wrongs: dict[str, float], spellings: Spellings) -> float:
    """Both words of a pair must be known, whichever way the slip goes."""
    tiers = (
        max(spellings.slip_tier(*pair), spellings.are_contrasted(*pair))
        for wrong in wrongs
        for pair in ((word, wrong), (wrong, word))
    )
    return _WORTHS[max(tiers)] if wrongs else 0.0
