from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kakiwake.dictionary import library as module
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.install.build import build_dictionary
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.links import TABLE_NAME, Link
from kakiwake.dictionary.senses import example_of
from kakiwake.errors import KakiwakeError


@pytest.fixture
def dictionary():
    build_dictionary(Path(__file__).parent / "sources")
    return Dictionary()


def test_the_guide_works_with_no_set_up(home):
    entry = Dictionary().lookup("追及")
    assert entry.reading == "ついきゅう"
    assert {"追求", "追究"} <= set(entry.homophones)
    assert "追及" in entry.tip
    assert [source.key for source in entry.sources] == ["guide", "jmdict"]
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("typed", "lemma", "reading"),
    [
        ("量った", "量る", "はかる"),
        ("量れる", "量る", "はかる"),
        ("量らせられなかった", "量る", "はかる"),
        ("暑かった", "暑い", "あつい"),
        ("追及する", "追及", "ついきゅう"),
        (" 追及\n", "追及", "ついきゅう"),
        ("漕く\u3099", "漕ぐ", "こぐ"),
    ],
)
def test_a_word_is_found_however_it_is_inflected(dictionary, typed, lemma, reading):
    entry = dictionary.lookup(typed)
    assert (entry.lemma, entry.reading) == (lemma, reading)
    assert {sense.word for sense in entry.senses} == {lemma}


@pytest.mark.parametrize(
    ("word", "sources"),
    [
        ("顔", ["core", "jmdict"]),
        ("追及", ["guide", "usage", "jmdict"]),
        ("人工知能", ["jmdict", "wordnet"]),
    ],
)
def test_wordnet_comes_last_and_only_for_want_of_japanese(dictionary, word, sources):
    senses = dictionary.lookup(word).senses
    assert list(dict.fromkeys(sense.source.key for sense in senses)) == sources
    assert [sense.folded for sense in senses] == [s.source.key == "wordnet" for s in senses]


def test_senses_that_the_guide_merges_are_shown_apart():
    sentences = ["網の目が粗い。", "さいころの目が出る。", "三番目の角。"]
    entries = [Dictionary().lookup("目", sentence) for sentence in sentences]
    assert len({entry.sense.id for entry in entries}) == len(sentences)
    on_the_card = Dictionary().compare("木の目が出た。", 2, 3, ["芽"])[0]
    assert {sense.source.key for sense in on_the_card.senses} == {"core", "jmdict"}


def test_a_core_entry_covers_the_guides_senses_but_keeps_its_tip():
    entry = Dictionary().lookup("掛ける")
    assert [source.key for source in entry.sources] == ["core", "jmdict"]
    assert "懸ける" in entry.homophones
    assert "懸ける" in entry.tip


@pytest.mark.parametrize(
    ("typed", "reading", "gloss"),
    [
        ("留学生", "りゅうがくせい", "student"),
        ("スマホ", "すまほ", "smartphone"),
        ("ｺﾞﾐ", "ごみ", "rubbish"),
        ("かけて", "かける", "phone"),
        ("いただく", "いただく", "receive"),
        ("たべました", "たべる", "eat"),
        ("がっこう", "がっこう", "school"),
        ("顔が広かった", "かおがひろい", "know many people"),
    ],
)
def test_any_spelling_reaches_a_reading_and_a_gloss(typed, reading, gloss):
    entry = Dictionary().lookup(typed)
    assert entry.reading == reading
    assert any(gloss in sense.gloss for sense in entry.senses)
    assert entry.gloss


@pytest.mark.parametrize(
    ("english", "word"), [("eat", "食べる"), ("To Eat", "食べる"), ("job hunting", "就職活動")]
)
def test_english_is_searched(english, word):
    entry = Dictionary().lookup(english)
    assert entry.lemma == english
    assert word in [hit.word for hit in entry.hits]
    assert all(hit.reading and hit.gloss for hit in entry.hits)
    assert "jmdict" in [source.key for source in entry.sources]


def test_a_category_lists_its_words(dictionary):
    category, paragraphs = dictionary.category("1.3132")
    assert (category.name, paragraphs[0]) == ("問答", ("質問", "追及", "詰問"))
    assert dictionary.category("9.9999") is None


@pytest.mark.parametrize(
    ("selection", "lemma", "parts"),
    [
        ("就職活動", "就職活動", ("就職", "活動")),
        ("活動", "活動", ()),
        ("\u3000顔がとても広かった", "顔が広い", ("顔", "広い")),
        ("余罪追及", "余罪追及", ("余罪", "追及")),
    ],
)
def test_a_selection_is_taken_whole_with_its_parts(selection, lemma, parts):
    sentence = "就職活動で、\u3000顔がとても広かったので余罪追及。"
    start = sentence.index(selection)
    entry = Dictionary().lookup_span(sentence, start, start + len(selection))
    assert (entry.lemma, entry.parts) == (lemma, parts)


