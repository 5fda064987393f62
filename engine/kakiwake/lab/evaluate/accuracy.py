"""Errors found, first suggestions and false marks, at any threshold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple

from kakiwake.check.checker import Checker
from kakiwake.check.homophones.suspicion import Suspicion
from kakiwake.dictionary.guide import load_guide
from kakiwake.lab.data.benchmark import (
    TEXTBOOK,
    Mistake,
    Part,
    clean_lines_by_genre,
    mistakes_by_kind,
)
from kakiwake.language.sentences import sentences_of, split_sentences
from kakiwake.language.words import split_words
from kakiwake.progress import Progress, no_progress

# The last stage that the right word reached.
Stage = Literal["candidates", "screen", "decision"]


class Mark(NamedTuple):
    text: str
    suspicion: Suspicion


@dataclass(frozen=True)
class Outcome:
    mistake: Mistake
    # The strongest suspicion that overlaps the mistake.
    suspicion: Suspicion | None
    stage: Stage

    def is_found(self, threshold: float) -> bool:
        return self.suspicion is not None and self.suspicion.chance >= threshold

    def is_corrected(self, threshold: float) -> bool:
        found = self.suspicion
        return (
            found is not None
            and found.chance >= threshold
            and self.mistake.is_mended_by(found.start, found.end, found.suggestions[0])
        )


@dataclass(frozen=True)
class CleanText:
    lines: int
    characters: int
    marks: list[Mark]

    def marks_above(self, threshold: float) -> list[Mark]:
        return [mark for mark in self.marks if mark.suspicion.chance >= threshold]

    def false_marks(self, threshold: float) -> float:
        """Per 1,000 characters."""
        return 1000 * len(self.marks_above(threshold)) / max(1, self.characters)


@dataclass(frozen=True)
class Accuracy:
    outcomes: dict[str, list[Outcome]]
    genres: dict[str, CleanText]
    # The textbook sentences with their mistakes mended.
    textbook: CleanText

    def found(self, kind: str, threshold: float) -> float:
        return _share([outcome.is_found(threshold) for outcome in self.outcomes[kind]])

    def corrected(self, kind: str, threshold: float) -> float:
        return _share([outcome.is_corrected(threshold) for outcome in self.outcomes[kind]])

    def corrected_beyond_guide(self, threshold: float) -> tuple[int, float]:
        """How many textbook rows hold no phrase of the guide, and the share of them corrected."""
        phrases = [p.text for group in load_guide() for word in group.words for p in word.phrases]
        novel = [
            outcome.is_corrected(threshold)
            for outcome in self.outcomes[TEXTBOOK]
            if not any(map(outcome.mistake.corrected.__contains__, phrases))
        ]
        return len(novel), _share(novel)

    def first_right(self, kind: str, threshold: float) -> float:
        found = [outcome for outcome in self.outcomes[kind] if outcome.is_found(threshold)]
        return _share([outcome.is_corrected(threshold) for outcome in found])

    def reached(self, kind: str) -> float:
        return _share([outcome.stage != "candidates" for outcome in self.outcomes[kind]])

    def false_marks(self, threshold: float) -> float:
        return fmean(text.false_marks(threshold) for text in self.genres.values())


def measure_accuracy(
    checker: Checker, folder: Path, part: Part, every: int = 1, progress: Progress = no_progress
) -> Accuracy:
    """With `every` above 1, only each so-manieth line of clean text is checked."""
    mistakes = mistakes_by_kind(folder, part)
    genres = clean_lines_by_genre(folder, part)

    def clean(name: str, lines: Sequence[str]) -> CleanText:
        checked = zip(lines, suspicions_by_line(checker, lines, name, progress), strict=True)
        marks = [Mark(line, suspicion) for line, found in checked for suspicion in found]
        return CleanText(len(lines), sum(map(len, lines)), marks)

    def outcomes(name: str, rows: Sequence[Mistake]) -> list[Outcome]:
        checked = suspicions_by_line(checker, [row.text for row in rows], name, progress)
        return [_outcome(checker, row, found) for row, found in zip(rows, checked, strict=True)]

    return Accuracy(
        {kind: outcomes(kind, rows) for kind, rows in mistakes.items()},
        {genre: clean(genre, lines[::every]) for genre, lines in genres.items()},
        clean(TEXTBOOK, [mistake.corrected for mistake in mistakes[TEXTBOOK]]),
    )


def suspicions_by_line(
    checker: Checker, lines: Sequence[str], name: str, progress: Progress
) -> Iterator[list[Suspicion]]:
    results = checker.suspicions(sentences_of(lines))
    for done, line in enumerate(lines):
        progress(name, done, len(lines))
        yield [
            found._replace(start=offset + found.start, end=offset + found.end)
            for offset, _ in split_sentences(line)
            for found in next(results)
        ]


def _outcome(checker: Checker, mistake: Mistake, found: list[Suspicion]) -> Outcome:
    overlapping = [one for one in found if mistake.overlaps(one.start, one.end)]
    strongest = max(overlapping, key=lambda one: one.chance, default=None)
    sites = checker.judge.screen.candidates.sites(mistake.text, split_words(mistake.text))
    rivals = [(site.start, site.end, rival) for site in sites for rival in site.rivals.surfaces]
    if not any(mistake.is_mended_by(*rival) for rival in rivals):
        return Outcome(mistake, strongest, "candidates")
    passed = any(
        d.corrected == mistake.corrected for d in checker.judge.screen.doubts(mistake.text)
    )
    return Outcome(mistake, strongest, "decision" if passed else "screen")


def _share(flags: Sequence[bool]) -> float:
    return fmean(flags) if flags else 0.0
