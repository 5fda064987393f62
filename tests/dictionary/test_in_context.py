from pathlib import Path

import pytest

from kakiwake.dictionary.core import load_core
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.idioms import idioms_at
from kakiwake.dictionary.in_context import mark_sense
from kakiwake.dictionary.install.build import build_dictionary
from kakiwake.dictionary.user_dictionaries import import_dictionary
from kakiwake.language.words import split_words

SOURCES = Path(__file__).parent / "sources"


def marked(entry):
    return [sense for sense in entry.senses if sense.in_context]


@pytest.mark.parametrize(
    ("word", "sentence", "gloss"),
    [
        ("かけ", "毎晩、国の母に電話をかけています。", "phone"),
        ("掛ける", "手間をかけた料理だ。", "spend"),
        ("顔", "田中さんはこの町で顔が広いです。", "know many"),
        ("広い", "あの人は本当に顔が広い。", "know many"),
        ("留学生", "この大学には留学生が多い。", "student"),
    ],
)
def test_a_typical_word_or_an_idiom_needs_no_model(word, sentence, gloss):
    assert gloss in Dictionary().lookup(word, sentence).sense.gloss


def test_a_doubtful_choice_marks_nothing_and_the_model_settles_it(language_model):
    entry = Dictionary().lookup("かける", "かける")
    assert (marked(entry), entry.needs_model) == ([], True)
    settled = mark_sense(language_model, entry)
    assert (marked(settled), settled.needs_model) == ([], False)


def test_wordnet_is_never_marked(language_model):
    build_dictionary(SOURCES)
    entry = Dictionary(language_model).lookup("椎弓", "椎弓を切る。")
    assert entry.senses[-1].folded
    assert not entry.senses[-1].in_context


def test_kana_that_several_words_share_are_not_taken_for_one():
    assert marked(Dictionary().lookup("はし", "はしを渡る。")) == []


def test_a_users_own_sense_can_win(language_model, tmp_path):
    rows = "word,definition,examples\n追及,社内の督促手続き。,未納の請求書を追及する|請求書の追及\n"
    (tmp_path / "own.csv").write_text(rows, "utf-8")
    import_dictionary(tmp_path / "own.csv")
    entry = Dictionary(language_model).lookup("追及", "経理が請求書を追及した。")
    assert entry.sense.source.name == "own"


def test_without_a_context_nothing_is_marked(language_model):
    assert marked(Dictionary(language_model).lookup("手")) == []


@pytest.mark.parametrize(
    ("word", "sentence", "definition"),
    [
        ("漕ぐ", "坂道で必死に自転車を漕ぐ。", "ペダル"),
        ("漕ぐ", "湖でボートを漕いだ。", "舟"),
        ("漕ぐ", "あ" * 5000 + "。自転車を漕ぐ。" + "い" * 5000, "ペダル"),
    ],
    ids=["pedal", "row", "long"],
)
def test_exactly_one_sense_is_marked(language_model, word, sentence, definition):
    build_dictionary(SOURCES)
    (sense,) = marked(Dictionary(language_model).lookup(word, sentence))
    assert definition in sense.definition


@pytest.mark.parametrize(("sentence", "gloss"), [("手が足りない", "labour"), ("手を洗う", "hand")])
def test_uses_of_hand(language_model, sentence, gloss):
    assert gloss in Dictionary(language_model).lookup("手", sentence).sense.gloss


def test_no_idiom_is_found_in_its_word_alone():
    for word in load_core():
        if any(sense.idiom for sense in word.senses):
            found = idioms_at(split_words(word.spelling), 0, len(word.spelling))
            assert [match.idiom.text for match in found] == []
