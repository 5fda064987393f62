"""A word's homophones, inflected to stand in its place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kakiwake.dictionary import written
from kakiwake.dictionary.entries import entry_of, homophones
from kakiwake.dictionary.headwords import Headword, is_compound, runs_at, stem_of
from kakiwake.dictionary.library import Library
from kakiwake.language.words import Word, split_words

# What a 五段 verb's last kana becomes before た and て. 行く alone takes っ.
_BEFORE_TA = dict(zip("うくぐすつぬぶむる", "っいいしっんんんっ", strict=True))
_VOICING_ENDS = "ぐぬぶむ"
_TA = re.compile("た(?![いくかがけ])|[てだで]|ちゃ|じゃ")
_VOICED = ("だ", "で", "じ")
# Enough of what follows for the tagger to tell a form by.
_ENDING_LENGTH = 4


class Replacement(NamedTuple):
    # As it would be written there, and in its dictionary form: 測っ, 測る.
    text: str
    lemma: str
    reading: str


class Replacements(NamedTuple):
    """What may take the place of `sentence[start:end]`, the guide's words first."""

    start: int
    end: int
    options: tuple[Replacement, ...]


def replacements_at(library: Library, sentence: str, offset: int) -> Replacements | None:
    """For the longest word there that has homophones. None on particles and punctuation."""
    for run in filter(is_compound, runs_at(split_words(sentence), offset)):
        find = _inflected if run[-1].analysis.inflection else _uninflected
        options: dict[str, Replacement] = {}
        for option in find(library, sentence, run):
            options.setdefault(option.text, option)
        if options or len(run) == 1:
            return Replacements(run[0].start, run[-1].end, tuple(options.values()))
    return None


def _uninflected(library: Library, sentence: str, run: Sequence[Word]) -> Iterator[Replacement]:
    text = sentence[run[0].start : run[-1].end]
    if len(run) == 1 or library.defines(text):
        sound = "".join(word.analysis.reading for word in run)
        entry = entry_of(library, text, Headword(text, sound), run)
        yield from (Replacement(word, word, entry.reading) for word in entry.homophones)


def _inflected(library: Library, sentence: str, run: Sequence[Word]) -> Iterator[Replacement]:
    """Of any dictionary form that sounds so there: 呼ん for 読ん, and not 変え for 帰っ."""
    if len(run) > 1:
        return
    (word,) = run
    base, ending = word.analysis.base, sentence[word.end : word.end + _ENDING_LENGTH]
    stem = len(stem_of(base))
    # The tagger cannot tell 開く (あく) from 開く (ひらく).
    others = (sense.reading for sense in written.senses(base) if stem and not sense.idiom)
    for own in dict.fromkeys((word.analysis.base_reading, *others)):
        sound = own[: len(own) - len(base) + stem] + word.surface[stem:]
        sound = word.analysis.reading if own == word.analysis.base_reading else sound
        for reading in _dictionary_forms(word, own, sound, ending):
            for lemma in homophones(library, word.surface, reading):
                kanji = stem_of(lemma)
                text = kanji + sound[len(reading) - len(lemma) + len(kanji) :]
                if _is_form_of(option := Replacement(text, lemma, reading), ending, word):
                    yield option


def _dictionary_forms(word: Word, own: str, sound: str, ending: str) -> list[str]:
    """The readings of the words that may sound so before this ending."""
    if word.analysis.pos[0] != "動詞":
        return [own]
    ends = list(_BEFORE_TA)
    voiced = ending.startswith(_VOICED)
    if takes_ta := _TA.match(ending) and word.analysis.inflection.startswith("連用形"):
        ends = [e for e in ends if _BEFORE_TA[e] == sound[-1:] and (e in _VOICING_ENDS) == voiced]
    readings = [own, *(sound[:-1] + end for end in ends)]
    readings += ["いく"] if sound == "いっ" else []
    readings += [] if takes_ta and voiced else [f"{sound}る"]
    return list(dict.fromkeys(readings))


def _is_form_of(option: Replacement, ending: str, word: Word) -> bool:
    """Whether the tagger reads the text as that word, in the same form as the one it replaces."""
    text, lemma, reading = option
    # It also knows 変えっ, from speech. Only a verb that has 帰り has 帰っ in writing.
    if lemma.endswith("る") and text.endswith(("っ", "ん")):
        text, ending = f"{text[:-1]}り", "ます"
        # 居り is not a form of 居る (いる).
        if _reads_as_ichidan(lemma, reading):
            return False
    last = [part for part in split_words(text + ending) if part.start < len(text)][-1]
    return (
        last.end == len(text)
        and text[: last.start] + last.analysis.base == lemma
        and _form(last) == _form(word)
    )


def _reads_as_ichidan(lemma: str, reading: str) -> bool:
    analysis = split_words(f"{lemma[:-1]}ます")[0].analysis
    return (analysis.base, analysis.base_reading) == (lemma, reading)


def _form(word: Word) -> str:
    """連用形, of 連用形-促音便. The two plain forms are spelt alike."""
    return word.analysis.inflection.partition("-")[0].replace("連体形", "終止形")
