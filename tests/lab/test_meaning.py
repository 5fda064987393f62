import lzma
from collections import Counter

import numpy as np
import pytest

from kakiwake.check.finding import Finding
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.entry import AmbiguousWord, Context
from kakiwake.dictionary.sense_counts import SHIPPED_COUNTS, SenseCounts
from kakiwake.dictionary.senses import Sense
from kakiwake.dictionary.sources import WORDNET
from kakiwake.lab.evaluate.definitions import measure_coverage
from kakiwake.lab.evaluate.jsemcor import Split, read_jsemcor
from kakiwake.lab.evaluate.senses import BASELINE, SHIPPED, Trial, count_senses, score_methods


def test_the_shipped_counts_are_those_of_the_tuning_part_alone(shared, tmp_path):
    words = read_jsemcor(shared / "alignment/jsemcor.tar.xz", Split.TUNING)
    count_senses(words).write(tmp_path / "counts.xz")
    assert lzma.decompress((tmp_path / "counts.xz").read_bytes()) == lzma.decompress(
        SHIPPED_COUNTS.read_bytes()
    )


def test_methods_are_scored_against_the_most_frequent_sense():
    senses = [Sense(WORDNET, "手", "", "語義。", synset=synset) for synset in ("a", "b", "c")]
    counts = SenseCounts(Counter({("手", "b"): 2, ("手", "c"): 1}))
    word = AmbiguousWord(Context("手だ。", 0, 1), senses)
    trials = [
        Trial(word, tag, counts, np.array([[9.0 * (s.synset == tag)] * 5 for s in senses]))
        for tag in "bbbc"
    ]
    scores = {score.method: score for score in score_methods(trials, compare=True)}
    assert scores["first sense: the first in WordNet's file"].accuracy == 0
    assert scores[BASELINE].accuracy == 0.75
    assert (scores[SHIPPED].accuracy, scores[SHIPPED].gain) == (1, 0.25)


def test_only_a_written_non_word_is_left_out_of_the_share():
    marks = [
        ("責任を追求する。", Finding(3, 5, "追求", ("追及", "椎弓"), 0.9, True)),
        ("詳細は後術する。", Finding(3, 5, "後術", ("追及",), 0.9, True)),
    ]
    coverage = measure_coverage(Dictionary(), marks)
    assert (coverage.undefined, coverage.non_words) == ({"椎弓": 1}, {"後術": 1})
    assert coverage.share == pytest.approx(3 / 4)
    assert measure_coverage(Dictionary(), marks, suggestions=1).share == 1
