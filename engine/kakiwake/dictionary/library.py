"""Every dictionary at hand, as one: the shipped ones, the user's own and the downloaded ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from kakiwake.dictionary import jmdict, written
from kakiwake.dictionary.headwords import unidic_lemma
from kakiwake.dictionary.links import Link, Origin, shipped_links
from kakiwake.dictionary.sense_counts import commonest_first
from kakiwake.dictionary.senses import Category, Member, Sense, Source
from kakiwake.dictionary.sources import JMDICT, SHIPPED, WLSP
from kakiwake.dictionary.store import DATABASE_NAME, Store
from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder, prepared_path
from kakiwake.language.script import has_kanji
from kakiwake.language.words import split_words
from kakiwake.messages import Message


def user_dictionary_folder() -> Path:
    return data_folder() / "user-dictionaries"


class Library:
    """Use in a `with` block. Opening is cheap, and no file stays locked against a new set-up."""

    def __init__(self) -> None:
        paths = [*sorted(user_dictionary_folder().glob("*.sqlite")), prepared_path(DATABASE_NAME)]
        self._stores = [Store(path) for path in paths if path.exists()]
        self._table_problem: Message | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for store in self._stores:
            store.close()

    def sources(self) -> list[Source]:
        return [*SHIPPED, *(source for store in self._stores for source in store.sources.values())]

    def problems(self) -> list[Message]:
        """Why a file that is there could not be read."""
        return list(filter(None, [*(store.problem for store in self._stores), self._table_problem]))

    def defines(self, word: str) -> bool:
        return (
            written.defines(word)
            or any(store.has(word) for store in self._stores)
            or bool(jmdict.spelt(word))
        )

    def senses(self, *spellings: str) -> list[Sense]:
        """Of one word's spellings. WordNet's come last, and only if no other's are in Japanese."""
        own = [sense for spelling in spellings for sense in written.senses(spelling)]
        own.sort(key=lambda sense: SHIPPED.index(sense.source))
        stored = self.stored_senses(*spellings)
        glossed: dict[tuple[str, str], Sense] = {}
        for article, form in (found for each in spellings for found in jmdict.spelt(each)):
            for sense in article.senses(form):
                glossed.setdefault((sense.reading, sense.gloss), sense)
        senses = [*own, *(sense for sense in stored if not sense.folded), *glossed.values()]
        if not any(sense.in_japanese for sense in senses):
            senses += commonest_first(sense for sense in stored if sense.folded)
        return list(dict.fromkeys(senses))

    def stored_senses(self, *spellings: str) -> list[Sense]:
        return [
            sense for store in self._stores for word in spellings for sense in store.senses(word)
        ]

    def all_senses(self) -> Iterator[Sense]:
        """All but JMdict's."""
        yield from written.all_senses()
        for store in self._stores:
            yield from store.all_senses()

    def words_read(self, reading: str) -> list[str]:
        """The words in kanji with this reading: the guide's first, none of JMdict's rare ones."""
        if not reading:
            return []
        words = written.words_read(reading)
        words += (form.spelling for form in jmdict.read_as(reading) if form.common)
        for store in self._stores:
            words += store.words_read(reading)
        return list(filter(has_kanji, dict.fromkeys(words)))

    def category(self, number: str) -> Category | None:
        return next(filter(None, (store.category(number) for store in self._stores)), None)

    def categorised(self, senses: Sequence[Sense]) -> list[Sense]:
        """One word's senses with their categories, best first. None without 分類語彙表."""
        if not any(WLSP.key in store.sources for store in self._stores):
            return list(senses)
        glossed = Counter(sense.reading for sense in senses if sense.source == JMDICT)
        found = []
        for sense in senses:
            links = self._links(
                sense, is_alone=sense.source == JMDICT and glossed[sense.reading] == 1
            )
            categories = tuple(filter(None, (self.category(link.number) for link in links)))
            origin = links[0].origin if categories else ""
            found.append(replace(sense, categories=categories, category_origin=origin))
        return found

    def category_numbers(self) -> list[str]:
        return [number for store in self._stores for number in store.category_numbers()]

    def members(self, number: str, paragraph: int | None = None) -> list[Member]:
        """A category's words, or those of one paragraph, in the book's order."""
        return [member for store in self._stores for member in store.members(number, paragraph)]

    def places(self, word: str, reading: str = "") -> list[Member]:
        """Where 分類語彙表 lists the word, alone or with する; or else its UniDic lemma."""
        places = self._places_as_spelled(word)
        if not places and len(parts := split_words(word)) == 1:
            analysis = parts[0].analysis
            if reading in ("", analysis.base_reading):
                places = self._places_as_spelled(unidic_lemma(parts[0]))
                reading = analysis.base_reading
        read_so = [place for place in places if place.reading in (reading, f"{reading}する")]
        return read_so or places

    def _links(self, sense: Sense, is_alone: bool) -> Sequence[Link]:
        if labels := written.labels_of(sense):
            return [Link(number, 1, Origin.LABEL) for number in labels]
        if is_alone and len(numbers := _own_numbers(self.places(sense.word, sense.reading))) == 1:
            return [Link(numbers[0], 1, Origin.ONLY_NUMBER)]
        try:
            return () if self._table_problem else shipped_links().get(sense.id, ())
        except KakiwakeError as error:
            self._table_problem = error.args[0]
            return ()

    def _places_as_spelled(self, word: str) -> list[Member]:
        spellings = (word, f"{word}する") if word else ()
        return [
            place
            for spelling in spellings
            for store in self._stores
            for place in store.places(spelling)
        ]


def _own_numbers(places: Sequence[Member]) -> list[str]:
    """Without those of the word with する, if it is also listed alone."""
    alone = [place for place in places if not place.word.endswith("する")]
    return list(dict.fromkeys(place.number for place in alone or places))
