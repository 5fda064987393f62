"""What the dictionaries say, as plain values."""

import hashlib
import re
from dataclasses import dataclass

from kakiwake.dictionary.guide import Example
from kakiwake.language.script import KANJI_CLASS, has_kanji
from kakiwake.messages import Message, bilingual

_INFLECTING_ENDS = "うくぐすつぬぶむるい"


@dataclass(frozen=True)
class Source:
    """A dictionary, and the credit that goes with whatever is shown from it."""

    key: str
    name: str
    name_ja: str
    credit: str = ""
    licence: str = ""
    url: str = ""

    @property
    def title(self) -> Message:
        return bilingual(self.name, self.name_ja)


@dataclass(frozen=True)
class Category:
    """A 分類語彙表 category: 1.3132, with the path 体, 活動, 言語, 問答."""

    number: str
    path: tuple[str, ...]

    @property
    def label(self) -> str:
        return " › ".join(self.path)

    def __str__(self) -> str:
        return f"{self.number} {self.label}"


@dataclass(frozen=True)
class Member:
    """A word's place in a category. Near synonyms share a paragraph, and the nearest a line."""

    number: str
    paragraph: int
    line: int
    word: str
    reading: str


@dataclass(frozen=True)
class Sense:
    source: Source
    word: str
    # Hiragana; empty where the source gives none, as WordNet does.
    reading: str
    definition: str
    # An example in which the word could not be found has an empty span.
    examples: tuple[Example, ...] = ()
    note: str = ""
    # "noun", "verb", "adjective" or "adverb"; empty where the source does not say.
    part_of_speech: str = ""
    synset: str = ""
    synonyms: tuple[str, ...] = ()
    # WordNet's examples belong to the synset: these show a synonym, which their span marks.
    synonym_examples: tuple[Example, ...] = ()
    categories: tuple[Category, ...] = ()
    in_context: bool = False

    @property
    def id(self) -> str:
        """The same in every build, for as long as the source says the same."""
        key = self.synset or hashlib.sha256(self.definition.encode()).hexdigest()[:8]
        return f"{self.source.key}:{self.word}:{key}"


def example_of(word: str, text: str) -> Example:
    """The text with the word marked in it, inflected or not; an empty span if it is not there."""
    inflects = has_kanji(word) and word[-1] in _INFLECTING_ENDS
    stem = word[:-1] if inflects else word
    # A lone kanji beside another is part of some other word: 手 in 相手.
    apart = rf"(?<![{KANJI_CLASS}])" if len(stem) == 1 else ""
    if inflects:
        ending = "(?:(?![たてだでよ])[ぁ-ん]|(?=[ぁ-ん]))"
    else:
        ending = rf"(?![{KANJI_CLASS}])" if len(stem) == 1 else ""
    # The patterns do not hold the word, so that a handful serve every word.
    start = text.find(stem)
    while start >= 0:
        rest = re.compile(ending).match(text, start + len(stem))
        if rest and re.compile(apart).match(text, start):
            return Example(text, start, rest.end())
        start = text.find(stem, start + 1)
    return Example(text, 0, 0)