@pytest.mark.parametrize(
    ("marked", "offered", "withheld"),
    [
        ("本を|読んだ。", "本を呼んだ。", "読"),
        ("家に|帰った。", "家に返った。", "変"),
        ("服を|変えた。", "服を替えた。", "帰"),
        ("字を|書いた。", "字を欠いた。", "嗅買"),
        ("学校へ|行った。", "学校へ言った。", "居"),
        ("席が|開いた。", "席が空いた。", "開"),
        ("体重を|はかれば", "体重を量れば", "墓"),
        ("|暑かった。", "熱かった。", "暑"),
        ("服を|変える。", "服を帰る。", "蛙"),
        ("𠮟って公|園へ", "𠮟って講演へ", "園"),
    ],
)
def test_homophones_are_inflected_for_the_place(marked, offered, withheld):
    sentence = marked.replace("|", "")
    start, end, options = Dictionary().replacements(sentence, marked.index("|"))
    assert offered in [sentence[:start] + option.text + sentence[end:] for option in options]
    assert set(withheld).isdisjoint("".join(option.text for option in options))


def test_wordnet_examples_are_shown_only_if_they_hold_the_word(dictionary):
    (verb,) = [s for s in dictionary.lookup("詰問").senses if s.id == "wordnet:詰問:00000002-v"]
    assert [example.text for example in verb.examples] == ["親に詰問された"]


def test_a_variant_spelling_gets_the_guides_senses(dictionary):
    entry = dictionary.lookup("表わす")
    assert (entry.senses[0].source.licence, entry.senses[0].word) == ("MIT", "表す")
    assert "表す" not in entry.homophones


def test_a_reading_lists_its_words(dictionary):
    entry = dictionary.lookup("ツイキュウ")
    assert entry.senses == ()
    assert sorted(entry.homophones[:3]) == sorted(["追及", "追求", "追究"])
    assert "椎弓" in entry.homophones


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [
        ("うなずく", "頷く"),
        ("ひっこし", "引っ越し"),
        ("ご近所", "近所"),
        ("寝坊した", "寝坊"),
        ("泳いでいた", "泳ぐ"),
        ("待ってください", "待つ"),
        ("寒くなかった", "寒い"),
        ("持ってくる", "持ってくる"),
    ],
)
def test_a_word_is_found_behind_its_kana_its_honorific_or_its_helpers(dictionary, typed, lemma):
    entry = dictionary.lookup(typed)
    assert (entry.lemma, bool(entry.senses)) == (lemma, True)


@pytest.mark.parametrize(("text", "reading"), [("外気温", "おん"), ("何万本", "ほん")])
def test_a_suffix_is_not_given_another_words_reading(text, reading):
    assert Dictionary().lookup_at(text, len(text) - 1).reading == reading


def test_an_unknown_compound_is_not_passed_off_as_one_of_its_parts(dictionary):
    entry = dictionary.lookup("余罪追及")
    assert entry.senses == ()
    assert "追及" in entry.parts


@pytest.mark.parametrize(
    ("marked", "lemma"),
    [
        ("𠮟って責任を追|及した。", "追及"),
        ("責任を追及し|た。", "追及"),
        ("体重を量っ|て帰る。", "量る"),
        ("人工|知能の話。", "人工知能"),
        ("余罪|追及の話。", "追及"),
        ("来年から就職|活動を始める。", "就職活動"),
        ("叔父は顔が|広くない。", "顔が広い"),
        ("|顔の広い人だ。", "顔が広い"),
        ("店で油を|売っている。", "油を売る"),
        ("電話を|かけて。", "かける"),
        ("主役を|演じた。", "演じる"),
        ("|水を飲む。", "水"),
        ("努力が|水の泡になった。", "水の泡"),
        ("ひどい|目にあいました。", "目"),
        ("水を流して|しまった。", "しまう"),
        ("「|しまった！」", "しまった"),
        ("この件に|ついて話す。", "について"),
        ("歴史に|興味がある。", "興味"),
        ("|今日は晴れだ。", "今日"),
        ("|つまらない話だ。", "つまらない"),
        ("責任|を追及した。", None),
        ("追及|。", None),
        ("追及|", None),
    ],
)
def test_the_word_at_an_offset(dictionary, marked, lemma):
    entry = dictionary.lookup_at(marked.replace("|", ""), marked.index("|"))
    assert (entry and entry.lemma) == lemma


