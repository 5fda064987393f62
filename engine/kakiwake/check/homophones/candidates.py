"""Finds the spans of a sentence that sound like other words."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np

from kakiwake.check.homophones.converter import Converter, Wording
from kakiwake.check.homophones.counts import as_digits
from kakiwake.check.homophones.encoding import Hashes, Words, encode_words
from kakiwake.check.homophones.features import Features
from kakiwake.check.homophones.lexicon import Form, Lexicon
from kakiwake.check.homophones.spellings import Spellings
from kakiwake.check.homophones.traits import Span, pair_traits, span_traits
from kakiwake.language.script import has_kanji, kanji_of, shares_kanji
from kakiwake.language.words import Analysis, Word

_MOST_RIVALS, _MOST_RECUT = 28, 6
_LEAST_PLAUSIBLE = 0.5
_LONGEST_SPAN, _LONGEST_READING, _MOST_READINGS = 3, 9, 4
# Of a reading that is converted again: at most one of its words is read in an unusual way.
_LEAST_SHARE = 0.02
# In log10 uses per billion words.
_RARE, _LONGEST_RARE_WORD = 3.7, 4
_QUOTES = {"「」", "『』", "“”", '""', "〝〟", "〈〉", "‘’", "【】"}
_TITLE = re.compile("さん|さま|様|くん|君|ちゃん|氏|先生|先輩|殿")
# A word with its reading after it was chosen with care.
_GLOSS = re.compile("[（(][ぁ-ゖー・ ]+[）)、]")
_DOUBLES = re.compile("[つち][かきくけこさしすせそたちつてとはひふへほ]|く[かきくけこ]")
_PLOSIVE = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_SAME_SOUND = str.maketrans("ずづじぢ", "づずぢじ")
_VOICED = str.maketrans(
    "かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ"
)


@dataclass(frozen=True, slots=True)
class Rivals:
    """What else a span could be. `ends` and `digits` hold the written span first."""

    surfaces: tuple[str, ...]
    lemmas: tuple[str, ...]
    # [spelling, 4]: its first and last word, then its first and last word with kanji.
    ends: Words
    digits: Hashes
    # A row a rival.
    traits: Features


@dataclass(frozen=True, slots=True)
class Site:
    """Words `first` to `last` of a sentence, both included."""

    first: int
    last: int
    start: int
    end: int
    rivals: Rivals


class Candidates:
    def __init__(self, lexicon: Lexicon, spellings: Spellings, converter: Converter) -> None:
        self._lexicon, self._spellings = lexicon, spellings
        self._wordings = lru_cache(maxsize=1_000)(converter.wordings)
        self._homophones = lru_cache(maxsize=6_000)(self._find_homophones)
        self._recuts = lru_cache(maxsize=1_000)(self._find_recuts)

    def sites(
        self, sentence: str, words: Sequence[Word], odd: Collection[int], very_odd: Collection[int]
    ) -> list[Site]:
        """The sites that hold an odd word. Around a very odd one, boundaries may move too."""
        spans = [(span, self._homophones) for span in _word_spans(words) if _holds(span, odd)]
        spans += [(span, self._recuts) for span in _runs(words, very_odd)]
        sites = []
        for (first, last), find in spans:
            start, end = words[first].start, words[last].end
            rivals = find(tuple((word.surface, word.analysis) for word in words[first : last + 1]))
            if rivals and not is_deliberate(sentence, start, end, words[last].analysis):
                sites.append(Site(first, last, start, end, rivals))
        return sites

    def _find_homophones(self, span: Span) -> Rivals | None:
        """Single words, for one word or for a non-word that the tagger has cut in two (後術)."""
        written, spellings = "".join(surface for surface, _ in span), self._spellings
        best: dict[str, tuple[float, float, Form]] = {}
        for form, share in self._forms(span):
            same_lemma = len(span) == 1 and form.analysis.lemma == span[0][1].lemma
            if not spellings.is_variant(written, form.surface, same_lemma=same_lemma):
                plausibility = (
                    form.zipf
                    + math.log10(max(form.share, 0.005) * share)
                    + 2 * spellings.are_contrasted(written, form.surface)
                    + 2 * shares_kanji(written, form.surface)
                    + spellings.slip_tier(written, form.surface)
                )
                if plausibility > best.get(form.surface, (_LEAST_PLAUSIBLE,))[0]:
                    best[form.surface] = plausibility, share, form
        ranked = sorted(best.values(), key=lambda entry: -entry[0])[:_MOST_RIVALS]
        rivals = [(Wording((form,), form.own_zipf - 9), share) for _, share, form in ranked]
        return self._describe(span, rivals, recut=False)

    def _find_recuts(self, span: Span) -> Rivals | None:
        """Wordings whose boundaries lie elsewhere: 破壊的 for は快適, いた for 板."""
        found = self._homophones(span) if _is_word_span(span) else None
        best: dict[str, tuple[Wording, float]] = {}
        readings = sorted(self._span_readings(span).items(), key=lambda reading: -reading[1])
        for reading, share in readings[:_MOST_READINGS]:
            is_tried = len(reading) <= _LONGEST_READING and share >= _LEAST_SHARE
            for wording in self._wordings(reading) if is_tried else ():
                if not (found and wording.surface in found.surfaces):
                    best.setdefault(wording.surface, (wording, share))
        rivals = [rival for rival in best.values() if self._is_recut(span, rival[0])]
        rivals.sort(key=lambda rival: -rival[0].score - math.log10(rival[1]))
        return self._describe(span, rivals[:_MOST_RECUT], recut=True)

    def _is_recut(self, span: Span, wording: Wording) -> bool:
        forms, written = wording.forms, "".join(surface for surface, _ in span)
        ours, theirs = set(kanji_of(written)), set(kanji_of(wording.surface))
        # Where an end stays the same word, a shorter span offers what is left.
        if ours <= theirs or any(_is_same_word(*span[at], forms[at]) for at in (0, -1)):
            return False
        if theirs < ours:
            # Kana are a mere variant, unless they make another kind of word: ます for 増す.
            return [word.pos[0] for _, word in span] != [form.analysis.pos[0] for form in forms]
        return not self._spellings.is_variant(written, wording.surface, same_lemma=False)

    def _describe(
        self, span: Span, rivals: Sequence[tuple[Wording, float]], *, recut: bool
    ) -> Rivals | None:
        if not rivals:
            return None
        own = span_traits(self._lexicon, span, len(rivals), recut=recut)
        traits = Features.from_rows([own | pair_traits(self._spellings, span, *r) for r in rivals])
        spans = [span, *(tuple((f.surface, f.analysis) for f in one.forms) for one, _ in rivals)]
        texts = ["".join(surface for surface, _ in one) for one in spans]
        return Rivals(
            tuple(texts[1:]),
            tuple("".join(analysis.lemma for _, analysis in one) for one in spans[1:]),
            encode_words(word for one in spans for word in _ends(one)).reshape(-1, 4),
            np.array([as_digits(text) for text in texts], dtype=np.uint64),
            Features(_shared_names(traits.names), traits.values.astype(np.float16)),
        )

    def _forms(self, span: Span) -> Iterator[tuple[Form, float]]:
        """Each form that the span can be read as, with the chance of that reading."""
        for reading, share in self._span_readings(span).items():
            yield from ((form, share) for form in self._lexicon.forms(reading))
            # An adverb may be a verb and a particle: 初めて for 始めて.
            if len(span) == 1 and span[0][1].pos[0] == "副詞" and span[0][0][-1] in "てに":
                for form in self._lexicon.forms(reading[:-1]):
                    yield replace(form, surface=form.surface + reading[-1]), share

    def _span_readings(self, span: Span) -> dict[str, float]:
        readings = self._readings(*span[0])
        for surface, analysis in span[1:]:
            joined: dict[str, float] = {}
            for first, share in readings.items():
                for second, next_share in self._readings(surface, analysis).items():
                    for reading, chance in _joins(first, second, voices=has_kanji(surface)):
                        joined[reading] = max(joined.get(reading, 0), share * next_share * chance)
            readings = joined
        # Writers mix these up, and the input method then finds other kanji: 元図く.
        return {
            one.translate(_SAME_SOUND): share / 10 for one, share in readings.items()
        } | readings

    def _readings(self, surface: str, analysis: Analysis) -> dict[str, float]:
        # The tagger reads a wrong word as best it can, which may not be how it was typed.
        readings = {key: max(share, 0.03) for key, share in self._lexicon.readings(surface).items()}
        if analysis.reading:
            readings[analysis.reading] = 1.0
            if len(surface) <= _LONGEST_RARE_WORD and self._lexicon.zipf(analysis.base) < _RARE:
                return dict(self._readings_in_halves(surface)) | readings
        elif 1 < len(surface) <= _LONGEST_SPAN and surface == kanji_of(surface):
            return self._span_readings(tuple((kanji, analysis) for kanji in surface))
        return readings

    def _readings_in_halves(self, surface: str) -> Iterator[tuple[str, float]]:
        """A slip and its neighbour may spell a rare word that sounds otherwise: 1行文, 出初める."""
        for cut in range(1, len(surface)):
            first, second = (
                self._lexicon.readings(half) if has_kanji(half) else {half: 1.0}
                for half in (surface[:cut], surface[cut:])
            )
            for (one, share), (other, next_share) in product(first.items(), second.items()):
                if share * next_share >= _LEAST_SHARE:
                    yield one + other, (share * next_share) ** 0.5 / 2


@lru_cache
def _shared_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return names


def _is_same_word(surface: str, analysis: Analysis, form: Form) -> bool:
    """だ is not the same as だろう, which has taken in the word after it."""
    theirs = form.analysis
    is_respelt = (analysis.lemma, analysis.reading) == (theirs.lemma, theirs.reading)
    return surface == form.surface or is_respelt


def _ends(span: Span) -> Span:
    cores = [word for word in span if has_kanji(word[0])] or span
    return span[0], span[-1], cores[0], cores[-1]


def _holds(span: tuple[int, int], words: Collection[int]) -> bool:
    return any(index in words for index in range(span[0], span[1] + 1))


def _word_spans(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Each kanji word, alone and with the next."""
    for index, word in enumerate(words):
        if has_kanji(word.surface):
            yield index, index
            for after in words[index + 1 : index + 2]:
                if after.start == word.end and _may_continue(after.analysis):
                    yield index, index + 1


