"""What the dictionaries say, as plain values."""

import hashlib
import re
from dataclasses import dataclass
from typing import NamedTuple

from kakiwake.dictionary.guide import Example
from kakiwake.language.script import KANJI_CLASS, has_kanji
from kakiwake.messages import Message, bilingual

USERS_PREFIX = "user/"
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

    @property
    def is_users(self) -> bool:
        return self.key.startswith(USERS_PREFIX)


@dataclass(frozen=True)
class Category:
    """A 分類語彙表 category: 1.3132, with the path 体, 活動, 言語, 問答."""

    number: str
    path: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def label(self) -> str:
        return " › ".join(self.path)

    def __str__(self) -> str:
        return f"{self.label} ({self.number})"


@dataclass(frozen=True)
class Member:
    """A word's place in a category. Near synonyms share a paragraph, and the nearest a line."""

    number: str
    paragraph: int
    line: int
    word: str
    reading: str


@dataclass(frozen=True)
class Idiom:
    # The usual spelling first. Each marks the entry's word.
    forms: tuple[Example, ...]
    reading: str

    @property
    def text(self) -> str:
        return self.forms[0].text

    def is_spelt(self, spelling: str) -> bool:
        return any(form.text == spelling for form in self.forms)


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
    # In English; empty where the source has none.
    gloss: str = ""
    # Short phrases with the words that the sense typically goes with.
    phrases: tuple[Example, ...] = ()
    # The spellings of the set form that has this sense, if the word alone does not.
    idiom: Idiom | None = None
    categories: tuple[Category, ...] = ()
    # How those were linked to it: see docs/alignment.md.
    category_origin: str = ""
    in_context: bool = False
    # Those of the word's kana spellings that sound otherwise: やっぱり, of やはり.
    other_readings: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The same in every build, for as long as the source says the same."""
        said = self.reading + self.gloss if self.gloss else self.definition
        key = self.synset or hashlib.sha256(said.encode()).hexdigest()[:8]
        # Mere glosses serve all of a word's spellings.
        name = self.reading if self.definition == self.gloss else self.word
        return f"{self.source.key}:{name}:{key}"

    @property
    def folded(self) -> bool:
        """WordNet's senses are English ones in translation, to be shown only when asked for."""
        return bool(self.synset)

    @property
    def in_japanese(self) -> bool:
        return not self.definition.isascii() and self.definition != self.gloss

    def is_read(self, reading: str) -> bool:
        if self.reading in ("", reading) or reading in self.other_readings:
            return True
        return bool(self.idiom and self.idiom.reading == reading)


class Likeness(NamedTuple):
    """Cosines between a word in its sentence and one of its senses, to the model."""

    # The word, with the word in the examples.
    use: float
    # Its sentence, with the examples.
    passage: float
    # The word, with the definition.
    definition: float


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
