"""Cuts a paragraph into sentences of bounded length."""

import re
from collections.abc import Iterable, Iterator

from kakiwake.language.script import JAPANESE_CLASS

LONGEST = 300
# A full stop in ASCII is also in numbers, names and abbreviations, such as 3.5, 表.csv and Fig. 1.
_FULL_STOP = rf"""[。｡！？!?] | ． (?! (?<=\d．)\d | (?<=[A-ZＡ-Ｚ]．)[A-ZＡ-Ｚ]． )
    | (?<=[{JAPANESE_CLASS}]) \. (?![.0-9A-Za-z]) | (?<=[るたすだいんう]) \. (?=[0-9A-Z])
    | (?<=[\])]) \. (?=[ ]*[{JAPANESE_CLASS}])"""
_SENTENCE = re.compile(rf"\S.*?(?:(?:{_FULL_STOP})+[」』）)]*|$)", re.MULTILINE | re.VERBOSE)
# Where an endless sentence is cut, best first. Kana before a kanji is nearly always a word's end.
_PAUSES = [re.compile(pause) for pause in (r".*[、，,\s]", r".*[ぁ-ん](?=[一-鿿ァ-ヶ])", r".*")]


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Start and end of each sentence; together they hold every character but white space."""
    for match in _SENTENCE.finditer(text):
        start, end = match.span()
        while end - start > LONGEST:
            pauses = (pause.match(text, start + LONGEST // 2, start + LONGEST) for pause in _PAUSES)
            cut = next(pause for pause in pauses if pause).end()
            yield start, cut
            start = cut
        yield start, end


def sentences_of(lines: Iterable[str]) -> list[str]:
    return [line[start:end] for line in lines for start, end in split_sentences(line)]
