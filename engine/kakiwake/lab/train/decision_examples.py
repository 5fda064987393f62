"""Gathers the doubts that the decision is fitted on: real mistakes, made ones and clean text."""

import random
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kakiwake.check.homophones.screen import (
    OPEN_GATES,
    Doubt,
    Gates,
    Screen,
    Sources,
    best_at_each_place,
    word_alarms,
)
from kakiwake.dictionary.guide import guide_phrases
from kakiwake.lab.data.benchmark import Mistake, clean_documents_by_genre, mistakes_by_kind
from kakiwake.lab.data.corpus import Documents, genre_share
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.data.read_marks import is_real_error
from kakiwake.lab.train.guide_tables import guide_examples
from kakiwake.lab.train.rare_words import rare_word_slips
from kakiwake.lab.train.screen_fitting import guide_mistakes
from kakiwake.language.script import has_kanji
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import split_words
from kakiwake.progress import Progress

CLEAN, CORPUS, MADE = "clean-", "corpus", "made"
# Of 1,000 characters: those that are read on after the glance, the words that are odd and very odd,
# and the places that pass the screen.
_READ_ON, _ODD, _VERY_ODD, _PLACES = 550, 30, 6, 8
_GATE_SENTENCES = 2_000
# Of made mistakes, the share that the writer makes throughout the document, and in how many other
# sentences at most.
_HABIT_SHARE, _MOST_REPEATS = 0.2, 5
_SENTENCES_A_BATCH = 300


class Amounts(NamedTuple):
    corpus_characters: int
    made: int
    made_in_guide: int
    guide_phrases: int
    rare_uses: int


@dataclass(frozen=True)
class Case:
    """A clean sentence or a mistake, with what the screen doubts in it."""

    # A kind of mistake, `clean-GENRE`, `corpus`, `made`, `corrected` or `guide`.
    source: str
    # Cases that share this never fall on both sides of a cross-validation split.
    family: int
    sentence: str
    # The sentences of its document, itself included. Cases of one clean document share the object.
    document: Sequence[str]
    mistake: Mistake | None = None
    # Where set, only the doubts here count: the rest of such a sentence may hold a second mistake.
    place: tuple[int, int] | None = None
    doubts: Sequence[Doubt] = ()

    @property
    def labels(self) -> list[bool]:
        mistake = self.mistake
        return [
            bool(mistake and mistake.is_mended_by(d.start, d.end, d.rival)) for d in self.doubts
        ]


def collect_cases(
    sources: Sources, benchmark: Path, held_out: Documents, amounts: Amounts
) -> list[Case]:
    """Takes the benchmark's fitting part alone."""
    chance, injector = random.Random(1), Injector(sources.lexicon, sources.spellings, seed=1)
    genres = clean_documents_by_genre(benchmark, "fit")
    documents = [(CLEAN + genre, sentences_of(one)) for genre, own in genres.items() for one in own]
    documents += ((CORPUS, one) for one in _mix(held_out, amounts.corpus_characters))
    cases = [
        Case(source, zlib.crc32(document[0].encode()), sentence, document)
        for source, document in documents
        for sentence in document
    ]
    home = {case.sentence: case.document for case in cases}
    for kind, mistakes in mistakes_by_kind(benchmark, "fit").items():
        for whole in mistakes:
            mistake = whole.in_its_sentence()
            cases += _wrong(kind, mistake, whole.document()), _corrected(mistake)
    for mistake in injector.sample(list(home), amounts.made):
        cases += made_in(home[mistake.corrected], mistake, habit=chance.random() < _HABIT_SHARE)
    unseen = (line for own in held_out.values() for one in _unseen(own) for line in one)
    rare = islice(rare_word_slips(unseen, injector, sources), amounts.rare_uses)
    for number, mistake in enumerate(rare):
        # Of all published words, these are the likeliest to be mistakes themselves.
        if not is_real_error(mistake.corrected, *_mended_place(mistake)):
            cases.append(_corrected(mistake))
            # With more of these, a common word is doubted too readily.
            if number % 2:
                cases.append(_wrong(MADE, mistake, [mistake.text]))

    examples = guide_examples("decision")
    slips = guide_mistakes(injector, examples)
    slips = chance.sample(slips, min(len(slips), amounts.made_in_guide))
    # Published text seldom shows that a phrase of the guide is right where its rival is commoner.
    phrases = chance.sample(guide_phrases(), amounts.guide_phrases)
    correct = [*(example.text for example in examples), *(phrase + "。" for phrase in phrases)]
    cases += (Case("guide", zlib.crc32(text.encode()), text, [text]) for text in correct)
    return cases + [_wrong(MADE, mistake, [mistake.text]) for mistake in slips]


