import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakiwake.language.sentences import LONGEST, split_sentences


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("雨だ。風も強い。", ["雨だ。", "風も強い。"]),
        ("「行くの？」と聞いた。", ["「行くの？」", "と聞いた。"]),
        ("　本当か！？ そうだ", ["本当か！？", "そうだ"]),
        ("値は３．５だ．次へ．", ["値は３．５だ．", "次へ．"]),
        ("示す．3章だ. 次[1]. 終わる.CPUだ.", ["示す．", "3章だ.", "次[1].", "終わる.", "CPUだ."]),
        ("Fig. 1の3.5は表.csvと.NETだ...と", ["Fig. 1の3.5は表.csvと.NETだ...と"]),
        ("見出し\n本文。", ["見出し", "本文。"]),
        ("   ", []),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


def test_endless_text_is_cut_between_words():
    parts = sentences("問題は意外と簡単だった" * 100)
    assert len(parts) > 3
    assert all(part.startswith(("問題", "意外", "簡単")) for part in parts)


@given(st.lists(st.sampled_from(["あ" * 90, "漢" * 170, "。", "、", "」", " ", "\n", "𠮟", "．"])))
def test_nothing_is_dropped_and_a_sentence_splits_no_further(pieces):
    text = "".join(pieces)
    parts = sentences(text)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(len(part) <= LONGEST for part in parts)
    assert all(sentences(part) == [part] for part in parts)
