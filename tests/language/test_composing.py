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
