"""What a look-up returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from kakiwake.dictionary.senses import Category, Sense, Source
from kakiwake.dictionary.sources import WLSP
from kakiwake.messages import Message


class Context(NamedTuple):
    """Where the word was met."""

    sentence: str
    start: int
    end: int


class AmbiguousWord(NamedTuple):
    """A word in its sentence, and the senses that it may have there."""

    context: Context
    senses: Sequence[Sense]


class Related(NamedTuple):
    """A category that 分類語彙表 puts the word in, and its neighbours there."""

    category: Category
    words: tuple[str, ...]


class Heading(NamedTuple):
    source: Source
    # How the source spells and reads the word, where that differs from the entry.
    listed_as: str


@dataclass(frozen=True)
class Entry:
    # As it was written, and in its dictionary form: 量った, 量る.
    word: str
    lemma: str
    reading: str = ""
    senses: tuple[Sense, ...] = ()
    homophones: tuple[str, ...] = ()
    tip: str = ""
    related: tuple[Related, ...] = ()
    # The defined words that a compound is made of.
    parts: tuple[str, ...] = ()
    context: Context | None = None
    # Dictionaries that could not be read, and so are missing from this entry.
    problems: tuple[Message, ...] = ()

    @property
    def sources(self) -> list[Source]:
        """Those to credit."""
        sources = list(dict.fromkeys(sense.source for sense in self.senses))
        shows_wlsp = self.related or any(sense.categories for sense in self.senses)
        return [*sources, WLSP] if shows_wlsp else sources

    @property
    def leading_senses(self) -> list[Sense]:
        """Those of the first source that knows the word as it is read here."""
        fitting = (sense for sense in self.senses if sense.reading in ("", self.reading))
        first = next(fitting, self.senses[0] if self.senses else None)
        return [sense for sense in self.senses if first and sense.source == first.source]

    @property
    def needs_model(self) -> bool:
        """Whether a model has yet to choose the sense in context."""
        chosen = any(sense.in_context for sense in self.senses)
        return self.context is not None and bool(self.senses) and not chosen

    def sections(self) -> list[tuple[Heading, list[Sense]]]:
        return [(heading, list(senses)) for heading, senses in groupby(self.senses, self._heading)]

    def _heading(self, sense: Sense) -> Heading:
        if sense.reading not in ("", self.reading):
            return Heading(sense.source, f"{sense.word}【{sense.reading}】")
        return Heading(sense.source, "" if sense.word == self.lemma else sense.word)
