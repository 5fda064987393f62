"""Gathers the doubts that the decision is fitted on: real mistakes, made ones and clean text."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kakiwake.check.homophones.screen import Doubt, Screen
from kakiwake.lab.data.benchmark import Mistake, clean_lines_by_genre, mistakes_by_kind
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.train.guide_tables import guide_examples
from kakiwake.lab.train.screen_fitting import (
    guide_mistakes,
    held_out_sentences,
    touched,
)
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import split_words

CLEAN, MADE = "clean-", "made"
_MADE_IN_BENCHMARK_TEXT = 7_000
_MADE_IN_CORPUS = 2_000
_MADE_IN_GUIDE = 1_500
_CORPUS_SENTENCES_A_GENRE = 3_000


@dataclass(frozen=True)
class Case:
    """A clean sentence or a mistake, with what the screen doubts in it."""

    # A benchmark file's name, or what else the case came from.
    source: str
    # Cases that share this never fall on both sides of a cross-validation split.
    family: int
    characters: int
    doubts: list[Doubt]
    mistake: Mistake | None = None

    @property
    def labels(self) -> list[bool]:
        mistake = self.mistake
        return [
            bool(mistake and mistake.is_mended_by(d.start, d.end, d.rival)) for d in self.doubts
        ]


def gather_cases(screen: Screen, benchmark: Path, corpus: Path | None) -> Iterator[Case]:
    """Takes the benchmark's fitting part alone."""
    injector, chance = Injector(screen.candidates, seed=1), random.Random(1)
    genres = {g: sentences_of(ls) for g, ls in clean_lines_by_genre(benchmark, "fit").items()}
    for genre, sentences in genres.items():
        yield from _clean(screen, CLEAN + genre, sentences)
    for kind, mistakes in mistakes_by_kind(benchmark, "fit").items():
        yield from _wrong(screen, kind, mistakes)
        # At the mended word alone: the rest of such a sentence often holds a second mistake.
        for mistake in mistakes:
            text, end = mistake.corrected, mistake.start + len(mistake.right)
            doubts = _doubts_at(screen, Mistake(text, mistake.start, end, mistake.right))
            yield Case("corrected", mistake.pair // 2, len(text), doubts)

    made = injector.sample([s for genre in genres.values() for s in genre], _MADE_IN_BENCHMARK_TEXT)
    from_guide = guide_mistakes(injector)
    made += chance.sample(from_guide, min(len(from_guide), _MADE_IN_GUIDE))
    yield from _clean(screen, "guide", [one.text for one in guide_examples(held_out=True)])
    if corpus:
        sentences = [
            sentence
            for genre in held_out_sentences(corpus).values()
            for sentence in chance.sample(genre, min(len(genre), _CORPUS_SENTENCES_A_GENRE))
        ]
        yield from _clean(screen, "corpus", sentences)
        made += injector.sample(sentences, _MADE_IN_CORPUS)
    yield from _wrong(screen, MADE, made)


def _clean(screen: Screen, source: str, sentences: Sequence[str]) -> Iterator[Case]:
    for sentence in sentences:
        yield Case(source, zlib.crc32(sentence.encode()), len(sentence), screen.doubts(sentence))


def _wrong(screen: Screen, source: str, mistakes: Sequence[Mistake]) -> Iterator[Case]:
    for mistake in mistakes:
        doubts = _doubts_at(screen, mistake)
        yield Case(source, mistake.pair // 2, len(mistake.text), doubts, mistake)


def _doubts_at(screen: Screen, mistake: Mistake) -> list[Doubt]:
    words = split_words(mistake.text)
    sites = touched(screen.candidates.sites(mistake.text, words), mistake)
    return list(screen.doubts_at(mistake.text, words, sites))