def made_in(document: Sequence[str], mistake: Mistake, *, habit: bool) -> list[Case]:
    """Each repeat of a habit is a case too, since one that is found vouches for no other."""
    right, wrong = mistake.right, mistake.wrong
    repeats = {
        sentence: Mistake(sentence.replace(right, wrong), at, at + len(wrong), right)
        for sentence in document
        if habit and len(right) > 1 and (at := sentence.find(right)) >= 0
    }
    repeats.pop(mistake.corrected, None)
    made = {mistake.corrected: mistake} | (repeats if len(repeats) <= _MOST_REPEATS else {})
    changed = [made[sentence].text if sentence in made else sentence for sentence in document]
    return [_wrong(MADE, one, changed) for one in made.values()]


def set_gates(screen: Screen, cases: Sequence[Case]) -> Gates:
    """So that clean text costs a fixed amount of work."""
    clean = [case.sentence for case in cases if case.source.startswith(CLEAN)]
    sample = random.Random(0).sample(clean, min(len(clean), _GATE_SENTENCES))
    thousands = sum(map(len, sample)) / 1000
    gates = OPEN_GATES
    if screen.detector:
        glances = screen.detector.glances(filter(has_kanji, sample))
        by_character = [alarm for sentence, alarm in glances.items() for _ in sentence]
        gates = gates._replace(glance=level(by_character, _READ_ON * thousands))
    read = list(screen.read(sample, gates))
    if screen.detector:
        alarms = [
            alarm
            for sentence, scan in read
            for words in [split_words(sentence)]
            for word, alarm in zip(words, word_alarms(sentence, words, scan), strict=True)
            if has_kanji(word.surface)
        ]
        odd, very_odd = (level(alarms, rate * thousands) for rate in (_ODD, _VERY_ODD))
        gates = gates._replace(odd=odd, very_odd=very_odd)
    bests = []
    for sentence, scan in read:
        taken: set[int] = set()
        for doubt in screen.rivals(sentence, scan, gates):
            if taken.isdisjoint(place := range(doubt.start, doubt.end)):
                taken.update(place)
                bests.append(doubt.promise)
    return gates._replace(floor=level(bests, _PLACES * thousands))


def level(values: Sequence[float], count: float) -> float:
    """What the highest `count` of the values reach."""
    return float(np.quantile(values, max(0, 1 - count / len(values))))


def with_doubts(
    screen: Screen, gates: Gates, cases: Sequence[Case], progress: Progress
) -> Iterator[Case]:
    for first in range(0, len(cases), _SENTENCES_A_BATCH):
        progress("Screening the examples", first, len(cases))
        batch = cases[first : first + _SENTENCES_A_BATCH]
        read = screen.read([case.sentence for case in batch], gates)
        rivals = {sentence: screen.rivals(sentence, scan, gates) for sentence, scan in read}
        for case in batch:
            doubts = [
                doubt
                for doubt in rivals.get(case.sentence, ())
                if (
                    doubt.start < case.place[1] and doubt.end > case.place[0]
                    if case.place
                    else not is_real_error(case.sentence, doubt.start, doubt.end)
                )
            ]
            yield replace(case, doubts=best_at_each_place(doubts, gates.floor))


def _wrong(source: str, mistake: Mistake, document: Sequence[str]) -> Case:
    place = mistake.start, mistake.end
    return Case(source, mistake.pair // 2, mistake.text, document, mistake, place)


def _corrected(mistake: Mistake) -> Case:
    text = mistake.corrected
    return Case("corrected", mistake.pair // 2, text, [text], place=_mended_place(mistake))


def _mended_place(mistake: Mistake) -> tuple[int, int]:
    return mistake.start, mistake.start + len(mistake.right)


def _unseen(held_out: list[list[str]]) -> list[list[str]]:
    """The documents that the screen was not fitted on."""
    return held_out[1::2]


def _mix(held_out: Documents, characters: int) -> Iterator[list[str]]:
    """Whole documents, until each genre has its share."""
    total = sum(map(genre_share, held_out))
    for genre, documents in held_out.items():
        room = characters * genre_share(genre) / total
        for document in random.Random(0).sample(_unseen(documents), len(documents) // 2):
            if room <= 0:
                break
            room -= sum(map(len, document))
            yield sentences_of(document)
