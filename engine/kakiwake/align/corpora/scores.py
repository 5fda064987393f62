"""Precision, recall and F of an alignment table."""

from typing import NamedTuple

from kakiwake.align.corpora.corpus import Gold
from kakiwake.dictionary.links import Table
from kakiwake.errors import KakiwakeError


class Scores(NamedTuple):
    senses: int
    right: int
    proposed: int
    expected: int

    @property
    def precision(self) -> float:
        return self.right / self.proposed if self.proposed else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.expected if self.expected else 0.0

    @property
    def f(self) -> float:
        return 2 * self.right / (self.proposed + self.expected) if self.right else 0.0

    def __str__(self) -> str:
        return (
            f"precision {self.precision:.3f}  recall {self.recall:.3f}  F {self.f:.3f}  "
            f"({self.senses:,} senses)"
        )


def score_table(table: Table, gold: Gold) -> Scores:
    """Counts links over the senses that are in both, as the paper counts only tagged senses."""
    senses = table.keys() & gold.keys()
    if not senses:
        raise KakiwakeError("The gold table names none of the senses: compare its words and tags.")
    return Scores(
        senses=len(senses),
        right=sum(link.number in gold[sense] for sense in senses for link in table[sense]),
        proposed=sum(len(table[sense]) for sense in senses),
        expected=sum(len(gold[sense]) for sense in senses),
    )
