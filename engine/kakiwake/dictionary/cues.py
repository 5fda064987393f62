"""What the words around a word say of its sense, by the senses' examples and typical phrases."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kakiwake.dictionary.entry import AmbiguousWord
from kakiwake.dictionary.guide import Example
from kakiwake.dictionary.headwords import is_content, is_weighty, part_of_speech_at, unidic_lemma
from kakiwake.dictionary.senses import Sense
from kakiwake.language.script import kanji_of
from kakiwake.language.words import Word, split_words

# Characters on each side of the word.
_REACH = 40

# A kind, named as a field of `Cues`, and a text.
Cue = tuple[str, str]


class Cues(NamedTuple):
    """For one sense. The first five are the shares of the sentence's cues that point to it."""

    # The nearest content word on each side, alone and with the particles between.
    partner: float
    # Any content word, and any kanji, of its examples, phrases and definition.
    word: float
    kanji: float
    # The words next to it and their kinds: て before みる, a number before 目.
    grammar: float
    spelling: float
    # Entries give the commonest sense first.
    order: float
    idiom_found: float
    idiom_scattered: float
    other_reading: float
    other_part_of_speech: float


def cues_of(word: AmbiguousWord) -> list[Cues]:
    sentence, start, end = word.context
    first = max(0, start - _REACH)
    seen = _cues(Example(sentence[first : end + _REACH], start - first, end - first))
    profiles = list(map(_profile, word.senses))
    shares: list[dict[str, float]] = [defaultdict(float) for _ in profiles]
    for cue in sorted(seen):
        total = sum(profile.get(cue, 0) for profile in profiles)
        for share, profile in zip(shares, profiles, strict=True):
            share[cue[0]] += profile.get(cue, 0) / (total + 0.1)
    kind = part_of_speech_at(*word.context)
    places: Counter[tuple[str, str]] = Counter()
    cues = []
    for sense, share in zip(word.senses, shares, strict=True):
        places[sense.word, sense.reading] += 1
        found = sense.idiom in word.idioms
        cues.append(
            Cues(
                partner=math.log1p(share["partner"]),
                word=math.log1p(share["word"]),
                kanji=math.log1p(share["kanji"]),
                grammar=math.log1p(share["grammar"]),
                spelling=math.log1p(share["spelling"]),
                order=0 if sense.idiom else -math.log(places[sense.word, sense.reading]),
                idiom_found=found,
                idiom_scattered=bool(sense.idiom) and not found,
                other_reading=not sense.is_read(word.reading),
                other_part_of_speech=sense.part_of_speech not in ("", kind),
            )
        )
    return cues


@lru_cache(maxsize=1024)
def _profile(sense: Sense) -> dict[Cue, float]:
    """How often each cue goes with the sense."""
    uses = [use for use in (*sense.examples, *sense.phrases) if use.word]
    counts = Counter(cue for use in uses for cue in _cues(use))
    counts.update(set(_topics(split_words(sense.definition))))
    return {cue: count / (len(uses) + 1) for cue, count in counts.items()}


def _cues(use: Example) -> set[Cue]:
    words = split_words(use.text)
    before = [word for word in words if word.end <= use.start][::-1]
    after = [word for word in words if word.start >= use.end]
    return {
        ("spelling", kanji_of(use.word)),
        *_topics(before + after),
        *_beside("<", before),
        *_beside(">", after),
    }


def _topics(words: Sequence[Word]) -> Iterator[Cue]:
    for word in words:
        if is_weighty(word):
            yield "word", _name(word)
            yield from (("kanji", kanji) for kanji in kanji_of(word.surface))


def _beside(side: str, words: Sequence[Word]) -> Iterator[Cue]:
    """`words` lead away from the word, on one side of it."""
    if words and words[0].analysis.pos[0] != "補助記号":
        yield "grammar", side + _name(words[0])
        yield "grammar", side + "".join(words[0].analysis.pos[:2])
        yield "grammar", side + " ".join(map(_name, words[:2]))
    between = ""
    for word in words:
        if word.analysis.pos[0] == "補助記号":
            return
        if is_content(word):
            yield "partner", _name(word)
            yield "partner", f"{side}{between} {_name(word)}"
            # The object may stand behind an adverb: 電話をすぐかける.
            if word.analysis.pos[0] not in ("副詞", "接頭辞"):
                return
        else:
            between += word.surface


def _name(word: Word) -> str:
    return unidic_lemma(word) or word.surface
