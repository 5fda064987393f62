"""Picks the few sites and rivals that are worth a closer look."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kakiwake.check.homophones.candidates import Candidates, Site
from kakiwake.check.homophones.converter import Converter
from kakiwake.check.homophones.counts import Counts
from kakiwake.check.homophones.evidence import Evidence
from kakiwake.check.homophones.features import Features, side_by_side
from kakiwake.check.homophones.lexicon import Lexicon
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.spellings import Spellings
from kakiwake.check.homophones.tables import CORPUS_COUNTS, GUIDE_PAIRS, LEXICON, SCREEN
from kakiwake.language.script import has_kanji
from kakiwake.language.words import PARTICLES_AND_MARKS, Word, split_words
from kakiwake.model.detector import Detector, Scan

_MOST_RIVALS = 3
# A rival this far behind the best one at its place, in log-odds, is not scored.
_LARGEST_LAG = 3.5
# The detector's share in a rival's promise. The rest is the screen's own network.
_DETECTOR_SHARE = 0.5


class Gates(NamedTuple):
    """They set the checker's speed. Without a detector, every word is odd and none very odd."""

    # The glance's alarm above which a sentence is read to the end.
    glance: float
    # The detector's alarms above which a word's homophones, and its recuttings, are looked up.
    odd: float
    very_odd: float
    # The promise above which a rival goes on.
    floor: float


# Every word's homophones go on, and nothing is recut.
OPEN_GATES = Gates(-np.inf, -np.inf, np.inf, -np.inf)


@dataclass(frozen=True, slots=True)
class Doubt:
    """The idea that `sentence[start:end]` should be `rival`."""

    sentence: str
    start: int
    end: int
    rival: str
    lemma: str
    # One row.
    evidence: Features
    # Log-odds before the closer look.
    promise: float

    @property
    def written(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def corrected(self) -> str:
        return self.sentence[: self.start] + self.rival + self.sentence[self.end :]


class Sources:
    """The tables that describe rivals, all of which the screen is fitted on."""

    def __init__(self, tables: Path) -> None:
        corpus = Counts(tables / CORPUS_COUNTS)
        self.lexicon = Lexicon(tables / LEXICON)
        self.spellings = Spellings(tables / GUIDE_PAIRS, self.lexicon)
        self.candidates = Candidates(self.lexicon, self.spellings, Converter(self.lexicon, corpus))
        self.evidence = Evidence(tables, corpus)


class Screen:
    def __init__(self, tables: Path, detector: Detector | None) -> None:
        self.sources, self.detector = Sources(tables), detector
        self._network = Network.load(tables / SCREEN)

    def doubts(self, sentences: Sequence[str], gates: Gates) -> list[list[Doubt]]:
        found = {
            sentence: best_at_each_place(self.rivals(sentence, scan, gates), gates.floor)
            for sentence, scan in self.read(sentences, gates)
        }
        return [found.get(sentence, []) for sentence in sentences]

    def read(self, sentences: Sequence[str], gates: Gates) -> Iterable[tuple[str, Scan | None]]:
        """The sentences that have kanji and do not look sound at a glance, in any order."""
        texts = dict.fromkeys(filter(has_kanji, sentences))
        return self.detector.stream(texts, gates.glance) if self.detector else texts.items()

    def rivals(self, sentence: str, scan: Scan | None, gates: Gates) -> list[Doubt]:
        """Every rival that passes the gates, the most promising first."""
        if scan and scan.alarms.max() < gates.odd:
            return []
        words = split_words(sentence)
        alarms = word_alarms(sentence, words, scan)
        odd, very_odd = (
            {at for at, one in enumerate(alarms) if one >= gate}
            for gate in (gates.odd, gates.very_odd)
        )
        # Where a boundary has moved, the alarm may fall on the kana beside the kanji: が区長.
        kana = [at for at in very_odd if not has_kanji(words[at].surface)]
        very_odd |= {near for at in kana for near in (at - 1, at + 1) if 0 <= near < len(words)}
        if not (sites := self.sources.candidates.sites(sentence, words, odd, very_odd)):
            return []
        features = self.sources.evidence.features(sentence, words, sites)
        promise = self._network.log_odds(features)
        columns = {"screen.log_odds": promise}
        if scan and self.detector:
            columns |= _detected(self.detector, scan, sites)
            promise = promise + _DETECTOR_SHARE * (columns["detector.lead"] - promise)
        features = side_by_side(features, Features.from_columns(columns))
        rivals = [
            (site.start, site.end, rival, lemma)
            for site in sites
            for rival, lemma in zip(site.rivals.surfaces, site.rivals.lemmas, strict=True)
        ]
        doubts = (
            Doubt(sentence, *rivals[row], features.take([row]), float(promise[row]))
            for row in map(int, np.argsort(-promise, kind="stable"))
            if promise[row] >= gates.floor - _LARGEST_LAG
        )
        return [doubt for doubt in doubts if not self._is_in_a_variant(doubt, words)]

    def _is_in_a_variant(self, doubt: Doubt, words: Sequence[Word]) -> bool:
        parts = [word for word in words if word.analysis.pos[0] not in PARTICLES_AND_MARKS]
        before = "".join(word.surface for word in parts if word.end == doubt.start)
        after = "".join(word.surface for word in parts if word.start == doubt.end)
        return self.sources.spellings.is_variant_within(before, doubt.written, doubt.rival, after)


def best_at_each_place(doubts: Sequence[Doubt], floor: float) -> list[Doubt]:
    """Of doubts in order of promise, a few for each place whose best one reaches the floor."""
    kept: dict[str, Doubt] = {}
    for doubt in doubts:
        ahead = [d.promise for d in kept.values() if d.start < doubt.end and doubt.start < d.end]
        least = ahead[0] - _LARGEST_LAG if ahead else floor
        if doubt.promise >= least and len(ahead) < _MOST_RIVALS and not _is_respelling(doubt):
            kept.setdefault(doubt.corrected, doubt)
    return list(kept.values())


def _is_respelling(doubt: Doubt) -> bool:
    """Kana that turn out to be the same words: 迄 as ま and で."""
    if has_kanji(doubt.rival):
        return False
    texts = (doubt.sentence, doubt.corrected)
    before, after = ([word.analysis.lemma for word in split_words(text)] for text in texts)
    return before == after


def word_alarms(sentence: str, words: Sequence[Word], scan: Scan | None) -> list[float]:
    if not scan:
        return [0.0] * len(words)
    alarms = scan.alarms_by_character(len(sentence)).tolist()
    return [max(alarms[word.start : word.end]) for word in words]


def _detected(
    detector: Detector, scan: Scan, sites: Sequence[Site]
) -> dict[str, np.typing.NDArray[np.float32]]:
    states = np.array([scan.state(site.start, site.end) for site in sites])
    leads = detector.leads(states, [site.rivals.surfaces for site in sites])
    sizes = [len(site.rivals.surfaces) for site in sites]
    by_site = {
        "detector.alarm": [scan.alarm(site.start, site.end) for site in sites],
        "detector.alarm_beside": [
            max(scan.alarm(site.start - 1, site.start), scan.alarm(site.end, site.end + 1))
            for site in sites
        ],
        "detector.all_leads": np.logaddexp.reduceat(leads, np.cumsum(sizes) - sizes),
    }
    columns = {
        name: np.repeat(np.array(values, np.float32), sizes) for name, values in by_site.items()
    }
    return {"detector.lead": leads, **columns}
