import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakiwake.language.composing import compose, in_glyphs_of


def test_clusters_become_one_plain_character():
    assert compose("葛\U000e0100ｶﾞか\u3099\u2f3c１") == ("葛ガが心１", [0, 2, 4, 6, 7, 8])


@pytest.mark.parametrize(
    ("stored", "replacement", "kept"),
    [
        ("辻\U000e0100妻", "辻褄", "辻\U000e0100褄"),
        ("\ufa4c員量", "社員寮", "\ufa4c員寮"),
        ("申込\U000e0100", "申し込み", "申し込\U000e0100み"),
        ("治\ufe00め", "納め", "納め"),
        ("感\u2f3c", "関心", "関心"),
        ("ｼｭﾐﾚｰｼｮﾝ", "シミュレーション", "シミュレーション"),
    ],
)
def test_a_replacement_keeps_the_glyphs_of_the_kanji_that_stay(stored, replacement, kept):
    assert in_glyphs_of(stored, replacement) == kept


@given(st.text("がぱか漢𠮟。 "))
def test_decomposed_text_leads_back_to_its_own_characters(text):
    stored = unicodedata.normalize("NFD", text)
    plain, starts = compose(stored)
    assert plain == text
    for index, character in enumerate(plain):
        assert stored[starts[index] : starts[index + 1]] == unicodedata.normalize("NFD", character)


def test_commas_and_full_stops_become_the_usual_ones_except_in_numbers_and_names():
    assert compose("値は, 1,000と３，５，f(a,b)や3.5, 表.csvだ.")[0] == (
        "値は、1,000と３，５、f(a,b)や3.5、表.csvだ。"
    )
    assert compose("⻑い, 道．") == ("長い、道。", [0, 1, 2, 4, 5, 6])
