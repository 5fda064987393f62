from pathlib import Path

import pytest

from kakiwake.dictionary.core import load_core
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.idioms import idioms_at
from kakiwake.dictionary.in_context import mark_sense
from kakiwake.dictionary.install.build import build_dictionary
from kakiwake.dictionary.sources import CORE
from kakiwake.dictionary.user_dictionaries import import_dictionary
from kakiwake.language.script import to_hiragana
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


HOMOGRAPHS = [
    ("人気", "夜の公園は人気がなくて怖い。", "ひとけ", "にんき"),
    ("人気", "この俳優は若い女性に人気がある。", "にんき", "ひとけ"),
    ("大家", "家賃の値上げを大家さんと話し合った。", "おおや", "たいか"),
    ("大家", "彼は日本画の大家として知られる。", "たいか", "おおや"),
    ("色紙", "力士がサインした色紙をもらった。", "しきし", "いろがみ"),
    ("色紙", "園児が色紙を折って花を作った。", "いろがみ", "しきし"),
    ("市場", "母は毎朝、市場で魚を買う。", "いちば", "しじょう"),
    ("市場", "海外の市場に参入する企業が増えた。", "しじょう", "いちば"),
    ("生物", "生物は傷む前に食べてください。", "なまもの", "せいぶつ"),
    ("上手", "将棋では兄が一枚上手だ。", "うわて", "じょうず"),
    ("下手", "私は字が下手だ。", "へた", "したて"),
    ("最中", "おやつに最中を二つ食べた。", "もなか", "さいちゅう"),
    ("分別", "燃えるごみをきちんと分別する。", "ぶんべつ", "ふんべつ"),
    ("目下", "目下の人にも敬語を使う。", "めした", "もっか"),
    ("大勢", "開票が進み、選挙の大勢が判明した。", "たいせい", "おおぜい"),
    ("寒気", "朝から熱っぽくて寒気がする。", "さむけ", "かんき"),
    ("一行", "日記を一行だけ書いて寝た。", "いちぎょう", "いっこう"),
    ("金星", "新入幕で横綱から金星を挙げた。", "きんぼし", "きんせい"),
    ("床", "モップで廊下の床を掃除した。", "ゆか", "とこ"),
    ("辛い", "辛いカレーが食べたい。", "からい", "つらい"),
]


@pytest.mark.parametrize(("word", "sentence", "reading", "rival"), HOMOGRAPHS)
def test_the_readings_of_one_spelling_compete(word, sentence, reading, rival):
    entry = Dictionary().lookup(word, sentence)
    assert {reading, rival} <= {sense.reading for sense in entry.choice.senses}


@pytest.mark.parametrize(("word", "sentence", "reading", "rival"), HOMOGRAPHS)
def test_the_sentence_settles_the_reading(language_model, word, sentence, reading, rival):
    entry = Dictionary(language_model).lookup(word, sentence)
    assert (entry.reading, entry.sense and entry.sense.reading) == (reading, reading)


def test_a_kana_spelling_that_sounds_otherwise_has_its_entrys_senses():
    sentence = "色々食べたが、やっぱり母の料理が一番だ。"
    entry = Dictionary().lookup_at(sentence, sentence.index("やっぱり"))
    assert (entry.lemma, entry.reading) == ("やっぱり", "やっぱり")
    assert {(sense.source, sense.word) for sense in entry.choice.senses} == {(CORE, "やはり")}


def test_every_such_spelling_leads_with_its_entry():
    spellings = [(kana, word) for word in load_core() for kana in word.other_readings]
    assert spellings
    for kana, word in spellings:
        written = next(each for each in word.spellings if to_hiragana(each) == kana)
        assert word.spelling in {each.word for each in Dictionary().lookup(written).own_senses}
