"""What a look-up returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from kakiwake.dictionary.senses import Category, Idiom, Sense, Source
from kakiwake.dictionary.sources import CORE, JMDICT, WLSP
from kakiwake.messages import Message


class Context(NamedTuple):
    """Where the word was met."""

    sentence: str
    start: int
    end: int


class AmbiguousWord(NamedTuple):
    """A word in its sentence, and the senses that it may have there."""

    context: Context
    # As the tagger reads it.
    reading: str
    senses: tuple[Sense, ...]
    # Those of the senses' idioms that stand there whole.
    idioms: tuple[Idiom, ...] = ()


class Related(NamedTuple):
    """A category that 分類語彙表 puts the word in, and its neighbours there."""

    category: Category
    words: tuple[str, ...]


class CategoryWords(NamedTuple):
    """A whole category. Near synonyms share a paragraph."""

    category: Category
    paragraphs: tuple[tuple[str, ...], ...]


class Hit(NamedTuple):
    """A word that a search in English found."""

    word: str
    reading: str
    gloss: str


class Heading(NamedTuple):
    source: Source
    # How the source spells and reads the word, or the idiom, where that differs from the entry.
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
    # The defined words that a compound or an idiom is made of.
    parts: tuple[str, ...] = ()
    hits: tuple[Hit, ...] = ()
    context: Context | None = None
    # The choice of the sense in context, for as long as a model may yet change it.
    choice: AmbiguousWord | None = None
    # Dictionaries that could not be read, and so are missing from this entry.
    problems: tuple[Message, ...] = ()

    @property
    def sources(self) -> list[Source]:
        """Those to credit."""
        sources = list(dict.fromkeys(sense.source for sense in self.senses))
        sources += [each for each in (CORE, JMDICT) if self.hits and each not in sources]
        shows_wlsp = self.related or any(sense.categories for sense in self.senses)
        return [*sources, WLSP] if shows_wlsp else sources

    @property
    def sense(self) -> Sense | None:
        """The one that the word has in its sentence, if that is sure enough."""
        return next((sense for sense in self.senses if sense.in_context), None)

    @property
    def gloss(self) -> str:
        """In English: of the sense in context, or else of the word's first."""
        senses = [*filter(None, [self.sense]), *self.senses]
        glossed = (each for each in senses if each.gloss and each.is_read(self.reading))
        return next((each.gloss for each in glossed if each.in_context or not each.idiom), "")

    @property
    def leading_senses(self) -> list[Sense]:
        """Those of the first source that knows the word as it is read here."""
        fitting = (sense for sense in self.senses if sense.is_read(self.reading))
        first = next(fitting, self.senses[0] if self.senses else None)
        return [sense for sense in self.senses if first and sense.source == first.source]

    @property
    def own_senses(self) -> list[Sense]:
        """The leading ones, without those of the spelling's other readings and of other idioms."""
        leading = self.leading_senses
        own = [s for s in leading if not s.idiom or s.idiom.is_spelt(self.lemma)] or leading
        return [each for each in own if each.is_read(self.reading)] or own

    def sole_category(self, shown: Sequence[Sense]) -> Category | None:
        """The word's, where no shown sense is linked. An idiom's would not be its word's."""
        is_sole = len(self.related) == 1 and not any(s.categories or s.idiom for s in shown)
        return self.related[0].category if is_sole else None

    @property
    def needs_model(self) -> bool:
        """Whether a model has yet to weigh the senses."""
        return self.choice is not None

    def sections(self) -> list[tuple[Heading, list[Sense]]]:
        return [(heading, list(senses)) for heading, senses in groupby(self.senses, self._heading)]

    def _heading(self, sense: Sense) -> Heading:
        if sense.idiom:
            return Heading(
                sense.source, "" if sense.idiom.is_spelt(self.lemma) else sense.idiom.text
            )
        if not sense.is_read(self.reading):
            return Heading(sense.source, f"{sense.word}【{sense.reading}】")
        return Heading(sense.source, "" if sense.word == self.lemma else sense.word)
