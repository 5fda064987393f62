"""What the checker takes from the usage guide: its pairs, and counts of its phrases."""

import json
import zlib
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import numpy as np

from kakiwake.check.homophones.encoding import EDGE_WORD
from kakiwake.check.homophones.tables import GUIDE_COUNTS, GUIDE_PAIRS
from kakiwake.dictionary.guide import Example, load_guide
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.lab.train.counting import NO_FLOORS, count_corpus
from kakiwake.language.script import kanji_of
from kakiwake.language.words import Analysis, split_words

_HELD_OUT_EVERY = 4


def build_guide_tables(tables: Path) -> None:
    (tables / GUIDE_PAIRS).write_text(json.dumps(guide_pairs(), ensure_ascii=False), "utf-8")
    phrases = [phrase for group in load_guide() for word in group.words for phrase in word.phrases]
    index: dict[tuple[str, Analysis], int] = {EDGE_WORD: 0}
    words = [0]
    for example in (*phrases, *guide_examples(held_out=False)):
        for word in split_words(example.text):
            words.append(index.setdefault((word.surface, word.analysis), len(index)))
        words.append(0)
    corpus = TaggedCorpus(list(index), np.array(words, np.int32), {"guide": len(words)})
    count_corpus(corpus, tables / GUIDE_COUNTS, NO_FLOORS)


def guide_pairs() -> dict[str, list[list[str]]]:
    contrasted: set[tuple[str, str]] = set()
    covered: set[tuple[str, str]] = set()
    for group in load_guide():
        for word, other in permutations(group.words, 2):
            if other.spelling in word.covers:
                covered.add((word.spelling, other.spelling))
            else:
                contrasted.add((kanji_of(word.spelling), kanji_of(other.spelling)))
    return {
        "contrasted": sorted(map(list, contrasted)),
        "covered": sorted(map(list, covered)),
    }


def guide_examples(*, held_out: bool) -> Iterator[Example]:
    """The held-out ones are not counted: the screen takes the even, and the decision the odd."""
    for group in load_guide():
        for sense in (sense for word in group.words for sense in word.senses):
            for example in sense.examples:
                if (zlib.crc32(example.text.encode()) % _HELD_OUT_EVERY == 0) == held_out:
                    yield example
