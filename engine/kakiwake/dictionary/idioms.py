"""Finds the core dictionary's idioms in a sentence, however they are inflected."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kakiwake.dictionary import written
from kakiwake.dictionary.guide import Example
from kakiwake.dictionary.headwords import is_content, is_same_word
from kakiwake.dictionary.senses import Idiom, Sense
from kakiwake.language.words import Word, split_words

# 顔が広い is also 顔の広い人 and 顔は広い; 手を打つ is also 手が打たれた.
_INTERCHANGEABLE = {"が", "を", "は", "も", "の"}
_EMPHASIS = {"は", "も"}
_NEGATIVES = {"ない", "無い", "ず"}
_MODIFIERS = ("副詞", "形容詞", "形状詞")
_MOST_BETWEEN = 2


class Match(NamedTuple):
    idiom: Idiom
    # The word whose entry has it, and every word of it.
    head: Word
    words: tuple[Word, ...]


def idioms_at(words: Sequence[Word], start: int, end: int) -> list[Match]:
    """Those with a content word in the span, longest first."""
    matches = [
        match
        for index, word in enumerate(words)
        for entry in written.core_words(word.analysis.base or word.surface)
        for idiom in dict.fromkeys(sense.idiom for sense in entry.senses if sense.idiom)
        for match in _matches(idiom, words, index)
        if any(is_content(each) and each.start < end and start < each.end for each in match.words)
    ]
    return sorted(matches, key=lambda match: -len(match.words))


def may_be_meant(sense: Sense, words: Sequence[Word]) -> bool:
    """A plain sense may. An idiom needs its content words, in any order: 広い顔を生かす."""
    return not sense.idiom or any(
        all(any(is_same_word(part, word) for word in words) for part in parts if is_content(part))
        for parts, _ in map(_parts, sense.idiom.forms)
    )


@cache
def _parts(form: Example) -> tuple[list[Word], int]:
    """Its words, and which of them is the entry's."""
    parts = split_words(form.text)
    return parts, next(at for at, part in enumerate(parts) if part.end > form.start)


def _matches(idiom: Idiom, words: Sequence[Word], head: int) -> Iterator[Match]:
    for form in idiom.forms:
        parts, place = _parts(form)
        # The tagger takes 水の泡 for one word, which a lone 水 must not pass for.
        if len(parts[place].surface) > len(form.word) and not is_same_word(
            parts[place], words[head]
        ):
            continue
        before = _follow(parts[:place][::-1], words[:head][::-1])
        after = _follow(parts[place + 1 :], words[head + 1 :])
        if before is not None and after is not None:
            yield Match(idiom, words[head], (*reversed(before), words[head], *after))
            return


def _follow(
    parts: Sequence[Word], words: Sequence[Word], spare: int = _MOST_BETWEEN
) -> list[Word] | None:
    """The words that stand for the parts, if they come in this order."""
    if not parts:
        return []
    if not words:
        return None
    part, word = parts[0], words[0]
    if _stands_for(part, word) and (rest := _follow(parts[1:], words[1:], spare)) is not None:
        return [word, *rest]
    # Speech drops these particles: 顔出して。
    if part.surface in ("が", "を") and len(parts) > 1 and _stands_for(parts[1], word):
        return _follow(parts[1:], words, spare)
    between = word.analysis.pos[0] in _MODIFIERS or word.surface in _EMPHASIS
    if part.analysis.lemma in _NEGATIVES:
        between |= word.analysis.pos[0] == "助動詞" or word.analysis.lemma == "有る"
    return _follow(parts, words[1:], spare - 1) if between and spare else None


def _stands_for(part: Word, word: Word) -> bool:
    if part.surface in ("が", "を"):
        return word.surface in _INTERCHANGEABLE
    if part.analysis.lemma in _NEGATIVES:
        return word.analysis.lemma in _NEGATIVES
    return is_same_word(part, word)
