"""Merges the chances of single rivals into one suspicion for each place in a sentence."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from kakiwake.check.homophones.screen import Doubt

# A rival is offered if it has this share of the best one's chance.
_WORTH_OFFERING = 0.1
# One wrong word makes its neighbours look odd too, so the strongest within this gap speaks alone.
_SAME_PLACE = 1


class Suspicion(NamedTuple):
    start: int
    end: int
    suggestions: tuple[str, ...]
    chance: float


def suspicions_from(
    doubts: Iterable[Doubt], chances: Iterable[float]
) -> dict[str, tuple[Suspicion, ...]]:
    """By sentence, in the order of the text."""
    sites: dict[tuple[str, int, int], dict[str, float]] = defaultdict(dict)
    for doubt, chance in zip(doubts, chances, strict=True):
        sites[doubt.sentence, doubt.start, doubt.end][doubt.rival] = float(chance)
    found = defaultdict(list)
    for (sentence, start, end), rivals in sites.items():
        least = _WORTH_OFFERING * max(rivals.values())
        ranked = sorted(rivals, key=rivals.__getitem__, reverse=True)
        offered = tuple(rival for rival in ranked if rivals[rival] >= least)
        odds = sum(chance / max(1 - chance, 1e-6) for chance in rivals.values())
        found[sentence].append(Suspicion(start, end, offered, odds / (1 + odds)))
    return {sentence: _strongest(suspicions) for sentence, suspicions in found.items()}


def _strongest(suspicions: list[Suspicion]) -> tuple[Suspicion, ...]:
    kept: list[Suspicion] = []
    for one in sorted(suspicions, key=lambda suspicion: -suspicion.chance):
        if all(max(one.start - other.end, other.start - one.end) > _SAME_PLACE for other in kept):
            kept.append(one)
    return tuple(sorted(kept))
