"""Finds the spans of a sentence that sound like other words."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones.counts import as_digits
from kakiwake.check.homophones.encoding import Hashes, Words, encode_words
from kakiwake.check.homophones.lexicon import Form, Lexicon
from kakiwake.check.homophones.spellings import Spellings
from kakiwake.check.homophones.tables import GUIDE_PAIRS, LEXICON
from kakiwake.language.script import has_kanji, kanji_of
from kakiwake.language.words import Analysis, Word

Span = tuple[tuple[str, Analysis], ...]

_MOST_RIVALS = 24
_LEAST_PLAUSIBLE = 0.5
_CLASSES = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "接頭辞", "接尾辞", "記号")
_SUBCLASSES = ("固有名詞", "人名", "地名", "数詞", "サ変可能", "助数詞可能", "非自立可能")
_QUOTES = {"「」", "『』", "“”", '""', "〝〟", "〈〉", "‘’", "【】"}
_TITLE = re.compile("さん|さま|様|くん|君|ちゃん|氏|先生|先輩|殿")
# A word with its reading after it was chosen with care.
_GLOSS = re.compile("[（(][ぁ-ゖー・ ]+[）)、]")
_DOUBLES = re.compile("[つち][かきくけこさしすせそたちつてとはひふへほ]|く[かきくけこ]")
_PLOSIVE = str.maketrans("はひふへほ", "ぱぴぷぺぽ")


@dataclass(frozen=True, slots=True)
class Rivals:
    """What else a span could be. `words` and `digits` hold the written span first."""

    surfaces: tuple[str, ...]
    words: Words
    digits: Hashes
    # What is known of each pair without a context, a row a rival.
    traits: NDArray[np.float16]


@dataclass(frozen=True, slots=True)
class Site:
    """Words `first` to `last` of a sentence, both included."""

    first: int
    last: int
    start: int
    end: int
    rivals: Rivals


class Candidates:
    def __init__(self, tables: Path) -> None:
        self.lexicon = Lexicon(tables / LEXICON)
        self.spellings = Spellings(tables / GUIDE_PAIRS)
        self._rivals = lru_cache(maxsize=8_000)(self._find_rivals)
        self.forms = lru_cache(maxsize=2_000)(self.lexicon.forms)

    def sites(self, sentence: str, words: Sequence[Word]) -> list[Site]:
        sites = []
        for first, last in _spans(words):
            start, end = words[first].start, words[last].end
            span = tuple((word.surface, word.analysis) for word in words[first : last + 1])
            rivals = self._rivals(span)
            if rivals and not _is_deliberate(sentence, start, end, words[last].analysis):
                sites.append(Site(first, last, start, end, rivals))
        return sites

    def _find_rivals(self, span: Span) -> Rivals | None:
        written = "".join(surface for surface, _ in span)
        head = span[0][1]
        best: dict[str, tuple[float, float, Form]] = {}
        for form, share in self._homophones(span):
            same_lemma = len(span) == 1 and form.analysis.lemma == head.lemma
            if not self.spellings.is_variant(written, form.surface, same_lemma=same_lemma):
                plausibility = (
                    form.zipf
                    + math.log10(max(form.share, 0.005) * share)
                    + 2 * self.spellings.are_contrasted(written, form.surface)
                    + 2 * shares_kanji(written, form.surface)
                    + self.spellings.slip_tier(written, form.surface)
                )
                if plausibility > best.get(form.surface, (_LEAST_PLAUSIBLE,))[0]:
                    best[form.surface] = plausibility, share, form
        ranked = sorted(best.values(), key=lambda entry: -entry[0])[:_MOST_RIVALS]
        if not ranked:
            return None
        surfaces = tuple(form.surface for _, _, form in ranked)
        own = self._span_traits(span, written, len(ranked))
        traits = [own + self._pair_traits(span, written, share, form) for _, share, form in ranked]
        return Rivals(
            surfaces,
            encode_words([span[0], *((form.surface, form.analysis) for _, _, form in ranked)]),
            np.array([as_digits(text) for text in (written, *surfaces)], dtype=np.uint64),
            np.array(traits, dtype=np.float16),
        )

    def _homophones(self, span: Span) -> Iterator[tuple[Form, float]]:
        """Each form that the span can be read as, with the chance of that reading."""
        readings = self._readings(*span[0])
        if len(span) == 2:
            readings = {
                joined: share * next_share
                for reading, share in readings.items()
                for next_reading, next_share in self._readings(*span[1]).items()
                for joined in _joins(reading, next_reading)
            }
        for reading, share in readings.items():
            yield from ((form, share) for form in self.forms(reading))
            # An adverb may be a verb and a particle: 初めて for 始めて.
            if len(span) == 1 and span[0][1].pos[0] == "副詞" and span[0][0][-1] in "てに":
                for form in self.forms(reading[:-1]):
                    yield (
                        Form(form.surface + reading[-1], form.analysis, form.zipf, form.share),
                        share,
                    )

    def _readings(self, surface: str, analysis: Analysis) -> dict[str, float]:
        # The tagger reads a wrong word as best it can, which may not be how it was typed.
        readings = {key: max(share, 0.03) for key, share in self.lexicon.readings(surface).items()}
        if analysis.reading:
            readings[analysis.reading] = 1.0
        return readings

    def _span_traits(self, span: Span, written: str, rivals: int) -> list[float]:
        zipfs = [self.lexicon.zipf(analysis.base) for _, analysis in span]
        return [
            len(span) - 1,
            has_kanji(span[-1][0]),
            min(zipfs),
            max(zipfs),
            math.log(rivals),
            *_word_traits(written, span[0][1]),
            span[-1][1].pos[0] == "接尾辞",
            span[-1][1].pos[1] == "固有名詞",
        ]

    def _pair_traits(self, span: Span, written: str, share: float, form: Form) -> list[float]:
        ours, theirs = span[-1][1], form.analysis
        return [
            math.log10(share),
            math.log10(max(form.share, 0.005)),
            form.zipf,
            self.spellings.are_contrasted(written, form.surface),
            self.spellings.slip_tier(written, form.surface),
            self.spellings.slip_tier(form.surface, written),
            shares_kanji(written, form.surface),
            ours.lemma == theirs.lemma,
            ours.pos[0] == theirs.pos[0],
            ours.inflection == theirs.inflection,
            len(written) == len(form.surface),
            min(len(theirs.reading), 5),
            *_word_traits(form.surface, theirs),
        ]


def _spans(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Each kanji word, alone and with the next: the tagger cuts a non-word (後術) in two."""
    for index, word in enumerate(words):
        if has_kanji(word.surface):
            yield index, index
            if index + 1 < len(words) and words[index + 1].start == word.end:
                kind = words[index + 1].analysis.pos
                if kind[0] not in ("助詞", "補助記号") or kind[1] == "接続助詞":
                    yield index, index + 1


def _joins(first: str, second: str) -> Iterator[str]:
    yield first + second
    if _DOUBLES.fullmatch(first[-1] + second[0]):
        yield first[:-1] + "っ" + second[0].translate(_PLOSIVE) + second[1:]
    elif first[-1] == "ん":
        yield first + second[0].translate(_PLOSIVE) + second[1:]


def _is_deliberate(sentence: str, start: int, end: int, analysis: Analysis) -> bool:
    """A word quoted as a word, a word with its reading given, or somebody's name."""
    return bool(
        sentence[start - 1 : start] + sentence[end : end + 1] in _QUOTES
        or _GLOSS.match(sentence, end)
        or (analysis.pos[1] == "固有名詞" and _TITLE.match(sentence, end))
    )


def shares_kanji(written: str, other: str) -> bool:
    return not set(kanji_of(written)).isdisjoint(other)


def _word_traits(surface: str, analysis: Analysis) -> list[float]:
    kanji = len(kanji_of(surface))
    return [
        kanji == 1,
        kanji > 2,
        kanji < len(surface),
        *(analysis.pos[0] == name for name in _CLASSES),
        *(name in analysis.pos for name in _SUBCLASSES),
    ]
