"""The pass over a document, on suspicions made by hand and with the shipped weights."""

import pytest

from kakiwake.check.homophones.clue import clue_for
from kakiwake.check.homophones.suspicion import Suspicion
from kakiwake.check.usage import Usage
from kakiwake.language.words import split_words


@pytest.fixture
def chances(checker):
    def review(word, rival, chance, suspected, others=()):
        lexicon, usage, found = checker.judge.screen.sources.lexicon, Usage(), []
        usage.change(added=[*suspected, *others])
        for text in suspected:
            span = text.index(word), text.index(word) + len(word)
            clue = clue_for(split_words(text), text, *span, rival, lexicon)
            found.append((Suspicion(*span, (rival,), chance, clue),))
        return [one.chance for own in checker.judge.review(found, usage) for one in own]

    return review


def test_the_writers_own_term_is_trusted_and_a_stray_from_it_is_not(chances):
    def beside(term):
        return chances("測度", "速度", 0.4, ["次に測度を定める。"], [f"この{term}は有限だ。"] * 8)

    assert beside("測度") < beside("集合") < beside("速度")


def test_a_doubt_that_recurs_is_one_question(chances):
    assert len(chances("測度", "速度", 0.2, [f"{n}番目の測度を定める。" for n in range(7)])) == 1


def test_a_mistake_made_three_times_does_not_vouch_for_itself(chances):
    sentences = [f"{topic}の課程で水分が抜ける。" for topic in ("発酵", "乾燥", "熟成")]
    found = chances("課程", "過程", 0.95, sentences)
    assert len(found) == 3
    assert min(found) > 0.5


def test_a_word_alone_on_its_line_needs_evidence_from_the_document(chances):
    assert chances("決裁", "決済", 0.9, ["決裁"]) == [0]
    assert chances("決裁", "決済", 0.9, ["決裁"], ["カードで決済する。"] * 3) > [0.5]


def test_a_writer_of_dated_spellings_is_doubted_less(chances):
    def beside(text):
        return chances("径路", "経路", 0.4, ["その径路をたどる。"], [text])

    assert beside("併し此の事は云う迄もない筈だ。") < beside("しかしこの事は言うまでもないはずだ。")
