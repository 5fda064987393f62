"""How often the sense in context is the one that JSemCor's tags give."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import numpy as np

from kakiwake.dictionary.entry import AmbiguousWord, Context
from kakiwake.dictionary.in_context import WEIGHING, Weighing, choose
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.likeness import likenesses
from kakiwake.dictionary.sense_counts import SenseCounts, shipped_counts
from kakiwake.errors import KakiwakeError
from kakiwake.lab.evaluate.jsemcor import Split, TaggedWord, read_jsemcor
from kakiwake.model.language_model import Floats, LanguageModel
from kakiwake.progress import Progress, no_progress

BASELINE = "first sense: the most frequent in the tuning part"
SHIPPED = "Kakiwake"
_DEPTHS = (1 / 3, *WEIGHING.depths)
# Vectors take 15 kB each, so the model answers this many words at a time.
_CHUNK = 500
_STEP = "Picking senses"


@dataclass(frozen=True)
class Trial:
    word: AmbiguousWord
    synset: str
    counts: SenseCounts
    # [sense, depth]
    likeness: Floats

    def is_right(self, weighing: Weighing, counts: SenseCounts | None = None) -> bool:
        columns = [_DEPTHS.index(depth) for depth in weighing.depths]
        likeness = self.likeness[:, columns].mean(axis=1).tolist()
        return choose(self.word, likeness, counts or self.counts, weighing).synset == self.synset


@dataclass(frozen=True)
class Score:
    method: str
    accuracy: float
    # Over the baseline, and the standard error of that paired difference.
    gain: float
    error: float


def count_senses(words: Iterable[TaggedWord]) -> SenseCounts:
    return SenseCounts(Counter((word.lemma, word.synset) for word in words))


def run_trials(
    model: LanguageModel,
    archive: Path,
    part: Split,
    limit: int | None = None,
    progress: Progress = no_progress,
) -> list[Trial]:
    """One for each tagged word that has two or more senses, its tag among them."""
    words = read_jsemcor(archive, part)
    with Library() as library:
        senses = {
            lemma: [sense for sense in library.senses(lemma) if sense.synset]
            for lemma in {word.lemma for word in words}
        }
    ambiguous = [
        word
        for word in words
        if len(senses[word.lemma]) > 1 and word.synset in (s.synset for s in senses[word.lemma])
    ]
    if not ambiguous:
        raise KakiwakeError("This needs Japanese WordNet: run `kakiwake dictionary install`.")
    if limit and limit < len(ambiguous):
        ambiguous = random.Random(0).sample(ambiguous, limit)
    ambiguous.sort(key=lambda word: word.lemma)
    # The shipped counts come from the tuning part, so there each file gets those of the others.
    counts = {
        file: shipped_counts()
        if part == Split.REPORT
        else count_senses(word for word in words if word.file != file)
        for file in {word.file for word in ambiguous}
    }
    trials: list[Trial] = []
    for first in range(0, len(ambiguous), _CHUNK):
        progress(_STEP, first, len(ambiguous))
        chunk = ambiguous[first : first + _CHUNK]
        asked = [AmbiguousWord(Context(w.sentence, w.start, w.end), senses[w.lemma]) for w in chunk]
        answers = likenesses(model, asked, _DEPTHS)
        for tagged, word, likeness in zip(chunk, asked, answers, strict=True):
            trials.append(Trial(word, tagged.synset, counts[tagged.file], likeness))
    return trials


def score_methods(trials: Sequence[Trial], compare: bool = False) -> list[Score]:
    """The baselines and what ships; with `compare`, other settings too, best first."""
    frequency = Weighing(WEIGHING.depths, 0, 0, 0)
    no_counts = SenseCounts(Counter())
    methods = {
        "first sense: the first in WordNet's file": (frequency, no_counts),
        BASELINE: (frequency, None),
        "all but the model": (replace(WEIGHING, likeness_weight=0), None),
        "the model alone": (replace(frequency, likeness_weight=1), no_counts),
        SHIPPED: (WEIGHING, None),
    }
    fixed = len(methods)
    if compare:
        methods |= {_describe(weighing): (weighing, None) for weighing in _alternatives()}
    outcomes = [[trial.is_right(*method) for method in methods.values()] for trial in trials]
    right = dict(zip(methods, np.array(outcomes, dtype=float).T, strict=True))
    scores = []
    for name, hits in right.items():
        gains = hits - right[BASELINE]
        scores.append(Score(name, hits.mean(), gains.mean(), gains.std() / len(trials) ** 0.5))
    return scores[:fixed] + sorted(scores[fixed:], key=lambda score: -score.accuracy)


def _alternatives() -> list[Weighing]:
    depths = [WEIGHING.depths, *((depth,) for depth in _DEPTHS)]
    grid = product(depths, (0.25, 0.5, 0.75, 1), (0, 1, 2), (0, 1))
    return [Weighing(*values) for values in grid]


def _describe(weighing: Weighing) -> str:
    depths = "+".join(f"{depth:.2f}" for depth in weighing.depths)
    return (
        f"depth {depths}, likeness {weighing.likeness_weight}, "
        f"part of speech {weighing.part_of_speech_weight}, overlap {weighing.overlap_weight}"
    )
