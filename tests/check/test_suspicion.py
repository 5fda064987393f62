from pathlib import Path

import pytest

from kakiwake.check.homophones.features import Features
from kakiwake.check.homophones.idioms import Idioms
from kakiwake.check.homophones.screen import Doubt, Sources
from kakiwake.check.homophones.suspicion import suspicions_from
from kakiwake.check.homophones.tables import TABLES
from kakiwake.language.words import split_words

NEVER_SEEN = {
    f"rival.{table}.with_one_{side}": 0
    for table in ("corpus", "terms")
    for side in ("before", "after")
}


@pytest.fixture(scope="module")
def suspicions():
    sources = Sources(TABLES)

    def doubt(sentence, word, rival):
        at, analysis = sentence.index(word), split_words(rival)[0].analysis
        row = NEVER_SEEN | {"rival.zipf": sources.lexicon.zipf(analysis.base)}
        evidence = Features.from_rows([row])
        return Doubt(sentence, at, at + len(word), rival, analysis.lemma, evidence, 0)

    def merge(sentence, *rows):
        doubts = [doubt(sentence, word, rival) for word, rival, _ in rows]
        return suspicions_from(doubts, [chance for *_, chance in rows], sources)

    return merge


def test_rivals_add_up_and_a_faint_one_is_not_offered(suspicions):
    rows = ("図っ", "測っ", 0.2), ("図っ", "諮っ", 0.5), ("図っ", "謀っ", 0.001)
    (found,) = suspicions("体重を図った。", *rows)
    assert found.suggestions == ("諮っ", "測っ")
    assert found.chance == pytest.approx(0.556, abs=0.001)


def test_the_strongest_speaks_for_its_neighbours(suspicions):
    rows = ("意志", "意思", 0.3), ("健康", "兼行", 0.4), ("感心", "関心", 0.9)
    found = suspicions("健康に感心があり、意志も強い。", *rows)
    assert [one.suggestions for one in found] == [("関心",), ("意思",)]


def test_a_second_spelling_of_an_offered_word_is_left_out(suspicions):
    (found,) = suspicions("軌跡が起きた。", ("軌跡", "奇跡", 0.8), ("軌跡", "奇蹟", 0.5))
    assert found.suggestions == ("奇跡",)


@pytest.mark.parametrize(
    ("written", "rare", "usual"), [("泊まる", "停る", "停まる"), ("洗われる", "現われる", "現れる")]
)
def test_a_word_is_offered_with_its_usual_okurigana(suspicions, written, rare, usual):
    (found,) = suspicions(f"車が{written}。", (written, rare, 0.5), (written, usual, 0.3))
    assert found.suggestions == (usual,)


def test_a_mark_covers_the_whole_word_and_offers_no_non_word(suspicions):
    sentence = "美しい幻装を見た。"
    (found,) = suspicions(sentence, ("装", "想", 0.8), ("装", "層", 0.5))
    assert (sentence[found.start : found.end], found.suggestions) == ("幻装", ("幻想",))


@pytest.mark.parametrize(
    ("sentence", "mended"),
    [
        ("教えを肝に命じた。", ["教えを肝に銘じた。"]),
        ("部下に命じた。", []),
        ("「肝に命じ」と書く人が多い。", []),
    ],
)
def test_an_idiom_with_one_wrong_word(sentence, mended):
    found = Idioms().suspicions(sentence)
    assert [sentence[: s.start] + s.suggestions[0] + sentence[s.end :] for s in found] == mended


def test_correct_text_that_comes_close_to_a_listed_slip_is_left_alone():
    """The sentences are model-written."""
    sentences = Path(__file__).with_name("near-idioms.txt").read_text("utf-8").splitlines()
    idioms = Idioms()
    assert [sentence for sentence in sentences if list(idioms.suspicions(sentence))] == []


def test_an_idioms_lone_kanji_takes_its_compound_along():
    assert [one.suggestions for one in Idioms().suspicions("実に危機一発だ。")] == [("危機一髪",)]