def _is_word_span(span: Span) -> bool:
    return has_kanji(span[0][0]) and len(span) <= 2 and all(_may_continue(a) for _, a in span[1:])


def _may_continue(analysis: Analysis) -> bool:
    return analysis.pos[0] not in ("助詞", "補助記号") or analysis.pos[1] == "接続助詞"


def _runs(words: Sequence[Word], around: Collection[int]) -> list[tuple[int, int]]:
    """Unbroken runs of hiragana and kanji words that hold one of the given kanji words."""
    runs = {
        (first, last)
        for index in around
        if has_kanji(words[index].surface)
        for first in range(max(0, index - _LONGEST_SPAN + 1), index + 1)
        for last in range(index, min(len(words), first + _LONGEST_SPAN))
    }
    return [
        (first, last)
        for first, last in sorted(runs)
        for run in [words[first : last + 1]]
        if all(has_kanji(word.surface) or word.surface == word.analysis.reading for word in run)
        and sum(len(word.surface) for word in run) == run[-1].end - run[0].start
    ]


def _joins(first: str, second: str, *, voices: bool) -> Iterator[tuple[str, float]]:
    """How two readings may sound together, and how much less likely each way is."""
    yield first + second, 1
    if _DOUBLES.fullmatch(first[-1] + second[0]):
        yield first[:-1] + "っ" + second[0].translate(_PLOSIVE) + second[1:], 0.9
    elif first[-1] == "ん":
        yield first + second[0].translate(_PLOSIVE) + second[1:], 0.9
    if voices:
        yield first + second[0].translate(_VOICED) + second[1:], 0.1


def is_deliberate(sentence: str, start: int, end: int, analysis: Analysis) -> bool:
    """A word quoted as a word, a word with its reading given, or somebody's name."""
    return bool(
        sentence[start - 1 : start] + sentence[end : end + 1] in _QUOTES
        or _GLOSS.match(sentence, end)
        or (analysis.pos[1] == "固有名詞" and _TITLE.match(sentence, end))
    )
