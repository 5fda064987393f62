"""Errors found, first suggestions and false marks, at any threshold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple

from kakiwake.check.checker import Checker
from kakiwake.check.homophones.suspicion import Suspicion
from kakiwake.check.usage import Usage
from kakiwake.dictionary.guide import guide_phrases
from kakiwake.lab.data.benchmark import (
    TEXTBOOK,
    Mistake,
    Part,
    clean_documents_by_genre,
    mistakes_by_kind,
)
from kakiwake.lab.data.read_marks import is_real_error
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import split_words
from kakiwake.progress import Progress, no_progress

# The stage that lost the right word, if the mistake is missed.
Stage = Literal["candidates", "screen", "decision"]
_ROWS_A_BATCH = 100


class CleanMark(NamedTuple):
    sentence: str
    suspicion: Suspicion
    # None if it has no verdict in read-marks.tsv, and then it counts as false.
    is_real_error: bool | None


@dataclass(frozen=True)
class Outcome:
    mistake: Mistake
    # The strongest suspicion that overlaps the mistake.
    suspicion: Suspicion | None
    stage: Stage
    # Whether the usage guide, the list of slips or that of idioms holds the pair.
    is_listed: bool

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
    marks: list[CleanMark]

    def marks_above(self, threshold: float) -> list[CleanMark]:
        return [mark for mark in self.marks if mark.suspicion.chance >= threshold]

    def false_marks(self, threshold: float) -> float:
        """Per 1,000 characters."""
        false = sum(not mark.is_real_error for mark in self.marks_above(threshold))
        return 1000 * false / max(1, self.characters)


@dataclass(frozen=True)
class Accuracy:
    outcomes: dict[str, list[Outcome]]
    genres: dict[str, CleanText]
    # The textbook sentences with their mistakes mended.
    textbook: CleanText

    def found(self, kind: str, threshold: float) -> float:
        return _share([outcome.is_found(threshold) for outcome in self.outcomes[kind]])

    def found_by_listing(self, kind: str, threshold: float, *, listed: bool) -> tuple[int, float]:
        own = [one.is_found(threshold) for one in self.outcomes[kind] if one.is_listed == listed]
        return len(own), _share(own)

    def corrected(self, kind: str, threshold: float) -> float:
        return _share([outcome.is_corrected(threshold) for outcome in self.outcomes[kind]])

    def corrected_beyond_guide(self, threshold: float) -> tuple[int, float]:
        """How many textbook rows hold no phrase of the guide, and the share of them corrected."""
        phrases = list(map(_uninflected, guide_phrases()))
        novel = [
            outcome.is_corrected(threshold)
            for outcome in self.outcomes[TEXTBOOK]
            if not any(map(_uninflected(outcome.mistake.corrected).__contains__, phrases))
        ]
        return len(novel), _share(novel)

    def first_right(self, kind: str, threshold: float) -> float:
        found = [outcome for outcome in self.outcomes[kind] if outcome.is_found(threshold)]
        return _share([outcome.is_corrected(threshold) for outcome in found])

    def among_candidates(self, kind: str) -> float:
        return _share([outcome.stage != "candidates" for outcome in self.outcomes[kind]])

    def past_screen(self, kind: str) -> float:
        return _share([outcome.stage == "decision" for outcome in self.outcomes[kind]])

    def false_marks(self, threshold: float) -> float:
        return fmean(text.false_marks(threshold) for text in self.genres.values())


def measure_accuracy(
    checker: Checker, folder: Path, part: Part, every: int = 1, progress: Progress = no_progress
) -> Accuracy:
    """With `every` above 1, only every Nth document of clean text is checked."""
    mistakes = mistakes_by_kind(folder, part)

    def clean(name: str, documents: Sequence[Sequence[str]]) -> CleanText:
        marks: list[CleanMark] = []
        for done, lines in enumerate(documents):
            progress(name, done, len(documents))
            sentences = sentences_of(lines)
            for sentence, found in zip(sentences, in_document(checker, sentences), strict=True):
                marks += (
                    CleanMark(sentence, s, is_real_error(sentence, s.start, s.end)) for s in found
                )
        lines = [line for document in documents for line in document]
        return CleanText(len(lines), sum(map(len, lines)), marks)

    def outcomes(name: str, rows: Sequence[Mistake]) -> Iterator[Outcome]:
        for first in range(0, len(rows), _ROWS_A_BATCH):
            progress(name, first, len(rows))
            yield from _outcomes(checker, rows[first : first + _ROWS_A_BATCH])

    genres = clean_documents_by_genre(folder, part)
    return Accuracy(
        {kind: list(outcomes(kind, rows)) for kind, rows in mistakes.items()},
        {genre: clean(genre, documents[::every]) for genre, documents in genres.items()},
        clean(TEXTBOOK, [[mistake.corrected] for mistake in mistakes[TEXTBOOK]]),
    )


def in_document(
    checker: Checker, sentences: Sequence[str], unchecked: Sequence[str] = ()
) -> list[tuple[Suspicion, ...]]:
    """The final suspicions of a document's sentences. Its `unchecked` ones only give usage."""
    usage = Usage()
    usage.change(added=[*sentences, *unchecked])
    return checker.judge.review(list(checker.suspicions(sentences)), usage)