@pytest.mark.parametrize(
    ("word", "context", "start"),
    [("手", "相手の手を見る。", 3), ("量る", "体重を量った。", 3), ("量った", "体重を量った。", 3)],
)
def test_the_word_is_found_in_its_context(dictionary, word, context, start):
    entry = dictionary.lookup(word, context)
    assert (entry.word, entry.context.start) == (word, start)


@pytest.mark.parametrize(
    ("word", "context", "cause"),
    [
        ("追及", "利益を追求する。", "does not occur"),
        (" ", None, "1 to"),
        ("語" * 101, None, "100"),
    ],
)
def test_bad_requests_are_refused(word, context, cause):
    with pytest.raises(KakiwakeError, match=cause):
        Dictionary().lookup(word, context)


def test_only_linked_senses_have_categories(dictionary, monkeypatch):
    links = {"wordnet:詰問:00000002-v": (Link("2.3132", 0.9, "score"), Link("9.9999", 0.8))}
    monkeypatch.setattr(module, "shipped_links", lambda: links)
    senses = dictionary.lookup("詰問").senses
    assert [
        (str(each), sense.category_origin) for sense in senses for each in sense.categories
    ] == [
        ("体 › 活動 › 言語 › 問答 (1.3132)", "only-number"),
        ("用 › 活動 › 言語 › 問答 (2.3132)", "score"),
    ]


def test_the_cores_labels_are_shown_only_with_wlsp(tmp_path):
    (tmp_path / "bunruidb.txt").write_text(
        "1,1,A,体,自然,身体,頭,1.5601,01,01,01,顔,顔,かお", "utf-8"
    )
    build_dictionary(tmp_path)
    face = Dictionary().lookup("顔").senses[0]
    assert (face.categories[0].name, face.category_origin) == ("頭", "model-labelled")
    build_dictionary(tmp_path, wlsp=False)
    assert not any(sense.categories for sense in Dictionary().lookup("顔").senses)


def test_a_damaged_alignment_table_costs_only_the_categories(dictionary, home):
    (home / TABLE_NAME).write_bytes(b"damaged")
    entry = dictionary.lookup("追及")
    assert entry.senses
    assert TABLE_NAME in entry.problems[0]


@pytest.mark.parametrize(
    ("word", "reading", "numbers"),
    [
        ("追及", "ついきゅう", ["1.3132", "2.3132"]),
        ("手", "て", ["1.5603"]),
        ("手", "", ["1.2000", "1.5603"]),
        ("量る", "はかる", ["2.3064"]),
    ],
)
def test_a_words_places_in_wlsp(dictionary, word, reading, numbers):
    with Library() as library:
        assert [place.number for place in library.places(word, reading)] == numbers


def test_compared_words_share_their_reading_and_tip(dictionary):
    written, suggested = dictionary.compare("席が開いた。", 2, 4, ["空い"])
    assert [(entry.lemma, entry.reading) for entry in (written, suggested)] == [
        ("開く", "あく"),
        ("空く", "あく"),
    ]
    assert written.tip == suggested.tip != ""
    assert written.senses[0].reading == "あく"


def test_a_non_word_has_no_senses(dictionary):
    written, _ = dictionary.compare("詳しくは後術する。", 4, 6, ["後述"])
    assert (written.lemma, written.senses) == ("後術", ())


@pytest.mark.parametrize(
    ("word", "text", "marked"),
    [("手", "相手の手", (3, 4)), ("漕ぐ", "舟を漕いだ", (2, 4)), ("手", "手紙", (0, 0))],
)
def test_the_word_is_marked_in_an_example(word, text, marked):
    example = example_of(word, text)
    assert (example.start, example.end) == marked


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text("追及量っ手たをするガ𠮟 。%_'\0\ud800\u3099a\n", min_size=1, max_size=8), st.data())
def test_any_text_can_be_looked_up(dictionary, text, data):
    offset = data.draw(st.integers(0, len(text) - 1))
    if entry := dictionary.lookup_at(text, offset):
        assert text[entry.context.start : entry.context.end] == entry.word
    assert len(dictionary.compare(text, offset, len(text), ["追求", ""])) == 3
    if found := dictionary.replacements(text, offset):
        assert found.start < found.end <= len(text)
    if text.strip():
        assert dictionary.lookup_span(text, 0, len(text)).context
        assert dictionary.lookup(text).lemma
        assert dictionary.lookup(text, text).context
