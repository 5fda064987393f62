import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakiwake.align.corpora.corpus import (
    Tagged,
    marked_sentence,
    read_categories,
    read_gold,
    read_senses,
    representatives,
)
from kakiwake.errors import KakiwakeError
from kakiwake.model.vectors import Occurrence

HEADER = "word\ttag\tsentence\n"
USES = [
    Tagged("手", "1.2000", Occurrence("手が足りない。", 0, 1)),
    Tagged("手", "1.5603", Occurrence("彼は手を伸ばす。", 2, 3)),
]
CLEAN = HEADER + "手\t1.2000\t{手}が足りない。\n手\t1.5603\t彼は{手}を伸ばす。\n"


def saved(folder, text, encoding="utf-8"):
    path = folder / "corpus.tsv"
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\t", ",").replace("\n", "\r\n"), "cp932"),
        (CLEAN, "utf-16"),
        ("分類番号つきコーパス\n\n" + CLEAN.replace("\t", ";"), "utf-8-sig"),
        (CLEAN.replace("1.2000", "1.2"), "utf-8"),
        (CLEAN.replace("1.2000", "１．２０００"), "utf-8"),
        (CLEAN.replace("{", "").replace("}", ""), "utf-8"),
    ],
)
def test_a_corpus_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    assert read_categories(saved(tmp_path, text, encoding)) == USES


def test_sense_numbers_are_not_padded(tmp_path):
    path = saved(tmp_path, HEADER + "手\t1.1\t{手}\n手\t1.10\t{手}\n")
    assert [use.tag for use in read_senses(path)] == ["1.1", "1.10"]
    assert [use.tag for use in read_categories(path)] == ["1.1", "1.10"]


def test_an_unmarked_word_is_found_inflected_and_not_inside_another(tmp_path):
    path = saved(tmp_path, HEADER + "伸ばす\t1\t手を伸ばした。\n手\t1\t相手の手。\n")
    spans = [(use.occurrence.start, use.occurrence.end) for use in read_senses(path)]
    assert spans == [(2, 5), (3, 4)]


def test_every_bad_row_is_named_by_file_and_line(tmp_path):
    rows = ["手\t1\t手に手を取る", "手\t1\t{手}", "手\t\t{手}", "手\t1\t足", "手\t1\t{手}と{手}"]
    path = saved(tmp_path, HEADER + "\n".join(rows))
    with pytest.raises(KakiwakeError) as refusal:
        read_senses(path)
    places = [line.partition(": ")[0] for line in str(refusal.value).splitlines()]
    assert places == [f"{path}:{line}" for line in (2, 4, 5, 6)]


@given(before=st.text("あ𠮟{}", max_size=5), after=st.text("あ𠮟{}", max_size=5))
def test_a_marked_sentence_reads_back(tmp_path_factory, before, after):
    occurrence = Occurrence(f"{before}手{after}", len(before), len(before) + 1)
    path = saved(tmp_path_factory.mktemp("marked"), f"{HEADER}手\t1\t{marked_sentence(occurrence)}")
    assert read_senses(path) == [Tagged("手", "1", occurrence)]


def test_a_gold_sense_has_several_categories_or_none(tmp_path):
    path = saved(tmp_path, "word,sense,category\n手,1,1.2\n手,1,1.5603\n手,2,-\n")
    assert read_gold(path) == {("手", "1"): {"1.2000", "1.5603"}, ("手", "2"): set()}


def test_representatives_are_capped_for_each_tag():
    corpus = [USES[0]] * 5 + [USES[1]]
    tags = [corpus[row].tag for row in representatives(corpus, most=2)["手"]]
    assert tags == ["1.2000", "1.2000", "1.5603"]
