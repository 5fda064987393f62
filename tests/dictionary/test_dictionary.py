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
    assert [source.key for source in entry.sources] == ["guide"]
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


def test_the_guide_comes_first_and_wordnet_last(dictionary):
    sections = dictionary.lookup("追及").sections()
    assert [heading.source.key for heading, _ in sections] == ["guide", "usage", "wordnet"]


def test_wordnet_examples_are_shown_only_if_they_hold_the_word(dictionary):
    (verb,) = [s for s in dictionary.lookup("追及").senses if s.id == "wordnet:追及:00000002-v"]
    assert [example.word for example in verb.examples] == ["追及"]
    assert [example.word for example in verb.synonym_examples] == ["詰問"]


def test_a_variant_spelling_gets_the_guides_senses(dictionary):
    entry = dictionary.lookup("表わす")
    assert (entry.senses[0].source.key, entry.senses[0].word) == ("guide", "表す")
    assert "表す" not in entry.homophones


def test_a_reading_lists_its_words(dictionary):
    entry = dictionary.lookup("ツイキュウ")
    assert entry.senses == ()
    assert sorted(entry.homophones[:3]) == sorted(["追及", "追求", "追究"])
    assert entry.homophones[-1] == "椎弓"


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
    links = {"wordnet:追及:00000002-v": (Link("2.3132", 0.9), Link("9.9999", 0.8))}
    monkeypatch.setattr(module, "shipped_links", lambda: links)
    senses = dictionary.lookup("追及").senses
    assert [str(category) for sense in senses for category in sense.categories] == [
        "2.3132 用 › 活動 › 言語 › 問答"
    ]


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
    if text.strip():
        assert dictionary.lookup(text).lemma
        assert dictionary.lookup(text, text).context
