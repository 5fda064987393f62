"""Counts the phrases that the dictionaries vouch for, many of which the corpus lacks."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from kakiwake.check.homophones.encoding import EDGE_WORD, SPACE_WORD
from kakiwake.dictionary.core import load_core
from kakiwake.dictionary.guide import guide_phrases
from kakiwake.dictionary.jmdict import usual_spellings
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.lab.train.counting import count_corpus
from kakiwake.language.words import split_words

_FLOORS = {"triple": 0.0, "content": 0.0}


def dictionary_phrases() -> Iterator[str]:
    yield from guide_phrases()
    yield from (one.text for word in load_core() for sense in word.senses for one in sense.phrases)
    yield from usual_spellings()


def count_phrases(phrases: Iterable[str], path: Path) -> None:
    index, ids = {EDGE_WORD: 0}, [0]
    for words in map(split_words, phrases):
        if len(words) > 1:
            tagged = ((word.surface, word.analysis) for word in words)
            # Set off, since a phrase says nothing of how sentences begin or end.
            own = [SPACE_WORD, *tagged, SPACE_WORD, EDGE_WORD]
            ids += (index.setdefault(word, len(index)) for word in own)
    corpus = TaggedCorpus(list(index), np.array(ids, np.int32), {"phrases": len(ids)})
    count_corpus(corpus, path, _FLOORS)
