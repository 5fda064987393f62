"""How often a sense's first category is the checked one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from kakiwake.align.cache import VectorCache
from kakiwake.align.corpora.corpus import read_gold
from kakiwake.align.linking.signs import Signs, gather_signs
from kakiwake.align.linking.table import Calibration, log_odds, rank_links
from kakiwake.align.linking.thesaurus import Thesaurus
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.links import Link
from kakiwake.errors import KakiwakeError
from kakiwake.lab.evaluate import alignment_links as benchmark
from kakiwake.lab.evaluate.split import Split, part_of

_LEAST_SCORES = (0, 0.5, 0.7, 0.8, 0.9)

Answer = tuple[benchmark.Case, list[Link]]


class LinkScores(NamedTuple):
    checked: list[benchmark.CheckedLink]
    answers: list[Answer]
    fitted: tuple[Signs, Calibration] | None

    def lines(self) -> Iterator[str]:
        """A checked link that could not be answered counts as wrong."""
        hits = [
            (case.in_dictionary, best.number in case.right)
            for case, (best, *_) in self.answers
            if case.right and not case.others_are_wrong
        ]
        defined = [hit for in_dictionary, hit in hits if in_dictionary]
        right = sum(hit for _, hit in hits) / len(self.checked)
        chance = fmean(1 / len(link.candidates) for link in self.checked)
        yield (
            f"right at the first choice: {right:.1%} of {len(self.checked)} links "
            f"(chance {chance:.1%})"
        )
        yield f"  where the dictionary has the synset: {fmean(defined):.1%} of {len(defined)}"
        yield from _by_least_score([each for each in self.answers if each[0].others_are_wrong])
        for values in self.fitted or ():
            yield str(type(values)(*(round(value, 2) for value in values)))


def score_links(
    gold: Path, part: Split, limit: int | None, labelled: Path | None, cache: VectorCache
) -> LinkScores:
    """With `labelled` senses, the weights are fitted and the answers are cross-validated."""
    every = benchmark.read_ambiguous_links(gold)
    checked = [link for link in every if part_of(link.word) == part][:limit]
    labels = read_gold(labelled) if labelled else {}
    with Library() as library:
        thesaurus = Thesaurus(library, cache.progress)
        cases = benchmark.checked_cases(thesaurus, checked)
        if not any(case.in_dictionary for case in cases):
            raise KakiwakeError(f"The installed dictionaries have none of the synsets in {gold}.")
        cases += benchmark.labelled_cases(thesaurus, labels, every)
        questions = [case.question for case in cases]
        sign_rows = gather_signs(thesaurus, questions, cache)
    odds = benchmark.cross_validate(cases, sign_rows) if labelled else log_odds(sign_rows)
    answers = list(zip(cases, rank_links(questions, odds), strict=True))
    return LinkScores(checked, answers, benchmark.fit(cases, sign_rows) if labelled else None)


def _by_least_score(answers: Sequence[Answer]) -> Iterator[str]:
    for source in sorted({case.question.sense.source.key for case, _ in answers}):
        own = [answer for answer in answers if answer[0].question.sense.source.key == source]
        yield f"{source}: {len(own)} labelled senses"
        for least in _LEAST_SCORES:
            shown = [
                [link.number in case.right for link in links if link.score >= least]
                for case, links in own
            ]
            if hits := [hit for each in shown for hit in each]:
                linked = fmean(map(bool, shown))
                yield f"  from {least:.1f}: {linked:.0%} linked, {fmean(hits):.0%} of links right"
