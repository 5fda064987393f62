from collections import Counter
from pathlib import Path

import pytest

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.entry import AmbiguousWord, Context
from kakiwake.dictionary.in_context import WEIGHING, choose
from kakiwake.dictionary.install.build import build_dictionary
from kakiwake.dictionary.sense_counts import SenseCounts
from kakiwake.dictionary.senses import Sense
from kakiwake.dictionary.sources import WORDNET

NOUN = Sense(WORDNET, "計画", "", "もくろみ。", part_of_speech="noun", synset="1-n")
VERB = Sense(WORDNET, "計画", "", "もくろむ。", part_of_speech="verb", synset="2-v")
DRAWING = Sense(WORDNET, "計画", "", "都市の設計。", part_of_speech="noun", synset="3-n")


def marked(entry):
    return [sense for sense in entry.senses if sense.in_context]


@pytest.mark.parametrize(
    ("sentence", "likeness", "counts", "expected"),
    [
        ("その計画だ。", [0, 0, 0], {}, NOUN),
        ("旅を計画した。", [0, 0, 0], {}, VERB),
        ("その計画だ。", [0, 0, 1], {}, DRAWING),
        ("その計画だ。", [0.1, 0, 0], {("計画", "3-n"): 9}, DRAWING),
        ("都市計画だ。", [0, 0, 0], {}, DRAWING),
    ],
)
def test_each_kind_of_evidence_counts(sentence, likeness, counts, expected):
    word = AmbiguousWord(Context(sentence, 2, 4), [NOUN, VERB, DRAWING])
    assert choose(word, likeness, SenseCounts(Counter(counts)), WEIGHING) == expected


def test_without_a_model_nothing_is_guessed():
    entry = Dictionary().lookup("手", "手が足りない")
    assert marked(entry) == []
    assert entry.needs_model


def test_without_a_context_nothing_is_marked(language_model):
    assert marked(Dictionary(language_model).lookup("手")) == []


@pytest.mark.parametrize(
    ("word", "sentence", "definition"),
    [
        ("漕ぐ", "坂道で必死に自転車を漕ぐ。", "ペダル"),
        ("漕ぐ", "湖でボートを漕いだ。", "舟"),
        ("知能", "あ" * 5000 + "知能が高い。" + "い" * 5000, "考える力"),
    ],
    ids=["pedal", "row", "long"],
)
def test_exactly_one_sense_is_marked(language_model, word, sentence, definition):
    build_dictionary(Path(__file__).parent / "sources")
    (sense,) = marked(Dictionary(language_model).lookup(word, sentence))
    assert definition in sense.definition


def test_the_papers_three_uses_of_hand(language_model, shared):
    assert build_dictionary(shared / "sources") == []
    dictionary = Dictionary(language_model)
    numbers = [
        [category.number for category in sense.categories]
        for sentence in ("手が足りない", "この手がある", "手を伸ばす")
        for sense in marked(dictionary.lookup("手", sentence))
    ]
    # The paper has 1.2000 alone for the first. 1.2450 lists 手 beside 働き手, and scores higher.
    assert numbers == [["1.2450", "1.2000"], ["1.3081"], ["1.5603"]]
