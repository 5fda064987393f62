from collections import Counter

import pytest

from kakiwake.check.homophones.screen import Sources
from kakiwake.check.homophones.tables import TABLES
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.train.rare_words import rare_word_slips


@pytest.fixture(scope="module")
def slips():
    sources = Sources(TABLES)
    injector = Injector(sources.lexicon, sources.spellings, seed=0)
    return lambda lines: list(rare_word_slips(lines, injector, sources))


def test_only_the_rarer_of_two_homophones_is_mistyped(slips):
    found = slips(["これが態勢だ。あれが体制だ。", "ここで汲んだ。そこで組んだ。"])
    assert {one.corrected: one.text for one in found} == {
        "これが態勢だ。": "これが体制だ。",
        "ここで汲んだ。": "ここで組んだ。",
    }


def test_a_word_gives_a_few_uses_and_more_if_it_is_often_confused(slips):
    lines = [f"{n}の{word}だ。" for n in range(50) for word in ("態勢", "胞子")]
    assert Counter(one.right for one in slips(lines)) == {"態勢": 12, "胞子": 1}
    assert slips(lines) == slips(lines[::-1])
