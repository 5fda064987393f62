"""Corpus sentences with some words mistyped and some masked, packed into rows of tokens."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kakiwake.lab.data.benchmark import Mistake
from kakiwake.lab.data.corpus import TaggedCorpus, genre_share, read_sentences, read_tagged
from kakiwake.lab.data.injection import Injector
from kakiwake.language.script import has_kanji
from kakiwake.language.words import Word, split_words
from kakiwake.model.store import Manifest
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.model.word_pieces import GAP, Pieces, tokens_over, with_masks, word_pieces

ROW = 64
OPTIONS = 8
_LONGEST = 96
# Far denser than in real text, since a clean word teaches little.
_CHARACTERS_A_MISTAKE, _CHARACTERS_A_MASK = 19, 22
_OPEN_ROWS = 16


class Choice(NamedTuple):
    """Which of some words belongs at these tokens."""

    tokens: list[int]
    # The written word comes first, unless the place is masked.
    options: list[Pieces]
    right: int
    masked: bool


@dataclass
class Lesson:
    ids: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    # 1 for a mistyped token, 0 for a sound one, and -1 for one that is not judged.
    wrong: list[int] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    def add(self, other: "Lesson") -> None:
        shift = len(self.ids)
        self.choices += (c._replace(tokens=[shift + at for at in c.tokens]) for c in other.choices)
        self.ids += other.ids
        self.positions += other.positions
        self.wrong += other.wrong


def choose_sentences(tagged: Path, characters: int) -> list[str]:
    """A mix of the genres, leaning to sentences whose words have homophones and are not common."""
    corpus, chance = read_tagged(tagged), np.random.default_rng(0)
    edges = np.flatnonzero(corpus.words == 0)
    sizes = np.array([len(surface) for surface, _ in corpus.types], np.int32)
    lengths = np.add.reduceat(sizes[corpus.words], edges[:-1])
    interest = np.add.reduceat(_interest(corpus)[corpus.words], edges[:-1]) / (lengths + 6) + 1e-3
    genre = np.searchsorted(list(corpus.ends.values()), edges[:-1] + 1, "right")
    shares = np.array([genre_share(name) for name in corpus.ends])
    rates = characters * shares / shares.sum() / np.bincount(genre, interest * lengths)
    kept = chance.random(len(lengths)) < interest * rates[genre]
    return list(compress(read_sentences(tagged), kept.tolist()))


def _interest(corpus: TaggedCorpus) -> np.typing.NDArray[np.float32]:
    uses: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for (surface, analysis), count in zip(corpus.types, np.bincount(corpus.words), strict=True):
        if analysis.reading and has_kanji(surface) and analysis.pos[1] != "固有名詞":
            uses[analysis.reading][surface] += count
    totals = {reading: sum(own.values()) for reading, own in uses.items()}
    interest = np.zeros(len(corpus.types), np.float32)
    for index, (surface, analysis) in enumerate(corpus.types):
        if own := uses[analysis.reading].get(surface):
            others = totals[analysis.reading] - own
            interest[index] = (min(1, others / own) * min(1, 600 / own) * min(1, own / 30)) ** 0.6
    return interest


class Teacher:
    def __init__(
        self, injector: Injector, tokenizer: Tokenizer, manifest: Manifest, seed: int
    ) -> None:
        self._injector, self._tokenizer, self._manifest = injector, tokenizer, manifest
        self._random = random.Random(seed)
        self._pieces = cache(partial(word_pieces, tokenizer))

    def rows(self, sentences: Iterable[str]) -> Iterator[Lesson]:
        """Each exactly ROW tokens long."""
        rows: list[Lesson] = []
        for lesson in filter(None, map(self.lesson, sentences)):
            rows.sort(key=lambda row: -len(row.ids))
            if row := next((row for row in rows if len(row.ids + lesson.ids) <= ROW), None):
                row.add(lesson)
            else:
                rows.append(lesson)
            if len(rows) > _OPEN_ROWS:
                room = ROW - len(rows[0].ids)
                rows[0].add(Lesson([self._manifest.end_id] * room, [0] * room, [-1] * room))
                yield rows.pop(0)

    def lesson(self, sentence: str) -> Lesson | None:
        sentence = self._shortened(sentence.replace(GAP, ""))
        words = split_words(sentence)
        text, done = "", 0
        # Where each word stands in the new text, its options, the right one and how it is shown.
        places: list[tuple[int, int, list[str], str, bool]] = []
        mistyped: list[tuple[int, int]] = []
        for start, end, shown, options in sorted(self._changes(sentence, words)):
            text += sentence[done:start]
            right = sentence[start:end]
            places.append((len(text), len(text) + len(shown), options, right, shown == GAP))
            if shown not in (GAP, right):
                own = [at for at, c in enumerate(shown) if c not in right] or [0, len(shown) - 1]
                mistyped.append((len(text) + own[0], len(text) + own[-1] + 1))
            text, done = text + shown, end
        manifest = self._manifest
        ids, spans = with_masks(self._tokenizer, text + sentence[done:], manifest.mask_id)
        if len(ids) + 2 > ROW:
            return None
        wrong = [-1, *(-(id_ == manifest.mask_id) for id_ in ids), -1]
        for span in mistyped:
            for at in tokens_over(spans, *span):
                wrong[at + 1] = 1
        choices = [
            Choice(
                [at + 1 for at in (tokens[-1:] if masked else tokens)],
                [self._pieces(option) for option in options],
                options.index(right),
                masked,
            )
            for start, end, options, right, masked in places
            if (tokens := tokens_over(spans, start, end))
        ]
        return Lesson(
            [manifest.start_id, *ids, manifest.end_id], [*range(len(wrong))], wrong, choices
        )

    def _changes(
        self, sentence: str, words: Sequence[Word]
    ) -> Iterator[tuple[int, int, str, list[str]]]:
        """A span, what is shown in its place, and the words to choose from."""
        injector, taken = self._injector, set[int]()

        def take(start: int, end: int, margin: int) -> bool:
            if is_free := taken.isdisjoint(range(start - margin, end + margin)):
                taken.update(range(start, end))
            return is_free

        for _ in range(self._how_many(sentence, _CHARACTERS_A_MISTAKE)):
            made = injector.mistake(sentence, words)
            if made and take(made.start, end := made.start + len(made.right), 3):
                yield made.start, end, made.wrong, self._options_for(made, words)
        for _ in range(self._how_many(sentence, _CHARACTERS_A_MASK)):
            if (word := injector.prone_word(words)) and take(word.start, word.end, 3):
                yield word.start, word.end, GAP, self._options(word)
        for word in words:
            if injector.slips(word.surface, word.analysis) and take(word.start, word.end, 0):
                yield word.start, word.end, word.surface, self._options(word)

    def _options(self, word: Word) -> list[str]:
        return [
            word.surface,
            *islice(self._injector.slips(word.surface, word.analysis), OPTIONS - 1),
        ]

    def _options_for(self, made: Mistake, words: Sequence[Word]) -> list[str]:
        word = next(word for word in words if word.start == made.start)
        others = self._options(word) if word.surface == made.right else []
        return list(dict.fromkeys([made.wrong, made.right, *others]))[:OPTIONS]

    def _how_many(self, sentence: str, every: int) -> int:
        # At most one in a short sentence, which has little context to spare.
        trials = len(sentence) // 18 + 1
        chance = min(0.7, len(sentence) / every / trials)
        return sum(self._random.random() < chance for _ in range(trials))

    def _shortened(self, sentence: str) -> str:
        if len(sentence) <= _LONGEST:
            return sentence
        starts = [0, *(at + 1 for at, c in enumerate(sentence[: -_LONGEST // 2]) if c in "、，")]
        part = sentence[self._random.choice(starts) :]
        pause = max(part.rfind(comma, _LONGEST // 2, _LONGEST) for comma in "、，")
        return part if len(part) <= _LONGEST else part[: pause + 1 or _LONGEST]
