"""Set phrases in which one word is certainly the wrong homophone: 肝に命じる."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kakiwake.check.homophones.candidates import is_deliberate
from kakiwake.check.homophones.spellings import list_rows
from kakiwake.check.homophones.suspicion import Suspicion, whole_word
from kakiwake.check.homophones.tables import IDIOMS
from kakiwake.language.script import KANJI_CLASS
from kakiwake.language.words import split_words

# Not certainty: titles and puns bend idioms on purpose.
_CHANCE = 0.9
_LAST_KANJI = re.compile(f"[{KANJI_CLASS}]*$")


class _Slip(NamedTuple):
    before: str
    wrong: str
    right: str
    after: str


class Idioms:
    def __init__(self) -> None:
        self._by_first: dict[str, list[_Slip]] = defaultdict(list)
        for (row,) in list_rows(IDIOMS):
            before, wrongs, right, after = re.split("[{|}]", row)
            for wrong in wrongs.split(","):
                self._by_first[wrong[0]].append(_Slip(before, wrong, right, after))

    def suspicions(self, sentence: str) -> Iterator[Suspicion]:
        for at, character in enumerate(sentence):
            for slip in self._by_first.get(character, ()):
                first, phrase = at - len(slip.before), slip.before + slip.wrong + slip.after
                if first >= 0 and sentence.startswith(phrase, first):
                    yield from _marked(sentence, first, at, slip)


def _marked(sentence: str, first: int, at: int, slip: _Slip) -> Iterator[Suspicion]:
    words, stop = split_words(sentence), at + len(slip.wrong)
    own = [word for word in words if word.start < stop and word.end > at]
    # The phrase's letters may also be the end of one word and the start of the next.
    starts_a_word = any(word.start == first for word in words)
    if starts_a_word and not is_deliberate(
        sentence, first, stop + len(slip.after), own[-1].analysis
    ):
        start, end = whole_word(words, own[0].start, own[-1].end)
        if end - start == 1:
            # The tagger cuts 一発 in two, where a reader sees 危機一発.
            start = min(start, at - len(_LAST_KANJI.findall(slip.before)[0]))
            end = max(end, stop + len(_LAST_KANJI.findall(slip.after[::-1])[0]))
        yield Suspicion(
            start, end, (sentence[start:at] + slip.right + sentence[stop:end],), _CHANCE
        )