def strongest_at(checker: Checker, whole: Mistake) -> Suspicion | None:
    """What a check of the whole document would say at the mistake, placed in its sentence.

    Only suspicions of the same word can change it, so sentences without that word are not checked.
    """
    mistake, document = whole.in_its_sentence(), whole.document()
    if mistake.text not in document:
        document.append(mistake.text)
    (own,) = checker.suspicions([mistake.text])
    words = [s.clue.written.word for s in own if s.clue and mistake.overlaps(s.start, s.end)]
    parts: dict[bool, list[str]] = {True: [], False: []}
    for sentence in document:
        parts[sentence == mistake.text or any(word in sentence for word in words)].append(sentence)
    found = in_document(checker, parts[True], parts[False])[parts[True].index(mistake.text)]
    overlapping = [one for one in found if mistake.overlaps(one.start, one.end)]
    return max(overlapping, key=lambda one: one.chance, default=None)


def _outcomes(checker: Checker, rows: Sequence[Mistake]) -> Iterator[Outcome]:
    judge, mistakes = checker.judge, [row.in_its_sentence() for row in rows]
    sources, texts = judge.screen.sources, [mistake.text for mistake in mistakes]
    list(checker.suspicions(texts))
    screened = judge.screen.doubts(texts, judge.decision.gates)
    for row, mistake, doubts in zip(rows, mistakes, screened, strict=True):
        words = split_words(mistake.text)
        own = {at for at, word in enumerate(words) if mistake.overlaps(word.start, word.end)}
        sites = sources.candidates.sites(mistake.text, words, own, own)
        idioms = judge.idioms.suspicions(mistake.text)
        is_idiom = any(mistake.is_mended_by(s.start, s.end, s.suggestions[0]) for s in idioms)
        stage: Stage = "candidates"
        if is_idiom or any(doubt.corrected == mistake.corrected for doubt in doubts):
            stage = "decision"
        elif any(mistake.is_mended_by(s.start, s.end, r) for s in sites for r in s.rivals.surfaces):
            stage = "screen"
        pair = mistake.wrong, mistake.right
        is_listed = sources.spellings.are_contrasted(*pair) or sources.spellings.slip_tier(*pair)
        yield Outcome(mistake, strongest_at(checker, row), stage, bool(is_listed or is_idiom))


def _uninflected(text: str) -> str:
    return "".join(word.analysis.base or word.surface for word in split_words(text))


def _share(flags: Sequence[bool]) -> float:
    return fmean(flags) if flags else 0.0
