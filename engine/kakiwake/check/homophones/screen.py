"""Picks the few sites and rivals that are worth the language model's time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kakiwake.check.homophones.candidates import Candidates, Site
from kakiwake.check.homophones.evidence import Evidence, Features
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.tables import SCREEN
from kakiwake.language.words import Word, split_words

_MOST_RIVALS = 3
# A rival this far behind its site's best, in log-odds, is not scored.
_LARGEST_LAG = 3.0


@dataclass(frozen=True, slots=True)
class Doubt:
    """The suspicion that `sentence[start:end]` should be `rival`."""

    sentence: str
    start: int
    end: int
    rival: str
    evidence: Features
    log_odds: float

    @property
    def written(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def corrected(self) -> str:
        return self.sentence[: self.start] + self.rival + self.sentence[self.end :]


class Screen:
    def __init__(self, tables: Path) -> None:
        self.candidates = Candidates(tables)
        self._evidence = Evidence(tables)
        self._network = Network.load(tables / SCREEN)
        self._floor = float(self._network.arrays["floor"])

    def doubts(self, sentence: str) -> list[Doubt]:
        words = split_words(sentence)
        return list(self.doubts_at(sentence, words, self.candidates.sites(sentence, words)))

    def doubts_at(
        self, sentence: str, words: Sequence[Word], sites: Sequence[Site]
    ) -> Iterator[Doubt]:
        if not sites:
            return
        features = self._evidence.features(sentence, words, sites)
        log_odds = self._network.log_odds(features)
        starts = np.cumsum([0, *(len(site.rivals.surfaces) for site in sites)])
        bests = np.maximum.reduceat(log_odds, starts[:-1])
        for index in np.flatnonzero(bests >= self._floor).tolist():
            site, rows = sites[index], slice(starts[index], starts[index + 1])
            for rank in np.argsort(-log_odds[rows])[:_MOST_RIVALS]:
                if (own := log_odds[rows][rank]) >= bests[index] - _LARGEST_LAG:
                    rival, evidence = site.rivals.surfaces[rank], features[rows][rank].copy()
                    yield Doubt(sentence, site.start, site.end, rival, evidence, float(own))

    def unscreened(self, sentence: str) -> Iterator[Doubt]:
        """Every rival of every site, for benchmarks."""
        words = split_words(sentence)
        if sites := self.candidates.sites(sentence, words):
            features = self._evidence.features(sentence, words, sites)
            rivals = [(site.start, site.end, r) for site in sites for r in site.rivals.surfaces]
            scored = zip(rivals, features, self._network.log_odds(features).tolist(), strict=True)
            yield from (Doubt(sentence, *rival, row, log_odds) for rival, row, log_odds in scored)
