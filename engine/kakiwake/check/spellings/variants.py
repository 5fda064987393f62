"""The words of a sentence that could be spelt otherwise, and which spellings belong together."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from kakiwake.check.spellings.uses import (
    FORMAL_NOUNS,
    HIRAGANA,
    KATAKANA,
    heads_compound,
    is_free_choice,
)
from kakiwake.language.script import KANJI_CLASS, has_kanji, kanji_of
from kakiwake.language.words import Word, parse_features, split_words, tagger

Family = Literal["word", "katakana", "name"]

_NATIVE = re.compile(f"[{KANJI_CLASS}ぁ-ゖ]+")
_KANJI_RUN = re.compile(f"[{KANJI_CLASS}]+")
_NUMERAL = re.compile("[〇一二三四五六七八九十百千万億々]")
_NAME_LENGTHS = range(3, 7)
_FEWEST_SOUNDS_IN_A_NAME, _SHORTEST_WITH_LOOSE_VOICING = 3, 5
_SAME_SOUNDS = {"ヴァ": "バ", "ヴィ": "ビ", "ヴェ": "ベ", "ヴォ": "ボ", "ティ": "チ", "ディ": "ジ"}
_SAME_LETTERS = str.maketrans("ァィゥェォヴヂヅヤ", "アイウエオブジズア", "ーッ")
_LONG_VOWEL = re.compile(
    "(?<=[エケセテネヘメレゲゼデベペ])イ|(?<=[オコソトノホモヨロゴゾドボポ])ウ"
)
_READINGS_OF_A_KANJI = 12

# Short kana stand for many words, so only these are taken for the word that the tagger names.
_SHORT_BUT_SURE = re.compile(
    "こと|ため|はず|また|まず|すぐ|なぜ|ほど|まで|たち|いま|ぼく|おれ|だれ|なに|みる|よい|"
    "ない|でる|いう|なお|かつ|ごと|うそ|のち|どこ|ここ|それ|これ|なか|むだ|だめ|"
    "ころ"
)
# Longer kana that stand for several words, or for a use that custom keeps in kana.
_UNSURE = re.compile(
    "かける|かかる|つける|あげる|あがる|かえる|かわる|あたる|あてる|あわせる|うける|おける|"
    "たてる|とれる|はかる|とめる|いれる|なれる|おこる|つれる|わたる|したがう|つくす|いたる|"
    "かかわる|あらわす|おさめる|つとめる|すすめる|うつす|のぼる|きれる|すぎる|こたえる|まわり|"
    "ひとつ|いける|あまり|はじめ|いえる|みえる|みせる|いまだ|かぎる|しよう|やめる|あける|ただす|"
    "おくる|のせる|しれる|かよう|とおる|きょう|つらい|づらい|からい|かたがた|ひらく|わける|たまる|"
    "さかな|ならび|うまい"
)


class Occurrence(NamedTuple):
    family: Family
    # Shared by the spellings that may be one word.
    key: tuple[str, ...]
    # In its dictionary form.
    spelling: str
    start: int
    end: int
    reading: str = ""
    # For a name, the dictionary word that it is, or that holds the kanji in which twins differ.
    known_word: str = ""


def occurrences(sentence: str) -> list[Occurrence]:
    """`sentence` has been composed."""
    words = split_words(sentence)
    known = (_known_word(words, index) for index in range(len(words)))
    return [*filter(None, known), *_katakana_runs(sentence, words), *_kanji_runs(sentence, words)]


def ways_of_one_word(spellings: Sequence[str], reading: str) -> Iterator[list[str]]:
    """Parts the spellings of one headword, given commonest first, by their kanji: 計る, 量る."""
    fullest: dict[str, list[str]] = {}
    for spelling in sorted(spellings, key=lambda each: -len(kanji_of(each))):
        kanji = kanji_of(spelling)
        homes = [full for full in fullest if set(kanji) <= set(full)]
        if kanji and not homes:
            fullest[kanji] = [spelling]
        elif homes and (kanji or _is_sure(reading)):
            home = min(homes, key=lambda full: spellings.index(fullest[full][0]))
            fullest[home].append(spelling)
    return iter(fullest.values())


def sound_alike(one: str, other: str) -> bool:
    """Whether two names differ only in kanji that have a reading in common."""
    return all(a == b or _readings(a) & _readings(b) for a, b in zip(one, other, strict=True))


def _is_sure(reading: str) -> bool:
    return (
        bool(_SHORT_BUT_SURE.fullmatch(reading))
        if len(reading) < 3
        else not _UNSURE.fullmatch(reading)
    )


def _known_word(words: Sequence[Word], index: int) -> Occurrence | None:
    word = words[index]
    analysis = word.analysis
    if not analysis.lemma or analysis.pos[0] in ("助動詞", "記号", "補助記号", "接頭辞", "感動詞"):
        return None
    if KATAKANA.fullmatch(word.surface):
        key = (analysis.lemma, _sound(word.surface))
        return Occurrence("katakana", key, word.surface, word.start, word.end)
    if analysis.pos[1] in ("固有名詞", "数詞") or not _NATIVE.fullmatch(analysis.base):
        return None
    # No rule tells the 時 of 着いた時, a time, from the とき of 困ったとき, a condition.
    if analysis.lemma in FORMAL_NOUNS - {"事", "訳"} or not is_free_choice(words, index):
        return None
    if HIRAGANA.fullmatch(word.surface) and _is_in_a_guess(words, index):
        return None
    spelling, end = analysis.base if analysis.inflection else word.surface, word.end
    reading = analysis.base_reading if analysis.inflection else analysis.reading
    compound = words[index + 1].surface if heads_compound(words, index) else ""
    # The tagger reads every 私 as わたくし, and gives that a headword of its own.
    reading, lemma = ("わたし", "私") if word.surface == "私" else (reading, analysis.lemma)
    key_of_word = (reading, lemma, analysis.pos[0], compound)
    return Occurrence(
        "word", key_of_word, spelling + compound, word.start, end + len(compound), analysis.reading
    )


def _is_in_a_guess(words: Sequence[Word], index: int) -> bool:
    """Kana that the tagger may have cut from a longer word, or one kana that could be anything."""
    word = words[index]
    if len(word.surface) == 1 and word.analysis.base not in ("みる", "でる"):
        return True
    beside = [*words[max(index - 1, 0) : index], *words[index + 1 : index + 2]]
    return any(not each.analysis.lemma and HIRAGANA.fullmatch(each.surface) for each in beside)


def _katakana_runs(sentence: str, words: Sequence[Word]) -> Iterator[Occurrence]:
    known = {(word.start, word.end) for word in words if word.analysis.lemma}
    for run in KATAKANA.finditer(sentence):
        sound = _sound(run[0])
        if len(sound) >= _FEWEST_SOUNDS_IN_A_NAME:
            if len(sound) >= _SHORTEST_WITH_LOOSE_VOICING:
                sound = re.sub("[\u3099\u309a]", "", unicodedata.normalize("NFD", sound))
            word = run[0] if run.span() in known else ""
            yield Occurrence("name", (sound,), run[0], *run.span(), known_word=word)


@cache
def _sound(katakana: str) -> str:
    for written, said in _SAME_SOUNDS.items():
        katakana = katakana.replace(written, said)
    return _LONG_VOWEL.sub("", katakana).translate(_SAME_LETTERS)


def _kanji_runs(sentence: str, words: Sequence[Word]) -> Iterator[Occurrence]:
    """Each under a key for each of its kanji, with that one blanked."""
    for first, head in enumerate(words):
        parts: list[Word] = []
        for word in words[first : first + max(_NAME_LENGTHS)]:
            name = sentence[head.start : word.end]
            if not _KANJI_RUN.fullmatch(name) or _NUMERAL.search(name):
                break
            parts.append(word)
            if len(name) in _NAME_LENGTHS:
                reading = "".join(part.analysis.reading for part in parts)
                for at in range(len(name)):
                    key = (name[:at], name[at + 1 :])
                    known = _ordinary_word(parts, head.start + at)
                    yield Occurrence("name", key, name, head.start, word.end, reading, known)


def _ordinary_word(parts: Sequence[Word], at: int) -> str:
    """The dictionary word that has the kanji there, or the affix to such, as 者 is in 開発者."""
    (holder,) = (part for part in parts if part.start <= at < part.end)
    whole = [part for part in parts if part.analysis.lemma and len(part.surface) > 1]
    return holder.surface if holder in whole or (len(holder.surface) == 1 and whole) else ""


@cache
def _readings(kanji: str) -> set[str]:
    analyses = tagger().nbestToNodeList(kanji, _READINGS_OF_A_KANJI)
    words = (parse_features(node.feature_raw) for each in analyses for node in each)
    # In people's names many kanji share a reading, as 忠 and 貞 do, and name different people.
    readings = {word.reading for word in words if word.pos[1] != "固有名詞"}
    return {reading for reading in readings if reading and not has_kanji(reading)}
