"""How often the marked sense, and its category, is the one that a sentence was written to have."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kakiwake.align.cache import VectorCache
from kakiwake.dictionary import written
from kakiwake.dictionary.cues import Cues
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.entry import Entry
from kakiwake.dictionary.guide import Example
from kakiwake.dictionary.in_context import (
    WITH_MODEL,
    WITHOUT_MODEL,
    Weighing,
    choose,
    evidence,
    marked,
)
from kakiwake.dictionary.likeness import Likener, layers_of
from kakiwake.dictionary.senses import Likeness, Sense
from kakiwake.documents.rows import read_rows
from kakiwake.lab.evaluate.split import Split, part_of

_SHRINKAGE = 0.1
_FOLDS = 5
_LEAST_CHANCES = (0, 0.5, 0.6, 0.7, 0.8, 0.9)


class Written(NamedTuple):
    """A sentence written to show one of the core dictionary's senses."""

    word: str
    reading: str
    gloss: str
    use: Example

    @property
    def sense(self) -> Sense | None:
        """None once the dictionary has reworded its gloss."""
        senses = (
            sense for word in written.core_words(self.word) for sense in written.core_senses(word)
        )
        return next(
            (each for each in senses if (each.word, each.reading, each.gloss) == self[:3]), None
        )


class Trial(NamedTuple):
    meant: Sense
    # Before the model has had its say.
    entry: Entry
    likeness: list[Likeness]

    def marked_by(self, weighing: Weighing) -> Sense | None:
        if not (word := self.entry.choice):
            return self.entry.sense
        chosen = choose(word, weighing, self.likeness if weighing.likeness else ())
        return marked(self.entry, chosen, final=True).sense

    @property
    def is_first(self) -> bool:
        return written.senses(self.meant.word)[0].id == self.meant.id


class Outcome(NamedTuple):
    """Shares of all sentences. The rest have no mark."""

    sentences: int
    sense_right: float
    category_right: float
    category_wrong: float

    def __str__(self) -> str:
        return (
            f"category right {self.category_right:6.1%}  wrong {self.category_wrong:6.1%}  "
            f"sense right {self.sense_right:6.1%}  ({self.sentences} sentences)"
        )


def read_sentences(path: Path, part: Split | None = None) -> list[Written]:
    def parse(word: str, reading: str, gloss: str, sentence: str) -> Written:
        return Written(word, reading, gloss, Example.parse(sentence))

    rows = read_rows(path, ("headword", "reading", "gloss", "sentence"), parse)
    return [row for row in rows if part in (None, part_of(row.word))]


def run_trials(rows: Sequence[Written], cache: VectorCache, pointing: bool = False) -> list[Trial]:
    """The word is selected, as by `lookup --context`, or else pointed at, as in the editor."""
    dictionary, layers = Dictionary(), layers_of(cache.model)
    likener = Likener(lambda spans: cache.vectors(spans, layers))
    trials = []
    for done, row in enumerate(rows):
        cache.progress("Picking senses", done, len(rows))
        if meant := row.sense:
            text, start, end = row.use.text, row.use.start, row.use.end
            entry = dictionary.lookup_at(text, start) if pointing else None
            entry = entry or dictionary.lookup_span(text, start, end)
            trials.append(Trial(meant, entry, likener(entry.choice) if entry.choice else []))
    return trials


def outcome_of(trials: Sequence[Trial], marks: Sequence[Sense | None]) -> Outcome:
    """The first category shown is right if it is one of the meant sense's labels."""
    counts: Counter[str] = Counter()
    for (meant, _, _), mark in zip(trials, marks, strict=True):
        if mark:
            counts["sense"] += mark.id == meant.id
        if mark and mark.categories:
            counts[
                "right" if mark.categories[0].number in written.labels_of(meant) else "wrong"
            ] += 1
    shares = (counts[name] / max(1, len(trials)) for name in ("sense", "right", "wrong"))
    return Outcome(len(trials), *shares)


def score_methods(trials: Sequence[Trial]) -> dict[str, Outcome]:
    def scored(some: Sequence[Trial], weighing: Weighing) -> Outcome:
        return outcome_of(some, [trial.marked_by(weighing) for trial in some])

    first = [next(iter(trial.entry.leading_senses), None) for trial in trials]
    return {
        "always the first sense": outcome_of(trials, first),
        "without the model": scored(trials, WITHOUT_MODEL),
        "always the likeliest": scored(trials, WITH_MODEL._replace(least_chance=0)),
        "Kakiwake": scored(trials, WITH_MODEL),
        "  first senses": scored([trial for trial in trials if trial.is_first], WITH_MODEL),
        "  other senses": scored([trial for trial in trials if not trial.is_first], WITH_MODEL),
    }


def fitted_lines(trials: Sequence[Trial]) -> Iterator[str]:
    """New weights, with what they give at each least chance on words that the fit did not see."""
    words = sorted({trial.meant.word for trial in trials})
    folds = [words.index(trial.meant.word) % _FOLDS for trial in trials]
    for with_model in False, True:
        weighings = [
            fit(
                [trial for trial, own in zip(trials, folds, strict=True) if own != fold], with_model
            )
            for fold in range(_FOLDS)
        ]
        yield f"{'With' if with_model else 'Without'} the model, cross-validated"
        for least in _LEAST_CHANCES:
            marks = [
                trial.marked_by(weighings[fold]._replace(least_chance=least))
                for trial, fold in zip(trials, folds, strict=True)
            ]
            yield f"  from {least:.1f}: {outcome_of(trials, marks)}"
        yield from (f"  {weights}" for weights in fit(trials, with_model)[:2] if weights)


def fit(trials: Sequence[Trial], with_model: bool) -> Weighing:
    """Maximum likelihood of the meant sense among those that were in question."""
    from scipy.optimize import minimize  # type: ignore[import-untyped]

    cases = [
        (np.array(evidence(word, likeness if with_model else ())), ids.index(meant.id))
        for meant, entry, likeness in trials
        if (word := entry.choice) and meant.id in (ids := [sense.id for sense in word.senses])
    ]
    rows = np.concatenate([each for each, _ in cases])
    owners = np.repeat(np.arange(len(cases)), [len(each) for each, _ in cases])
    meant_sum = np.sum([each[right] for each, right in cases], axis=0)

    def loss(weights: np.ndarray) -> float:
        totals = np.bincount(owners, np.exp(rows @ weights))
        return float(np.log(totals).sum() - meant_sum @ weights + _SHRINKAGE * weights @ weights)

    weights = minimize(loss, np.zeros(rows.shape[1]), method="L-BFGS-B").x.round(2).tolist()
    cues = len(Cues._fields)
    return Weighing(Cues(*weights[:cues]), Likeness(*weights[cues:]) if with_model else None, 0)
