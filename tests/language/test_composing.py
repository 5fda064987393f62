import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from kakiwake.language.composing import compose


def test_clusters_become_one_plain_character():
    assert compose("葛\U000e0100ｶﾞか\u3099\u2f3c１") == ("葛ガが心１", [0, 2, 4, 6, 7, 8])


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
