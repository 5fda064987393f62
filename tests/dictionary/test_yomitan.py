import json
import zipfile

import pytest

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.install import yomitan
from kakiwake.dictionary.user_dictionaries import import_dictionary
from kakiwake.errors import KakiwakeError
from kakiwake.messages import in_japanese

INDEX = {"title": "小辞典", "revision": "1", "format": 3, "author": "編集部"}
LINK = {"tag": "a", "href": "?query=二つ目", "content": "二つ目"}
STRUCTURED = [
    {"tag": "ruby", "content": ["回", {"tag": "rt", "content": "まわ"}]},
    {"tag": "span", "style": {"fontWeight": "bold"}, "content": "す。"},
    {"tag": "img", "path": "a.png"},
    {
        "tag": "ol",
        "content": [{"tag": "li", "content": "一つ目"}, {"tag": "li", "content": LINK}],
    },
]


def term(*definitions, spelling="回議", reading="カイギ"):
    return [spelling, reading, None, "", 0, list(definitions), 1, ""]


@pytest.fixture
def save(tmp_path):
    def save(*banks, index=INDEX, folder=""):
        with zipfile.ZipFile(tmp_path / "own.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(f"{folder}index.json", json.dumps(index))
            for number, bank in reversed(list(enumerate(banks, 9))):
                archive.writestr(f"{folder}term_bank_{number}.json", json.dumps(bank))
        return tmp_path / "own.ZIP"

    return save


def own(word):
    return [
        (s.reading, s.definition) for s in Dictionary().lookup(word).senses if s.source.is_users
    ]


@pytest.mark.parametrize(
    ("definitions", "text"),
    [
        (["①回す。\n②諮る。"], "①回す。\n②諮る。"),
        ([{"type": "text", "text": "回す。"}, {"type": "image", "path": "a.png"}], "回す。"),
        ([{"type": "structured-content", "content": STRUCTURED}], "回す。\n一つ目\n二つ目"),
        (["circulate", "pass round"], "circulate; pass round"),
        ([["稟議", ["variant"]]], "→稟議"),
    ],
)
def test_each_kind_of_definition_becomes_plain_text(save, definitions, text):
    source, count = import_dictionary(save([term(*definitions)]))
    assert (source.name, source.credit, count) == ("小辞典", "編集部", 1)
    assert own("回議") == [("かいぎ", text)]


def test_the_first_format_is_read_from_a_folder_that_was_zipped_again(save):
    index = {"title": "JMdict", "revision": "1", "version": 1}
    banks = [["せっかく", "", "", "", 0, "九。"]], [["せっかく", "", "", "", 0, "十。"]]
    source, _ = import_dictionary(save(*banks, index=index, folder="辞書/"))
    assert source.name == "JMdict (Yomitan)"
    assert own("せっかく") == [("せっかく", "九。"), ("せっかく", "十。")]


@pytest.mark.parametrize(
    ("bank", "index", "cause"),
    [
        ([term("語。")], {"title": "小辞典", "format": 3}, "revision"),
        ([term("語。")], INDEX | {"author": 5}, "text as text"),
        ([term("語。")], INDEX | {"format": 4}, "format is 4"),
        ([term("語。"), term("語。")[:7]], INDEX, "term 2 of term_bank_9.json"),
        ([term({"type": "structured-content", "content": {"tag": "script"}})], INDEX, "term 1"),
        ([term({"type": "structured-content", "content": {"tag": "img"}})], INDEX, "term 1"),
        ([term({"type": "structured-content", "content": {"tag": "a"}})], INDEX, "term 1"),
        ([term({"type": "text"})], INDEX, "term 1"),
        ({"回議": "語。"}, INDEX, "term 1"),
        ([], INDEX, "defines no words"),
    ],
)
def test_what_breaks_the_schemas_is_refused_whole(save, bank, index, cause):
    import_dictionary(save([term("前の語義。")]))
    with pytest.raises(KakiwakeError, match=cause) as refusal:
        import_dictionary(save(bank, index=index))
    assert in_japanese(refusal.value) != str(refusal.value)
    assert own("回議") == [("かいぎ", "前の語義。")]


def test_an_oversized_or_cut_zip_is_refused(save, monkeypatch):
    path = save([term("語" * 1_000_000)])
    monkeypatch.setattr(yomitan, "_MOST_A_FILE_MB", 1)
    with pytest.raises(KakiwakeError, match="1 MB a file"):
        import_dictionary(path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(KakiwakeError, match="not a zip"):
        import_dictionary(path)
