from pathlib import Path

import pytest

from kakiwake.dictionary.install.readers import read_usage_dictionary, read_wlsp, read_wordnet

SOURCES = Path(__file__).parents[1] / "dictionary" / "sources"


def text_of(name):
    return (SOURCES / name).read_text(encoding="utf-8")


def test_usage_senses_are_split_from_their_examples_and_notes():
    meanings = read_usage_dictionary(text_of("usage_dict.txt"))
    assert [(m.words[0], m.definition, m.examples, m.note) for m in meanings] == [
        ("追及", "問い詰めること。", ("余罪を追及する",), ""),
        ("漕ぐ", "舟を進める。", ("ボートを漕ぐ", "櫓を漕ぐ"), "〈かな書きも多い〉"),
        ("漕ぐ", "ペダルを踏む。", ("自転車を漕いだ",), "※ぶらんこにも使う。"),
        ("榜ぐ", "舟を進める。", (), "→漕ぐ"),
        ("扱ぐ", "「抜く」に同じ。「根を扱ぐ」の形で使う。", (), ""),
    ]


def test_wordnet_keeps_only_what_is_japanese():
    meanings = {meaning.synset: meaning for meaning in read_wordnet(text_of("wn-data-jpn.tab"))}
    assert "00000003-n" not in meanings
    verb = meanings["00000002-v"]
    assert (verb.words, verb.part_of_speech) == (("追及", "詰問"), "verb")
    assert verb.definition == "厳しく尋ねる。問いただす。"
    assert verb.examples == ("記者が社長を追及した", "親に詰問された", "質問を浴びせる")


def test_wordnet_rows_may_be_grouped_by_kind_as_upstream_or_by_synset_as_in_nltk():
    upstream = text_of("wn-data-jpn.tab")
    assert read_wordnet("\n".join(sorted(upstream.split("\n"), key=lambda row: row[:10]))) == (
        read_wordnet(upstream)
    )


def test_wlsp_members_are_plain_words():
    categories, members, skipped = read_wlsp(text_of("bunruidb.txt") + "\x1a")
    assert " ".join(member.word for member in members) == (
        "質問 追及 詰問 返事 追及する 念じる 念ずる かえで 楓 手 手 のために 測る 計る やあ"
    )
    assert str(categories[0]) == "体 › 活動 › 言語 › 問答 (1.3132)"
    assert str(categories[-1]) == "他 › 挨拶 › 挨拶語 (4.3310)"
    assert skipped == []


@pytest.mark.parametrize("read", [read_usage_dictionary, read_wordnet, read_wlsp])
@pytest.mark.parametrize(("text", "cause"), [("", "no entries"), ("<html>\n", "line 1")])
def test_another_file_is_refused(read, text, cause):
    with pytest.raises(ValueError, match=cause):
        read(text)


def test_the_real_usage_dictionary_leaves_no_numbering_in_its_senses(shared):
    meanings = read_usage_dictionary((shared / "sources/usage_dict.txt").read_text("utf-8"))
    assert len({meaning.words for meaning in meanings}) > 1600
    assert [m for m in meanings if not m.definition or m.definition.startswith("1. ")] == []
