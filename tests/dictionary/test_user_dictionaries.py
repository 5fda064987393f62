import shutil
from pathlib import Path

import pytest

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.install.build import build_dictionary, remove_source
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.user_dictionaries import import_dictionary
from kakiwake.errors import KakiwakeError
from kakiwake.messages import in_japanese

CSV = 'word,reading,definition,examples\n回議,かいぎ,"案を, 順に回すこと。",部内で回議する|回議書\n'
TSV = '意味\t見出し語\t用例\t読み\n"案を,\n順に回すこと。"\t回議\t"部内で回議する\n回議書"\tｶｲｷﾞ\n'


@pytest.fixture
def save(tmp_path):
    def save(text, encoding="utf-8", newline="\n"):
        path = tmp_path / "社内.csv"
        path.write_text(text, encoding, newline=newline)
        return path

    return save


def own_senses(word):
    return [s for s in Dictionary().lookup(word).senses if s.source.key.startswith("user/")]


@pytest.mark.parametrize("text", [CSV, TSV, f"用語集,,,\n,,,\n{CSV},,,\n"], ids=range(3))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(save, text, encoding):
    source, count = import_dictionary(save(text, encoding, "\r\n"))
    (sense,) = own_senses("回議")
    assert (source.name, count) == ("社内", 1)
    assert (sense.reading, sense.definition) == ("かいぎ", "案を, 順に回すこと。")
    assert [example.text for example in sense.examples] == ["部内で回議する", "回議書"]
    assert "回議" in Dictionary().lookup("会議").homophones


def test_properties_survive_a_spreadsheet(save):
    head = '# version: 1,,,\n# name: 用語集,,,\n"# credit: 総務部, 法務部",,,\n# License: 社外秘\n'
    import_dictionary(save(head + CSV))
    source = Dictionary().sources()[-1]
    assert (source.name, source.credit, source.licence) == ("用語集", "総務部, 法務部", "社外秘")


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        (
            f"{CSV}稟議,りんぎ,,\n検収,kenshu,受け入れ。,\n",
            ["社内.csv:3: the def", "社内.csv:4: the read"],
        ),
        (f"{TSV}意味だけ\n", ["社内.csv:5: the word is missing"]),
        (f"# version: 2\n{CSV}", ["version 2"]),
        (f"# name: wlsp\n{CSV}", ["built-in"]),
        ("回議,かいぎ\n", ["expected a header"]),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_whole(save, text, faults):
    import_dictionary(save("word,definition\n回議,前の語義。\n"))
    with pytest.raises(KakiwakeError) as refusal:
        import_dictionary(save(text))
    assert all(fault in str(refusal.value) for fault in faults)
    assert in_japanese(refusal.value) != str(refusal.value)
    assert [sense.definition for sense in own_senses("回議")] == ["前の語義。"]


def test_a_dictionary_is_replaced_by_name_survives_set_up_and_can_be_removed(save):
    import_dictionary(save(CSV))
    path = save("word,definition\n追及,社内での意味。\n")
    source, _ = import_dictionary(path)
    build_dictionary(Path(__file__).parent / "sources")
    assert own_senses("回議") == []
    keys = [source.key for source in Dictionary().lookup("追及").sources]
    assert keys == ["guide", "user/社内", "usage", "jmdict", "wlsp"]
    remove_source(source)
    assert own_senses("追及") == []
    assert path.exists()


def test_a_released_import_opens_whole(shared, home):
    shutil.copytree(shared / "released/aab6573/user-dictionaries", home / "user-dictionaries")
    with Library() as library:
        stored = [sense for sense in library.all_senses() if sense.source.is_users]
        assert library.problems() == []
    assert stored
    assert all(sense in Dictionary().lookup(sense.word).senses for sense in stored)


def test_a_name_is_never_a_path(save, home):
    import_dictionary(save(f"# name: ../../x'; DROP TABLE word\n{CSV}"))
    assert len(list(home.glob("user-dictionaries/*.sqlite"))) == 1
    assert len(own_senses("回議")) == 1
