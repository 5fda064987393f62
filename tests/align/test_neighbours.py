import numpy as np
import pytest

from kakiwake.align.linking.neighbours import LikeDefinitions, Siblings
from kakiwake.align.linking.thesaurus import Question
from kakiwake.align.linking.wording import Wording, japanese_terms
from kakiwake.dictionary.senses import Member, Sense
from kakiwake.dictionary.sources import WORDNET

ANIMAL, DEVICE = "1.5501", "1.4620"


def question(word, numbers, synset="", definition=""):
    places = [Member(number, 1, 1, word, "") for number in numbers]
    return Question(Sense(WORDNET, word, "", definition, synset=synset), places)


def mouse(synset="", definition=""):
    return question("マウス", [ANIMAL, DEVICE], synset, definition)


def supported(support):
    return [number for number, share in support.items() if share]


VOTERS = [
    question("猫", [ANIMAL], "02000000-n", "小さな動物"),
    question("キーボード", [DEVICE], "03000000-n", "入力する装置"),
    question("マウス", [DEVICE], "02000100-n", "動物に似た形"),
]


@pytest.mark.parametrize(
    ("synset", "numbers"),
    [
        ("02000200-n", [ANIMAL]),
        ("02999800-n", [DEVICE]),
        ("02500000-n", []),
        ("02000200-v", []),
        ("i12345", []),
        ("", []),
    ],
)
def test_only_other_words_close_by_in_the_same_file_vote(synset, numbers):
    assert supported(Siblings(VOTERS).support(mouse(synset))) == numbers


def test_a_word_with_many_numbers_has_less_say():
    voters = [
        question("猫", [ANIMAL], "02000000-n"),
        question("端末", [DEVICE, "1.1742"], "02000200-n"),
    ]
    support = Siblings(voters).support(mouse("02000100-n"))
    assert support[ANIMAL] > support[DEVICE] > 0


def test_there_are_no_siblings_without_wordnet():
    assert supported(Siblings([mouse()]).support(mouse("02000200-n"))) == []


def test_like_definitions_of_other_words_vote():
    asked = mouse(definition="尾の長い動物")

    def vector_of(text):
        return np.array(["動物" in text, "装置" in text], np.float32)

    alike = LikeDefinitions(VOTERS, [asked], Wording(VOTERS, japanese_terms), vector_of)
    assert supported(alike.support_by_wording(asked)) == [ANIMAL]
    assert supported(alike.support_by_vector(asked)) == [ANIMAL]
