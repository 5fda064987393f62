"""From provisional correspondences (暫定の対応) to final ones (確定の対応)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from kakiwake.align.corpora.choices import RuleName
from kakiwake.align.corpora.corpus import Tagged
from kakiwake.dictionary.links import Link, Table, WordSense

# How often each category was matched with each sense. A method may split a sentence's vote.
Votes = dict[WordSense, defaultdict[str, float]]


@dataclass(frozen=True)
class Rule:
    """Keeps the categories with the most votes, and any other that passes both limits."""

    min_votes: float = 0
    # Of the leading category's votes.
    min_share: float = 0.0

    def decide(self, votes: Votes) -> Table:
        """A link's score is its share of the sense's votes."""
        table = {}
        for sense, counts in votes.items():
            most = max(counts.values(), default=0)
            table[sense] = tuple(
                Link(category, count / sum(counts.values()))
                for category, count in sorted(counts.items(), key=lambda item: (-item[1], item[0]))
                if count == most or (count >= self.min_votes and count / most >= self.min_share)
            )
        return table


RULES: dict[str, Rule] = {
    RuleName.ALL: Rule(),
    RuleName.MAJORITY: Rule(min_share=1.0),
    RuleName.THRESHOLD: Rule(min_share=0.7),
}


def no_votes(senses: Sequence[Tagged]) -> Votes:
    return {WordSense(use.word, use.tag): defaultdict(float) for use in senses}


def most_frequent(senses: Sequence[Tagged], categories: Sequence[Tagged]) -> Table:
    """The baseline: every sense gets its word's commonest category, the first by name in a tie."""
    counts: dict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for use in categories:
        counts[use.word][use.tag] += 1
    table = RULES[RuleName.MAJORITY].decide(
        {sense: counts[sense.word] for sense in no_votes(senses)}
    )
    return {sense: links[:1] for sense, links in table.items()}
