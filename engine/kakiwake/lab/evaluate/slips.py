"""The slip rules on clean text, and on the same text with slips planted in it."""

import random
import re
from collections.abc import Callable, Iterable, Iterator

from kakiwake.check.finding import Finding
from kakiwake.check.sentence import quotations_after
from kakiwake.check.slips.rules import find_slips
from kakiwake.language.sentences import split_sentences
from kakiwake.language.words import Word, split_words

_SENTENCES_A_KIND = 400


def _doubled(word: Word) -> str:
    return word.surface * 2


def _is_loanword(word: Word) -> bool:
    return bool(re.fullmatch("[ァ-ヺー]{5,}", word.surface))


def _swapped(word: Word) -> str:
    middle, text = len(word.surface) // 2, word.surface
    return text[: middle - 1] + text[middle] + text[middle - 1] + text[middle + 1 :]


# Slips as fingers make them, whether or not a rule covers them: which words, and what they become.
_PLANTS: dict[str, tuple[Callable[[Word], bool], Callable[[Word], str]]] = {
    "a particle doubled": (lambda word: word.analysis.pos[1] in ("格助詞", "係助詞"), _doubled),
    "a word doubled": (
        lambda word: len(word.surface) > 1 and word.analysis.pos[0] in ("名詞", "動詞", "助動詞"),
        _doubled,
    ),
    "an ending's last kana doubled": (
        lambda word: word.analysis.pos[0] == "助動詞",
        lambda word: word.surface + word.surface[-1],
    ),
    "a verb left in its plain form": (
        lambda word: word.analysis.pos[0] == "動詞" and word.analysis.inflection[:2] == "連用",
        lambda word: word.analysis.base,
    ),
    "two kana of a loanword swapped": (_is_loanword, _swapped),
}


def marks(lines: Iterable[str]) -> Iterator[tuple[str, Finding]]:
    """Each with its sentence. As in a document, dialogue is left alone."""
    for line in lines:
        for start, end in split_sentences(line):
            for slip in find_slips(line[start:end]):
                if not quotations_after(line[: start + slip.start], 0):
                    yield line[start:end], slip


def planted_and_found(lines: list[str]) -> dict[str, tuple[int, int]]:
    """For each kind of slip. One is found if a first suggestion gives the sentence back."""
    narration = (line for line in lines if "「" not in line)
    sentences = [line[start:end] for line in narration for start, end in split_sentences(line)]
    chance = random.Random(0)
    chance.shuffle(sentences)
    return {kind: _plant(sentences, chance, *how) for kind, how in _PLANTS.items()}


def _plant(
    sentences: list[str],
    chance: random.Random,
    suits: Callable[[Word], bool],
    spoil: Callable[[Word], str],
) -> tuple[int, int]:
    planted = found = 0
    for sentence in sentences:
        if words := [w for w in split_words(sentence) if suits(w) and spoil(w) != w.surface]:
            word = chance.choice(words)
            text = sentence[: word.start] + spoil(word) + sentence[word.end :]
            mended = (text[: s.start] + s.suggestions[0] + text[s.end :] for s in find_slips(text))
            planted, found = planted + 1, found + (sentence in mended)
            if planted == _SENTENCES_A_KIND:
                break
    return planted, found
