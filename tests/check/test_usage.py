from hypothesis import given
from hypothesis import strategies as st

from kakiwake.check.usage import Usage

WORDS = st.text("ああ過程。", min_size=1, max_size=6)


@given(st.lists(st.tuples(st.lists(WORDS), st.integers(0, 3), st.lists(WORDS, max_size=3))))
def test_counts_stay_equal_to_a_fresh_count(steps):
    usage, held, asked = Usage(), [], set()
    for added, taken, phrases in steps:
        usage.change(removed=held[:taken], added=added)
        held = held[taken:] + added
        asked |= {phrase[:2] for phrase in phrases} | set(phrases)
        for phrase in asked:
            assert usage.count(phrase) == sum(sentence.count(phrase) for sentence in held)
        assert usage.characters == sum(map(len, held))


def test_phrases_are_counted_as_a_reader_sees_them():
    usage = Usage()
    usage.change(added=["感\u2f3cか\u3099ある。", "感心がない。"])
    assert (usage.count("感心が"), usage.count("。感"), usage.count("")) == (2, 0, 0)
    usage.change(removed=["感\u2f3cか\u3099ある。"])
    assert (usage.count("感心が"), usage.characters) == (1, 6)
