import pytest

from kakiwake.align.corpora.corpus import Tagged
from kakiwake.align.corpora.scores import score_table
from kakiwake.align.corpora.votes import RULES, Rule, most_frequent
from kakiwake.dictionary.links import Link
from kakiwake.errors import KakiwakeError

VOTES = {("手", "1"): {"a": 4, "b": 4, "c": 3, "d": 2}, ("手", "2"): {"a": 1}, ("足", "1"): {}}


@pytest.mark.parametrize(
    ("rule", "kept"),
    [
        (RULES["all"], "abcd"),
        (RULES["majority"], "ab"),
        (RULES["threshold"], "abc"),
        (Rule(min_votes=3), "abc"),
        (Rule(min_votes=9), "ab"),
    ],
)
def test_rules_keep_ties_and_always_the_leader(rule, kept):
    table = rule.decide(VOTES)
    assert "".join(link.number for link in table["手", "1"]) == kept
    assert table["手", "1"][0].score == 4 / 13
    assert table["手", "2"] == (Link("a", 1.0),)
    assert table["足", "1"] == ()


def test_the_baseline_gives_every_sense_one_category():
    senses = [Tagged("手", "1", None), Tagged("手", "2", None), Tagged("足", "1", None)]
    categories = [Tagged("手", tag, None) for tag in "ccbba"]
    commonest = (Link("b", 0.4),)
    expected = {("手", "1"): commonest, ("手", "2"): commonest, ("足", "1"): ()}
    assert most_frequent(senses, categories) == expected


def test_scores_count_links_of_the_senses_in_both_tables():
    gold = {
        ("手", "1"): {"a", "e"},
        ("手", "2"): set(),
        ("足", "1"): {"a", "b"},
        ("目", "1"): {"a"},
    }
    scores = score_table(RULES["majority"].decide(VOTES), gold)
    assert (scores.senses, scores.precision, scores.recall) == (3, 1 / 3, 1 / 4)
    assert scores.f == 2 / 7


def test_an_unrelated_gold_table_is_refused():
    with pytest.raises(KakiwakeError, match="none of the senses"):
        score_table(RULES["all"].decide(VOTES), {("目", "1"): {"a"}})
