"""From words as they stand in a sentence to the forms a dictionary lists them under."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kakiwake.language.script import KANJI, has_kanji, kanji_of
from kakiwake.language.words import Word, split_words

_LONGEST_PHRASE = 8
_HIRAGANA_ENDING = re.compile("[ぁ-ん]+$")
_NOT_CONTENT = ("助詞", "助動詞", "補助記号", "空白")
_LIGHT = {"為る", "有る", "居る", "成る", "事", "物", "此の", "其の", "無い", "御"}
_PARTS_OF_SPEECH = {"動詞": "verb", "形容詞": "adjective", "形状詞": "adjective", "副詞": "adverb"}
_I_TO_U = dict(zip("いきぎしちにびみり", "うくぐすつぬぶむる", strict=True))
_E_ROW = frozenset("えけげせぜてでねべめれ")
_E_TO_U = dict(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))


class Headword(NamedTuple):
    spelling: str
    reading: str


def headwords(run: Sequence[Word]) -> list[Headword]:
    """What these adjacent words may be listed under, likeliest first, all in the writer's kanji."""
    surface, analysis = run[-1].surface, run[-1].analysis
    base = Headword(analysis.base or surface, analysis.base_reading)
    forms = [base, Headword(surface, analysis.reading)]
    if plain := _plain(run[-1]):
        forms.append(plain)
    if analysis.pos[0] in ("名詞", "接尾辞") and has_kanji(surface[:-1]):
        forms += _verbs_behind(base)
    return [_ending(run, form) for form in dict.fromkeys(forms)]


def plain_form(run: Sequence[Word]) -> Headword | None:
    """With the usual okurigana, and not a potential form."""
    plain = _plain(run[-1])
    return _ending(run, plain) if plain else None


def is_same_word(one: Word, other: Word) -> bool:
    """However each is inflected, and whether or not in kana."""
    first, second = one.analysis, other.analysis
    if not (first.lemma and second.lemma):
        return one.surface == other.surface
    in_kana = not (has_kanji(one.surface) and has_kanji(other.surface))
    sounds_so = (first.base_reading, first.pos[0]) == (second.base_reading, second.pos[0])
    return first.lemma == second.lemma or first.base == second.base or (in_kana and sounds_so)


def unidic_lemma(word: Word) -> str:
    """Without the gloss that some carry: ライト-light."""
    return word.analysis.lemma.partition("-")[0]


def runs_at(words: Sequence[Word], offset: int) -> list[Sequence[Word]]:
    """The runs of words that hold this offset, longest first, and last the word alone."""
    index = next((i for i, word in enumerate(words) if word.start <= offset < word.end), None)
    if index is None:
        return []
    while index and _is_ending(words[index - 1], words[index]):
        index -= 1
    if not is_content(words[index]):
        return []
    runs = (
        words[first : first + length]
        for length in range(_LONGEST_PHRASE, 0, -1)
        for first in range(max(0, index - length + 1), min(index, len(words) - length) + 1)
    )
    return [run for run in runs if _is_unbroken(run)]


def runs_over(words: Sequence[Word], start: int, end: int) -> Iterator[Sequence[Word]]:
    """The words that overlap the span, then the same without each ending: 量っ・た, 量っ."""
    run = [word for word in words if word.start < end and start < word.end]
    while run:
        yield run
        if len(run) == 1 or (
            is_content(run[-1]) and not (_is_ending(*run[-2:]) or _is_helper(*run[-2:]))
        ):
            return
        run = run[:-1]


def bare(run: Sequence[Word]) -> Sequence[Word]:
    """Without an honorific before it or する after it: 近所 of ご近所, 寝坊 of 寝坊する."""
    if len(run) > 1 and run[0].analysis.lemma == "御":
        run = run[1:]
    return run[:-1] if len(run) > 1 and run[-1].analysis.lemma == "為る" else run


@lru_cache(maxsize=16)
def part_of_speech_at(sentence: str, start: int, end: int) -> str:
    runs = list(runs_over(split_words(sentence), start, end))
    return _PARTS_OF_SPEECH.get(runs[-1][-1].analysis.pos[0], "noun") if runs else ""


def stem_of(word: str) -> str:
    """Without the hiragana at its end: nothing, of a word written in them alone."""
    return _HIRAGANA_ENDING.sub("", word)


def is_content(word: Word) -> bool:
    return word.analysis.pos[0] not in _NOT_CONTENT


def is_weighty(word: Word) -> bool:
    """A content word, and not one of those that go with anything."""
    return is_content(word) and word.analysis.lemma not in _LIGHT


def is_compound(run: Sequence[Word]) -> bool:
    """One word to a reader, as 就職活動 is, and この手 and 顔が広い are not."""
    return all(map(is_content, run)) and not any(
        _is_ending(before, after)
        or before.analysis.pos[0] == "連体詞"
        or before.analysis.inflection.startswith(("連体形", "終止形"))
        for before, after in pairwise(run)
    )


def _is_unbroken(run: Sequence[Word]) -> bool:
    joined = all(before.end == after.start for before, after in pairwise(run))
    return joined and all(word.analysis.pos[0] not in ("補助記号", "空白") for word in run)


def _ending(run: Sequence[Word], last: Headword) -> Headword:
    """The run, with this form of its last word."""
    head = "".join(word.surface for word in run[:-1])
    head_reading = "".join(word.analysis.reading for word in run[:-1])
    known = all(word.analysis.reading for word in run)
    return Headword(head + last.spelling, head_reading + last.reading if known else "")


def _is_ending(before: Word, word: Word) -> bool:
    """Whether a reader sees the word as the inflection of the one before."""
    if word.analysis.pos[0] == "助動詞" or word.analysis.pos[1] == "接続助詞":
        return before.end == word.start
    takes_suru = before.analysis.pos[2].startswith("サ変")
    return takes_suru and word.analysis.lemma in ("為る", "出来る") and before.end == word.start


def _is_helper(before: Word, word: Word) -> bool:
    """The いる of 読んでいる and the ない of 高くない, which have entries of their own too."""
    if word.analysis.lemma == "無い":
        return before.analysis.inflection.startswith("連用形")
    return word.analysis.pos[1] == "非自立可能" and before.analysis.pos[1] == "接続助詞"


def _plain(word: Word) -> Headword | None:
    """量る for the potential 量れる, whose lemma is 計る; もらう for もらえる; 行う for 行なう."""
    base, lemma = Headword(word.analysis.base, word.analysis.base_reading), unidic_lemma(word)
    if word.analysis.pos[0] == "動詞" and base.spelling.endswith("ずる") and "ずる" in lemma:
        # The tagger takes the 演じ of 演じた for the older 演ずる.
        return Headword(f"{base.spelling[:-2]}じる", f"{base.reading[:-2]}じる")
    own = kanji_of(base.spelling)
    if not own and word.analysis.pos[0] == "動詞" and lemma[-2:] != base.spelling[-2:]:
        end = _E_TO_U.get(base.reading[-2:-1], "")
        is_potential = lemma[-1:] == end and base.reading.endswith("る")
        return Headword(base.spelling[:-2] + end, base.reading[:-2] + end) if is_potential else None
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
