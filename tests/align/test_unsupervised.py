import numpy as np
import pytest

from kakiwake.align.corpora.corpus import Tagged
from kakiwake.align.corpora.pooled import Pooling, pooled_votes
from kakiwake.align.corpora.unsupervised import Embedded, nearest_votes


def corpus(*rows):
    uses = [Tagged(word, tag, None) for word, tag, _ in rows]
    return Embedded(uses, np.array([vector for *_, vector in rows], np.float32))


def test_a_use_votes_for_the_nearest_use_of_its_own_word_by_cosine():
    senses = corpus(
        ("手", "1", (1, 0)), ("手", "1", (1, 0.2)), ("手", "1", (0, 1)), ("目", "1", (1, 0))
    )
    categories = corpus(("足", "x", (1, 0)), ("手", "a", (1, 0.3)), ("手", "b", (9, 20)))
    assert nearest_votes(senses, categories) == {("手", "1"): {"a": 2, "b": 1}, ("目", "1"): {}}


def test_pooling_gives_an_undecided_sense_the_category_that_no_other_explains():
    senses = corpus(("手", "1", (1, 0)), ("手", "2", (1, 0.98)))
    categories = corpus(("手", "a", (1, 0)), ("手", "b", (0, 1)))
    votes = pooled_votes(senses, categories, Pooling(), shared_tags=False)
    assert votes["手", "1"]["a"] > 0.9
    assert votes["手", "2"]["b"] > 0.5
    assert sum(votes["手", "2"].values()) == pytest.approx(1)


def test_other_words_speak_for_a_tag_only_when_tags_are_shared():
    senses = corpus(("手", "1", (1, 0.9)), ("腕", "1", (1, 1)))
    categories = corpus(("手", "a", (1, 0)), ("手", "b", (0, 1)), ("腕", "b", (1, 1)))
    settings = Pooling(category_weight=0)
    assert pooled_votes(senses, categories, settings, shared_tags=False)["手", "1"]["a"] > 0.5
    assert pooled_votes(senses, categories, settings, shared_tags=True)["手", "1"]["b"] > 0.5
