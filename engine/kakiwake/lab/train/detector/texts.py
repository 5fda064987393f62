"""The text that the detector reads: the corpus, and the project's own examples and terms."""

from collections.abc import Iterator
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.encoding import SPACE_WORD
from kakiwake.dictionary.core import load_core
from kakiwake.dictionary.jmdict import usual_spellings
from kakiwake.lab.data.corpus import TaggedCorpus, genre_share, read_sentences, read_tagged
from kakiwake.lab.data.overlap import Runs
from kakiwake.lab.train.guide_tables import guide_examples
from kakiwake.language.script import kanji_of
from kakiwake.language.words import split_words

_WRITTEN = "written"
# The genres share it. A round reads a sentence once at most, so that a small genre or the examples,
# which every round reads whole, come up too seldom to be learnt by heart.
_CHARACTERS_A_ROUND = 100e6


def read_texts(tagged: Path, benchmark: Runs) -> tuple[TaggedCorpus, NDArray[np.float32]]:
    """The words, spaces among them, and each sentence's chance of being read in a round."""
    corpus = _with_written(_with_spaces(read_tagged(tagged), read_sentences(tagged)), benchmark)
    sizes = np.array([len(surface) for surface, _ in corpus.types], np.int8)
    chances, shares = [], sum(map(genre_share, corpus.ends.keys() - {_WRITTEN}))
    parts = np.split(corpus.words[1:], [end - 1 for end in corpus.ends.values()])
    for genre, words in zip(corpus.ends, parts[:-1], strict=True):
        wanted = _CHARACTERS_A_ROUND * genre_share(genre) / shares
        chance = 1 if genre == _WRITTEN else min(1, wanted / sizes[words].sum())
        chances.append(np.full(np.count_nonzero(words == 0), chance, np.float32))
    return corpus, np.concatenate(chances)


def _with_spaces(corpus: TaggedCorpus, sentences: Iterator[str]) -> TaggedCorpus:
    """The tagger drops them, and the model will see them."""
    sizes, places = [len(surface) for surface, _ in corpus.types], []
    edges = np.flatnonzero(corpus.words == 0).tolist()
    for sentence, first, stop in zip(sentences, edges, edges[1:], strict=False):
        if " " in sentence:
            done = 0
            for at, word in enumerate(corpus.words[first + 1 : stop].tolist(), first + 1):
                if sentence.startswith(" ", done):
                    places.append(at)
                    done = len(sentence) - len(sentence[done:].lstrip(" "))
                done += sizes[word]
    ends = {genre: end + int(np.searchsorted(places, end)) for genre, end in corpus.ends.items()}
    types = [*corpus.types, SPACE_WORD]
    return TaggedCorpus(types, np.insert(corpus.words, places, len(corpus.types)), ends)


def _with_written(corpus: TaggedCorpus, benchmark: Runs) -> TaggedCorpus:
    """Only the examples are short, plain sentences, and only JMdict has most set phrases."""
    examples = [
        *guide_examples("detector"),
        *(one for word in load_core() for sense in word.senses for one in sense.examples),
    ]
    texts = [example.text for example in examples]
    texts += (term for term in usual_spellings() if len(kanji_of(term)) > 2)
    types, words = list(corpus.types), []
    index = {one: at for at, one in enumerate(types)}
    for text in compress(texts, ~benchmark.shared_by(texts)):
        for word in split_words(text):
            if (one := (word.surface, word.analysis)) not in index:
                index[one] = len(types)
                types.append(one)
            words.append(index[one])
        words.append(0)
    joined = np.concatenate([corpus.words, np.array(words, np.int32)])
    return TaggedCorpus(types, joined, corpus.ends | {_WRITTEN: len(joined)})
