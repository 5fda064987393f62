"""A work's own words and preferred spellings, as they apply to a sentence."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from kakiwake.check.finding import Finding
from kakiwake.check.spellings.uses import (
    HIRAGANA,
    KATAKANA,
    heads_compound,
    is_free_choice,
    respell,
)
from kakiwake.language.composing import as_stored, compose
from kakiwake.language.script import KANJI_CLASS, has_kanji, kanji_of, to_hiragana
from kakiwake.language.words import Analysis, Word, split_words

# So many kanji in a row are no accident, however the tagger cuts an invented word.
_KANJI_NAME = re.compile(f"[{KANJI_CLASS}]{{3,}}")
_IN_KATAKANA = re.compile("[ァ-ヺー]{2}")
_IN_LATIN = re.compile("[0-9A-Za-z]{2}")
_INFLECTING_ENDS = tuple("うくぐすつぬぶむるい")


class _Listed(NamedTuple):
    """What the tagger makes of a spelling that stands alone."""

    reading: str
    last: Analysis
    is_one_word: bool


class OwnWords:
    """It never changes, so any thread may use it."""

    def __init__(
        self, words: Iterable[str] = (), prefer: Mapping[str, Iterable[str]] | None = None
    ) -> None:
        self._words = [_plain(word) for word in words]
        self.preferences = {
            _plain(other): preferred
            for preferred, others in (prefer or {}).items()
            for other in others
            if _plain(other) != _plain(preferred)
        }
        self._stems = re.compile("|".join(re.escape(_stem(each)) for each in self.preferences))

    def spares(self, sentence: str, finding: Finding) -> bool:
        """Whether the finding lies in one of the words, or would change one."""
        first, last = finding.changed
        return any(
            (start <= finding.start and finding.end <= end) or (start < last and first < end)
            for start, end in self._spans_of_words(sentence)
        )

    def surrounds(self, sentence: str, start: int, end: int) -> bool:
        """Whether the span is a mere part of one of the words."""
        spans = self._spans_of_words(sentence)
        return any(a <= start and end <= b and b - a > end - start for a, b in spans)

    def may_mark(self, sentence: str) -> bool:
        """Quick, and true wherever `terms` finds anything."""
        return bool(self.preferences and self._stems.search(compose(sentence)[0]))

    def terms(self, sentence: str) -> list[Finding]:
        """The spellings that the work has decided against, the longer first."""
        if not self.may_mark(sentence):
            return []
        plain, starts = compose(sentence)
        words = split_words(plain)
        found = []
        for spelling, preferred in self.preferences.items():
            if _stem(spelling) in plain:
                for first, last, suggestion in _respelt(spelling, preferred, plain, words):
                    start, end, mended = as_stored(sentence, starts, (first, last), [suggestion])
                    word = sentence[start:end]
                    found.append(Finding(start, end, word, mended, 1.0, True, "term"))
        return sorted(found, key=lambda finding: finding.start - finding.end)

    def _spans_of_words(self, sentence: str) -> Iterator[tuple[int, int]]:
        if self._words:
            plain, starts = compose(sentence)
            for word in [word for word in self._words if _stem(word) in plain]:
                yield from ((starts[start], starts[end]) for start, end in _spans(word, plain))


def _plain(spelling: str) -> str:
    # Before another word, a last full stop is not taken for a sentence's.
    return compose(f"{spelling.strip()}x")[0][:-1]


def _stem(spelling: str) -> str:
    """What all its forms begin with. Those of くる and する share nothing."""
    if spelling.endswith(("くる", "する")):
        return spelling[:-2]
    return spelling[:-1] if len(spelling) > 1 and spelling.endswith(_INFLECTING_ENDS) else spelling


@cache
def _listed(spelling: str) -> _Listed:
    words = split_words(spelling)
    reading = "".join(word.analysis.reading or to_hiragana(word.surface) for word in words)
    last = words[-1].analysis if words else Analysis(("", "", ""))
    return _Listed(reading, last, len(words) == 1 and bool(last.lemma))


def _literal_spans(spelling: str, sentence: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(re.escape(spelling), sentence)]


def _inflected_spans(spelling: str, sentence: str, words: Sequence[Word]) -> list[tuple[int, int]]:
    return [
        (word.start - len(head), word.end)
        for word in words
        if word.analysis.inflection and spelling.endswith(word.analysis.base)
        for head in [spelling.removesuffix(word.analysis.base)]
        if sentence.endswith(head, 0, word.start)
    ]


def _spans(word: str, sentence: str) -> list[tuple[int, int]]:
    spans = _literal_spans(word, sentence)
    if _stem(word) != word:
        spans += _inflected_spans(word, sentence, split_words(sentence))
    return spans


def _respelt(
    spelling: str, preferred: str, sentence: str, words: Sequence[Word]
) -> Iterator[tuple[int, int, str]]:
    spans = _literal_spans(spelling, sentence)
    # Another word, as いい is for 良い, may inflect in another way.
    if spelling[-1] == preferred[-1] and _sound_alike(spelling, preferred):
        spans += _inflected_spans(spelling, sentence, words)
    right = _literal_spans(preferred, sentence) if spelling in preferred else []
    for start, end in dict.fromkeys(spans):
        inside = [n for n, word in enumerate(words) if word.start < end and start < word.end]
        if (
            inside
            and not any(first <= start and end <= last for first, last in right)
            and _stands_whole(spelling, sentence, words, start, end)
            and _is_that_word(spelling, preferred, words, inside)
        ):
            reading = "".join(words[n].analysis.reading for n in inside)
            yield start, end, respell(sentence[start:end], reading, spelling, preferred)


def _sound_alike(spelling: str, preferred: str) -> bool:
    """Also going by the kanji, since the tagger may misread a word that stands alone."""
    same_kanji = has_kanji(spelling) and kanji_of(spelling) == kanji_of(preferred)
    return same_kanji or _listed(spelling).reading == _listed(preferred).reading


def _stands_whole(spelling: str, sentence: str, words: Sequence[Word], *edges: int) -> bool:
    if _KANJI_NAME.fullmatch(spelling):
        return True
    for edge in edges:
        pair = sentence[max(edge - 1, 0) : edge + 1]
        beside = [word for word in words if edge in (word.start, word.end)]
        if _IN_LATIN.fullmatch(pair):
            return False
        if _IN_KATAKANA.fullmatch(pair):
            # サーバ in ウェブサーバ, but no piece that the tagger cuts from a name.
            known = [word for word in beside if word.analysis.lemma and len(word.surface) > 1]
            if len(known) < 2:
                return False
        elif not beside and not KATAKANA.fullmatch(spelling):
            return False
    return True


def _is_that_word(spelling: str, preferred: str, words: Sequence[Word], inside: list[int]) -> bool:
    """Whether it is the word, and the use of it, that the preference speaks of."""
    listed, wanted, index = _listed(spelling), _listed(preferred), inside[-1]
    here = words[index].analysis
    if "名詞" in (listed.last.pos[0], wanted.last.pos[0]) and here.pos[0] == "動詞":
        # The noun 申し込み is not in 申し込みます.
        return "動詞" in (listed.last.pos[0], wanted.last.pos[0]) and here.base == listed.last.base
    if has_kanji(spelling) and kanji_of(spelling) == kanji_of(preferred):
        return not heads_compound(words, index)
    if len(inside) > 1 or not (HIRAGANA.fullmatch(spelling) or HIRAGANA.fullmatch(preferred)):
        return True
    if has_kanji(preferred):
        is_same = not wanted.is_one_word or here.lemma in (wanted.last.lemma, preferred)
        return is_same and is_free_choice(words, index)
    # The 時 of 3時 is not とき.
    readings = (here.reading, here.base_reading)
    is_same = preferred in readings or (listed.reading != preferred and listed.reading in readings)
    return is_same and (here.pos[0] != "名詞" or is_free_choice(words, index))
