"""Makes mistakes in clean sentences, since the real ones are too few to fit on."""

import math
import random
import re
from collections.abc import Sequence

from kakiwake.check.homophones.candidates import Candidates, shares_kanji
from kakiwake.lab.data.benchmark import Mistake
from kakiwake.language.script import KANJI_CLASS, has_kanji, kanji_of
from kakiwake.language.words import Analysis, Word, split_words

_NON_WORD_SHARE = 0.1
_TWO_KANJI = re.compile(f"[{KANJI_CLASS}]{{2}}")


class Injector:
    """Mistypes as writers do: towards common words, look-alikes and well-known slips."""

    def __init__(self, candidates: Candidates, seed: int) -> None:
        self._candidates = candidates
        self._random = random.Random(seed)

    def sample(self, sentences: Sequence[str], count: int) -> list[Mistake]:
        """Up to `count` different mistakes."""
        places = [
            (sentence, word)
            for sentence in sentences
            for word in split_words(sentence)
            if _is_common_word(word)
        ]
        kinds = {(word.surface, word.analysis) for _, word in places}
        slips = {kind: self._slips(*kind) for kind in kinds}
        proneness = {kind: sum(own.values()) ** 0.6 for kind, own in slips.items()}
        non_words = round(count * _NON_WORD_SHARE)

        made: list[tuple[str, Word, str | None]] = []
        weights = [proneness[word.surface, word.analysis] for _, word in places]
        for sentence, word in self._random.choices(places, weights, k=count - non_words):
            own = slips[word.surface, word.analysis]
            made.append((sentence, word, self._random.choices(list(own), list(own.values()))[0]))
        pairs = [place for place in places if _TWO_KANJI.fullmatch(place[1].surface)]
        weights = [self._rarity(word.analysis) for _, word in pairs]
        for sentence, word in self._random.choices(pairs, weights, k=non_words):
            made.append((sentence, word, self._non_word(word)))
        mistakes = (_mistype(text, w.start, w.end, wrong) for text, w, wrong in made if wrong)
        return list(dict.fromkeys(mistakes))

    def within_guide(self, sentence: str, start: int) -> list[Mistake]:
        """The word at `start`, swapped for each neighbour that the guide contrasts it with."""
        return [
            _mistype(sentence, site.start, site.end, wrong)
            for site in self._candidates.sites(sentence, split_words(sentence))
            if site.start == start and site.first == site.last
            for wrong in site.rivals.surfaces
            if self._candidates.spellings.are_contrasted(wrong, sentence[site.start : site.end])
        ]

    def _rarity(self, analysis: Analysis) -> float:
        """A word that people write every day is seldom the one they get wrong."""
        return float(10 ** (-0.75 * max(self._candidates.lexicon.zipf(analysis.base), 3.7)))

    def _slips(self, right: str, analysis: Analysis) -> dict[str, float]:
        """What a word may be mistyped as, and how readily."""
        spellings = self._candidates.spellings
        own = self._rarity(analysis) * (0.15 if len(right) == 1 else 1)
        slips = {}
        for form in self._candidates.forms(analysis.reading):
            wrong, same_lemma = form.surface, form.analysis.lemma == analysis.lemma
            if form.zipf > 1 and not spellings.is_variant(wrong, right, same_lemma=same_lemma):
                log_weight = (
                    0.5 * (form.zipf + math.log10(max(form.share, 0.005)))
                    + 0.7 * spellings.are_contrasted(wrong, right)
                    + 0.8 * shares_kanji(wrong, right)
                    + 0.45 * spellings.slip_tier(wrong, right)
                    - 0.5 * (len(kanji_of(wrong)) != len(kanji_of(right)))
                )
                slips[wrong] = own * 10**log_weight
        return slips

    def _non_word(self, word: Word) -> str | None:
        """One of two kanji swapped for another of the same sound: 専問."""
        lexicon, reading = self._candidates.lexicon, word.analysis.reading
        at = self._random.randrange(2)
        fits = reading.endswith if at else reading.startswith
        sound = max(filter(fits, lexicon.readings(word.surface[at])), key=len, default="")
        others = [form for form in self._candidates.forms(sound) if len(form.surface) == 1]
        if not others:
            return None
        (other,) = self._random.choices(
            others, [10 ** (0.5 * f.zipf) * f.share + 1 for f in others]
        )
        wrong = word.surface[:at] + other.surface + word.surface[at + 1 :]
        return None if lexicon.readings(wrong) else wrong


def _is_common_word(word: Word) -> bool:
    analysis = word.analysis
    is_known = bool(analysis.reading) and analysis.pos[1] not in ("固有名詞", "数詞")
    return is_known and has_kanji(word.surface)


def _mistype(sentence: str, start: int, end: int, wrong: str) -> Mistake:
    text = sentence[:start] + wrong + sentence[end:]
    return Mistake(text, start, start + len(wrong), sentence[start:end])
