"""The project's own two dictionaries as senses: the core dictionary and the usage guide."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from kakiwake.dictionary.core import CoreWord, SenseKey, load_core, load_labels
from kakiwake.dictionary.guide import Example, GuideGroup, GuideWord, load_guide
from kakiwake.dictionary.jmdict import english_key
from kakiwake.dictionary.senses import Sense
from kakiwake.dictionary.sources import CORE, GUIDE


def senses(spelling: str) -> list[Sense]:
    """The core's, then the guide's unless a core entry of that very spelling covers them."""
    words = core_words(spelling)
    covered = {word.reading for word in words if word.spelling == spelling}
    guided = (word for word in _guide_words().get(spelling, ()) if word.reading not in covered)
    return [
        *(sense for word in words for sense in core_senses(word)),
        *_idioms().get(spelling, ()),
        *(sense for word in guided for sense in _guide_senses(word)),
    ]


def defines(spelling: str) -> bool:
    return spelling in _core_words() or spelling in _guide_words() or spelling in _idioms()


def all_senses() -> Iterator[Sense]:
    for word in load_core():
        yield from core_senses(word)
    for spelling in _guide_words():
        yield from (sense for sense in senses(spelling) if sense.source == GUIDE)


def core_words(spelling: str) -> list[CoreWord]:
    """Those whose usual spelling it is come first."""
    return sorted(_core_words().get(spelling, ()), key=lambda word: word.spelling != spelling)


def core_senses(word: CoreWord) -> list[Sense]:
    kinds = {kind.rpartition("-")[2] for kind in word.parts_of_speech}
    return [
        Sense(
            CORE,
            word.spelling,
            word.reading,
            sense.definition,
            tuple(sense.examples),
            part_of_speech=kinds.copy().pop() if len(kinds) == 1 else "",
            gloss=sense.gloss,
            phrases=tuple(sense.phrases),
            idiom=sense.idiom,
            other_readings=word.other_readings,
        )
        for sense in word.senses
    ]


def labels_of(sense: Sense) -> tuple[str, ...]:
    """A core sense's model-labelled 分類語彙表 numbers, best first."""
    key = SenseKey(sense.word, sense.reading, sense.gloss)
    return load_labels().get(key, ()) if sense.source == CORE else ()


def uses(spelling: str) -> Iterator[Example]:
    """Every example and phrase that shows the word."""
    for sense in senses(spelling):
        yield from (*sense.examples, *sense.phrases)
    for word in _guide_words().get(spelling, ()):
        yield from word.phrases


def group(reading: str) -> GuideGroup | None:
    return _guide_groups().get(reading)


def words_read(reading: str) -> list[str]:
    found = group(reading)
    guided = [word.spelling for word in found.words] if found else []
    return guided + _core_readings().get(reading, [])


def glossed_as(english: str) -> list[Sense]:
    """The core's senses with this gloss. A word's commoner senses come first."""
    found = sorted(_core_glosses().get(english_key(english), ()), key=lambda each: each[1])
    return [core_senses(word)[number] for word, number in found]


def _guide_senses(word: GuideWord) -> list[Sense]:
    return [
        Sense(GUIDE, word.spelling, word.reading, s.definition, s.examples) for s in word.senses
    ]


@cache
def _guide_groups() -> dict[str, GuideGroup]:
    return {group.reading: group for group in load_guide()}


@cache
def _guide_words() -> dict[str, list[GuideWord]]:
    words = defaultdict(list)
    for word in (word for group in load_guide() for word in group.words):
        words[word.spelling].append(word)
    return dict(words)


@cache
def _core_words() -> dict[str, list[CoreWord]]:
    words = defaultdict(list)
    for word in load_core():
        for spelling in word.spellings:
            words[spelling].append(word)
    return dict(words)


@cache
def _core_readings() -> dict[str, list[str]]:
    spellings = defaultdict(list)
    for word in load_core():
        spellings[word.reading].append(word.spelling)
    return dict(spellings)


@cache
def _core_glosses() -> dict[str, list[tuple[CoreWord, int]]]:
    places = defaultdict(list)
    for word in load_core():
        for number, sense in enumerate(word.senses):
            for gloss in english_key(sense.gloss)[1:].split(","):
                places[english_key(gloss)].append((word, number))
    return dict(places)


@cache
def _idioms() -> dict[str, list[Sense]]:
    idioms = defaultdict(list)
    for word in (word for word in load_core() if any(sense.idiom for sense in word.senses)):
        for sense in core_senses(word):
            for form in sense.idiom.forms if sense.idiom else ():
                idioms[form.text].append(sense)
    return dict(idioms)
