"""Every dictionary at hand, as one: the guide, the user's own and the downloaded ones."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Self

from kakiwake.dictionary.guide import GuideGroup, load_guide
from kakiwake.dictionary.headwords import unidic_lemma
from kakiwake.dictionary.links import shipped_links
from kakiwake.dictionary.senses import Category, Member, Sense, Source
from kakiwake.dictionary.sources import GUIDE, WLSP, WORDNET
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
        return [GUIDE, *(source for store in self._stores for source in store.sources.values())]

    def problems(self) -> list[Message]:
        """Why a file that is there could not be read."""
        return list(filter(None, [*(store.problem for store in self._stores), self._table_problem]))

    def defines(self, word: str) -> bool:
        return word in _guide_senses() or any(store.has(word) for store in self._stores)

    def senses(self, word: str) -> list[Sense]:
        """The guide's first. WordNet's come last: it takes homophones for synonyms."""
        stored = [sense for store in self._stores for sense in store.senses(word)]
        stored.sort(key=lambda sense: sense.source == WORDNET)
        return _guide_senses().get(word, []) + stored

    def all_senses(self) -> Iterator[Sense]:
        for senses in _guide_senses().values():
            yield from senses
        for store in self._stores:
            yield from store.all_senses()

    def group(self, reading: str) -> GuideGroup | None:
        return _guide_groups().get(reading)

    def words_read(self, reading: str) -> list[str]:
        """The defined words with this reading, the guide's first."""
        group = self.group(reading)
        words = [word.spelling for word in group.words] if group else []
        for store in self._stores if reading else ():
            words += filter(has_kanji, store.words_read(reading))
        return list(dict.fromkeys(words))

    def category(self, number: str) -> Category | None:
        return next(filter(None, (store.category(number) for store in self._stores)), None)

    def categories_of(self, sense: Sense) -> tuple[Category, ...]:
        """Those that the alignment table links it to, best first. None without 分類語彙表."""
        if self._table_problem or not any(WLSP.key in store.sources for store in self._stores):
            return ()
        try:
            links = shipped_links().get(sense.id, ())
        except KakiwakeError as error:
            self._table_problem = error.args[0]
            return ()
        return tuple(filter(None, (self.category(link.number) for link in links)))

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

    def _places_as_spelled(self, word: str) -> list[Member]:
        spellings = (word, f"{word}する") if word else ()
        return [
            place
            for spelling in spellings
            for store in self._stores
            for place in store.places(spelling)
        ]


@cache
def _guide_groups() -> dict[str, GuideGroup]:
    return {group.reading: group for group in load_guide()}


@cache
def _guide_senses() -> dict[str, list[Sense]]:
    senses = defaultdict(list)
    for word in (word for group in load_guide() for word in group.words):
        for sense in word.senses:
            senses[word.spelling].append(
                Sense(GUIDE, word.spelling, word.reading, sense.definition, sense.examples)
            )
    return dict(senses)
