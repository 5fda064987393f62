from concurrent.futures import ThreadPoolExecutor

from hypothesis import given
from hypothesis import strategies as st

from kakiwake.language.words import parsing_cost, split_words


def test_an_inflected_word_keeps_the_writers_spelling():
    word = split_words("体重を量った。")[2]
    analysis = word.analysis
    assert (word.surface, word.start, word.end) == ("量っ", 3, 5)
    assert (analysis.reading, analysis.base, analysis.lemma) == ("はかっ", "量る", "測る")


@given(st.text('問題は以外と𠮟 　\t\0\ud800a,"😀\ufe00'))
def test_offsets_lead_back_to_the_text(text):
    words = split_words(text)
    assert all(text[word.start : word.end] == word.surface for word in words)
    assert sum(word.surface.count("題") for word in words) == text.count("題")


def test_threads_do_not_disturb_each_other():
    texts = ["税金を納める。", "国を治めた王の話を聞いた。"] * 100
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(split_words, texts)) == [split_words(text) for text in texts]


def test_a_non_word_costs_more_than_a_word():
    assert parsing_cost("専問の医師") > parsing_cost("専門の医師")
