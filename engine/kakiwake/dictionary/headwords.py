"""From words as they stand in a sentence to the forms a dictionary lists them under."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kakiwake.language.script import KANJI, has_kanji, kanji_of
from kakiwake.language.words import Word, split_words

_LONGEST_COMPOUND = 5
# Room for a particle or two.
_NEAR = 2
_HIRAGANA_ENDING = re.compile("[ぁ-ん]+$")
_NOT_CONTENT = ("助詞", "助動詞", "補助記号", "空白")
_PARTS_OF_SPEECH = {"動詞": "verb", "形容詞": "adjective", "形状詞": "adjective", "副詞": "adverb"}
_I_TO_U = dict(zip("いきぎしちにびみり", "うくぐすつぬぶむる", strict=True))
_E_ROW = frozenset("えけげせぜてでねべめれ")


class Headword(NamedTuple):
    spelling: str
    reading: str


def headwords(run: Sequence[Word]) -> list[Headword]:
    """What these adjacent words may be listed under, likeliest first, all in the writer's kanji."""
    head = "".join(word.surface for word in run[:-1])
    head_reading = "".join(word.analysis.reading for word in run[:-1])
    surface, analysis = run[-1].surface, run[-1].analysis
    base = Headword(analysis.base or surface, analysis.base_reading)
    forms = [base, Headword(surface, analysis.reading)]
    if plain := _lemma_in_own_kanji(base, unidic_lemma(run[-1])):
        forms.append(plain)
    if analysis.pos[0] in ("名詞", "接尾辞") and has_kanji(surface[:-1]):
        forms += _verbs_behind(base)
    known = all(word.analysis.reading for word in run)
    return [
        Headword(head + form.spelling, head_reading + form.reading if known else "")
        for form in dict.fromkeys(forms)
    ]


def unidic_lemma(word: Word) -> str:
    """Without the gloss that some carry: ライト-light."""
    return word.analysis.lemma.partition("-")[0]


def runs_at(words: Sequence[Word], offset: int) -> list[Sequence[Word]]:
    """The compounds that may hold this offset, longest first, and last the word alone."""
    index = next((i for i, word in enumerate(words) if word.start <= offset < word.end), None)
    if index is None:
        return []
    while index and _is_ending(words[index - 1], words[index]):
        index -= 1
    runs = (
        words[first : first + length]
        for length in range(_LONGEST_COMPOUND, 0, -1)
        for first in range(max(0, index - length + 1), min(index, len(words) - length) + 1)
    )
    return [run for run in runs if _is_compound(run)]


def runs_over(words: Sequence[Word], start: int, end: int) -> Iterator[Sequence[Word]]:
    """The words that overlap the span, then the same without each ending: 量っ・た, 量っ."""
    run = [word for word in words if word.start < end and start < word.end]
    while run:
        yield run
        if len(run) == 1 or not (_is_ending(*run[-2:]) or not is_content(run[-1])):
            return
        run = run[:-1]


@lru_cache(maxsize=16)
def part_of_speech_at(sentence: str, start: int, end: int) -> str:
    """As WordNet sees it: 追及 before する is a verb."""
    words = split_words(sentence)
    runs = list(runs_over(words, start, end))
    if not runs:
        return ""
    head = runs[-1][-1]
    following = next((word for word in words if word.start == head.end), None)
    if following and following.analysis.pos[0] == "動詞" and _is_ending(head, following):
        return "verb"
    return _PARTS_OF_SPEECH.get(head.analysis.pos[0], "noun")


@lru_cache(maxsize=16)
def neighbours(sentence: str, start: int, end: int) -> tuple[str, ...]:
    """The stems of the nearest content word on each side, if written in kanji or katakana."""
    words = [word for word in split_words(sentence) if is_content(word)]
    before = [word for word in words if start - _NEAR <= word.end <= start]
    after = [word for word in words if end <= word.start <= end + _NEAR]
    stems = (stem_of(word.surface) for word in before[-1:] + after[:1])
    return tuple(stem for stem in stems if stem and stem not in sentence[start:end])


def stem_of(word: str) -> str:
    """Without the hiragana at its end: nothing, of a word written in them alone."""
    return _HIRAGANA_ENDING.sub("", word)


def is_content(word: Word) -> bool:
    return word.analysis.pos[0] not in _NOT_CONTENT


def _is_compound(run: Sequence[Word]) -> bool:
    return all(map(is_content, run)) and all(
        before.end == after.start and not _is_ending(before, after)
        for before, after in pairwise(run)
    )


def _is_ending(before: Word, word: Word) -> bool:
    """Whether a reader sees the word as the inflection of the one before."""
    if word.analysis.pos[0] == "助動詞" or word.analysis.pos[1] == "接続助詞":
        return before.end == word.start
    takes_suru = before.analysis.pos[2].startswith("サ変")
    return takes_suru and word.analysis.lemma in ("為る", "出来る") and before.end == word.start


def _lemma_in_own_kanji(base: Headword, lemma: str) -> Headword | None:
    """量る for the potential 量れる, whose lemma is 計る; 行う for 行なう."""
    own = kanji_of(base.spelling)
    if not own or len(own) != len(kanji_of(lemma)):
        return None
    kanji = iter(own)
    spelling = KANJI.sub(lambda _: next(kanji), lemma)
    is_potential = spelling[:-1] == base.spelling[:-2] and base.spelling[-2:-1] in _E_ROW
    if is_potential:
        return Headword(spelling, base.reading[:-2] + spelling[-1])
    return Headword(spelling, base.reading)


def _verbs_behind(noun: Headword) -> Iterator[Headword]:
    """勤める for 勤め, 量る for 量り."""
    last = noun.spelling[-1]
    if ending := _I_TO_U.get(last):
        yield Headword(noun.spelling[:-1] + ending, noun.reading[:-1] + ending)
    if last in _I_TO_U or last in _E_ROW:
        yield Headword(f"{noun.spelling}る", f"{noun.reading}る")
