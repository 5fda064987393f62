"""Makes mistakes in clean sentences, since the real ones are too few to fit on."""

import math
import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from kakiwake.check.homophones.lexicon import Form, Lexicon
from kakiwake.check.homophones.spellings import Spellings
from kakiwake.lab.data.benchmark import Mistake
from kakiwake.language.script import KANJI_CLASS, has_kanji, kanji_of, shares_kanji
from kakiwake.language.words import Analysis, Word, split_words

NON_WORD_SHARE, RECUT_SHARE = 0.08, 0.08
_TWO_KANJI = re.compile(f"[{KANJI_CLASS}]{{2}}")
_FUNCTION_WORDS = ("助詞", "助動詞", "接頭辞")
_SPANS_TRIED = 16
_KANJI_TRIED = 14


class Injector:
    """Mistypes as writers do: towards common words, look-alikes and well-known slips."""

    def __init__(self, lexicon: Lexicon, spellings: Spellings, seed: int) -> None:
        self._lexicon, self._spellings = lexicon, spellings
        self._random = random.Random(seed)
        self.slips = cache(self._slips)
        self.proneness = cache(self._proneness)
        self.non_words = cache(self._non_words)

    def sample(self, sentences: Sequence[str], count: int) -> list[Mistake]:
        """Up to `count` different mistakes, each in a sentence that has no other."""
        tagged = [(sentence, split_words(sentence)) for sentence in sentences]
        weights = [sum(self.proneness(w.surface, w.analysis) for w in words) for _, words in tagged]
        made = (self.mistake(*one) for one in self._random.choices(tagged, weights, k=count))
        return list(dict.fromkeys(filter(None, made)))

    def mistake(self, sentence: str, words: Sequence[Word]) -> Mistake | None:
        kind = self._random.random()
        if kind < RECUT_SHARE:
            return self._recut(sentence, words)
        if kind < RECUT_SHARE + NON_WORD_SHARE and (made := self._non_word(sentence, words)):
            return made
        weights = [self.proneness(word.surface, word.analysis) for word in words]
        return self._mistype(sentence, words, weights, self.slips)

    def within_guide(self, sentence: str, start: int) -> list[Mistake]:
        """The word at `start`, swapped for each neighbour that the guide contrasts it with."""
        return [
            mistyped(sentence, word.start, word.end, wrong)
            for word in split_words(sentence)
            if word.start == start
            for wrong in self.slips(word.surface, word.analysis)
            if self._spellings.are_contrasted(wrong, word.surface)
        ]

    def _proneness(self, surface: str, analysis: Analysis) -> float:
        """A word that people write every day is seldom the one they get wrong."""
        rarity = 10 ** (-0.42 * max(self._lexicon.zipf(analysis.base), 3.7))
        readiness = sum(self.slips(surface, analysis).values()) ** 0.55
        return float(rarity * readiness * (0.45 if len(surface) == 1 else 1))

    def _slips(self, right: str, analysis: Analysis) -> dict[str, float]:
        """What a word may be mistyped as, and how readily, the readiest first."""
        if not _is_common_word(right, analysis):
            return {}
        spellings, slips = self._spellings, {}
        for form in self._lexicon.forms(analysis.reading):
            wrong, same_lemma = form.surface, form.analysis.lemma == analysis.lemma
            if form.zipf > 1 and not spellings.is_variant(wrong, right, same_lemma=same_lemma):
                as_read = form.zipf + math.log10(max(form.share, 0.005))
                slips[wrong] = 10 ** (
                    0.3 * (as_read + form.own_zipf)
                    + 0.5 * spellings.are_contrasted(wrong, right)
                    + 0.6 * shares_kanji(wrong, right)
                    + 0.35 * spellings.slip_tier(wrong, right)
                    - 0.3 * (len(kanji_of(wrong)) != len(kanji_of(right)))
                )
        return dict(sorted(slips.items(), key=lambda slip: -slip[1]))

    def _mistype(
        self,
        sentence: str,
        words: Sequence[Word],
        weights: Sequence[float],
        wrongs_for: Callable[[str, Analysis], dict[str, float]],
    ) -> Mistake | None:
        if not any(weights):
            return None
        (word,) = self._random.choices(words, weights)
        wrongs = wrongs_for(word.surface, word.analysis)
        (wrong,) = self._random.choices(list(wrongs), list(wrongs.values()))
        return mistyped(sentence, word.start, word.end, wrong)

    def _non_word(self, sentence: str, words: Sequence[Word]) -> Mistake | None:
        weights = [sum(self.non_words(word.surface, word.analysis).values()) for word in words]
        return self._mistype(sentence, words, weights, self.non_words)

    def _non_words(self, right: str, analysis: Analysis) -> dict[str, float]:
        """One of two kanji swapped for another of the same sound, and how readily: 専問."""
        if not (_TWO_KANJI.fullmatch(right) and _is_common_word(right, analysis)):
            return {}
        lexicon, is_variant, wrongs = self._lexicon, self._spellings.is_variant, {}
        rarity = 10 ** (-0.5 * max(lexicon.zipf(right), 3.7))
        for at, fits in enumerate((analysis.reading.startswith, analysis.reading.endswith)):
            sound = max(filter(fits, lexicon.readings(right[at])), key=len, default="")
            lone = (f for f in lexicon.forms(sound) if f.surface == kanji_of(f.surface[0]))
            others = sorted(((10 ** (0.5 * f.own_zipf), f.surface) for f in lone), reverse=True)
            total = sum(weight for weight, _ in others)
            for weight, kanji in reversed(others[:_KANJI_TRIED]):
                wrong = right[:at] + kanji + right[at + 1 :]
                if not (lexicon.readings(wrong) or is_variant(wrong, right, same_lemma=False)):
                    wrongs[wrong] = rarity * weight / total
        return wrongs

    def _recut(self, sentence: str, words: Sequence[Word]) -> Mistake | None:
        """A run converted with its boundary elsewhere: は快適 for 破壊的, 解体 for 買いたい."""
        options: list[tuple[float, Sequence[Word], str]] = []
        for first in self._random.sample(range(len(words)), min(len(words), _SPANS_TRIED)):
            for size in (1, 2, 3):
                span = words[first : first + size]
                if len(span) == size:
                    options += ((weight, span, wrong) for weight, wrong in self.recuts(span))
        if not options:
            return None
        ((_, span, wrong),) = self._random.choices(options, [weight for weight, *_ in options])
        made = mistyped(sentence, span[0].start, span[-1].end, wrong)
        lemmas = [[word.analysis.lemma for word in one] for one in (words, split_words(made.text))]
        return made if lemmas[0] != lemmas[1] else None

    def recuts(self, span: Sequence[Word]) -> Iterator[tuple[float, str]]:
        """How readily the words are converted with another boundary, and into what."""
        if not all(map(_is_typed_as_read, span)):
            return
        commonest, right = self._lexicon.commonest, "".join(word.surface for word in span)
        reading = "".join(word.analysis.reading for word in span)
        own_cuts = {len(span[0].analysis.reading), len(reading) - len(span[-1].analysis.reading)}
        wordings: list[tuple[Form, ...]] = [
            (first, second)
            for cut in range(1, len(reading))
            if cut not in own_cuts
            for first in commonest(reading[:cut])[:3]
            for second in commonest(reading[cut:])[:3]
        ]
        if len(span) > 1 or span[0].analysis.pos[0] in _FUNCTION_WORDS:
            own = span[0].analysis.lemma
            wordings += ((form,) for form in commonest(reading) if form.analysis.lemma != own)
        for forms in wordings:
            wrong = "".join(form.surface for form in forms)
            if not set(kanji_of(wrong)) <= set(right) and not (
                has_kanji(right) and set(kanji_of(right)) <= set(wrong)
            ):
                # An input method goes wrong where the wrong wording is a likely one.
                lag = sum(map(_oddness, forms)) - 0.6 * len(reading)
                yield 10 ** (-0.5 * max(lag, 2)) * (1 if has_kanji(right) else 0.25), wrong


def _oddness(form: Form) -> float:
    is_whole = form.analysis.pos[0] == "助詞" or (has_kanji(form.surface) and len(form.surface) > 1)
    return 9 - form.own_zipf + (0 if is_whole else 2.5)


def _is_common_word(surface: str, analysis: Analysis) -> bool:
    is_known = bool(analysis.reading) and analysis.pos[1] not in ("固有名詞", "数詞")
    return is_known and has_kanji(surface)


def _is_typed_as_read(word: Word) -> bool:
    return word.surface == word.analysis.reading or _is_common_word(word.surface, word.analysis)


def mistyped(sentence: str, start: int, end: int, wrong: str) -> Mistake:
    text = sentence[:start] + wrong + sentence[end:]
    return Mistake(text, start, start + len(wrong), sentence[start:end])
