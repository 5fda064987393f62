import pytest

from kakiwake.check.homophones.screen import Sources
from kakiwake.check.homophones.tables import TABLES
from kakiwake.language.words import split_words


@pytest.fixture(scope="module")
def topic():
    sources = Sources(TABLES)

    def topic(sentence, written, rival):
        """The topic's features for the first `written` in the sentence, against `rival`."""
        words = split_words(sentence)
        at = [word.surface for word in words].index(written)
        sites = sources.candidates.sites(sentence, words, [at], [])
        (site,) = (one for one in sites if one.first == one.last)
        names, values = sources.evidence.features(sentence, words, [site])
        row = values[site.rivals.surfaces.index(rival)]
        return {name: value for name, value in zip(names, row, strict=True) if ".topic." in name}

    return topic


@pytest.mark.parametrize(
    ("sentence", "written", "rival"),
    [
        ("機体について、圧力と温度と密度を測る。", "機体", "気体"),
        ("気体について、空港で操縦士に聞いた。", "気体", "機体"),
        ("行事のことは、土俵にいる力士が知っている。", "行事", "行司"),
    ],
)
def test_the_word_of_the_sentences_subject_is_nearer(topic, sentence, written, rival):
    own = topic(sentence, written, rival)
    for name in ("nearest", "whole"):
        assert own[f"rival.topic.{name}"] > own[f"written.topic.{name}"]


def test_a_repeated_word_does_not_vouch_for_itself(topic):
    once = topic("機体の圧力。", "機体", "気体")
    assert topic("機体の圧力と機体。", "機体", "気体") == pytest.approx(once)


def test_a_word_alone_has_no_subject(topic):
    own = topic("機体。", "機体", "気体")
    assert own["written.topic.whole"] == own["rival.topic.nearest"] == 0
