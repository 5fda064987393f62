"""Looks words up in every dictionary at hand."""

import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from kakiwake.dictionary.entry import Context, Entry, Related
from kakiwake.dictionary.guide import GuideGroup
from kakiwake.dictionary.headwords import (
    Headword,
    headwords,
    is_content,
    runs_at,
    runs_over,
    unidic_lemma,
)
from kakiwake.dictionary.in_context import mark_sense
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.sense_counts import commonest_first
from kakiwake.dictionary.senses import Member, Source
from kakiwake.dictionary.sources import GUIDE
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import has_kanji, kanji_of, to_hiragana
from kakiwake.language.words import Word, split_words
from kakiwake.messages import Message

if TYPE_CHECKING:
    from kakiwake.model.language_model import LanguageModel

MAX_WORD_LENGTH = 100
_RELATED_WORDS = 12


class Dictionary:
    """Works on the usage guide alone, and sees other dictionaries as soon as they are installed.

    Without a model a look-up takes milliseconds, from any thread, but marks the sense in context
    only where there is no choice.
    """

    def __init__(self, model: "LanguageModel | None" = None) -> None:
        self.model = model

    def warm_up(self) -> None:
        """Loads the guide and the tables now, so that the first look-up need not."""
        self.lookup("意外")

    def lookup(self, word: str, context: str | None = None) -> Entry:
        """`word` may be inflected, or be the dictionary form of a word inflected in `context`."""
        word = unicodedata.normalize("NFC", word).strip()
        if not 0 < len(word) <= MAX_WORD_LENGTH:
            raise KakiwakeError(
                Message("Give a word of 1 to {limit} characters.", limit=MAX_WORD_LENGTH)
            )
        with Library() as library:
            if context is None:
                return _search(library, word)
            context = unicodedata.normalize("NFC", context)
            words = split_words(context)
            start, end = _find(word, context, words)
            runs = list(runs_over(words, start, end))
            if runs and (runs[0][0].start, runs[0][-1].end) == (start, end):
                entry = _entry_in(library, context, runs, wanted=[word])
            else:
                entry = replace(_search(library, word), context=Context(context, start, end))
        return mark_sense(self.model, replace(entry, word=word))

    def lookup_at(self, sentence: str, offset: int) -> Entry | None:
        """The longest known word that holds this offset. None on particles and punctuation."""
        runs = runs_at(split_words(sentence), offset)
        if not runs:
            return None
        with Library() as library:
            entry = _entry_in(library, sentence, runs)
        return mark_sense(self.model, entry)

    def compare(self, sentence: str, start: int, end: int, others: Sequence[str]) -> list[Entry]:
        """The span's own word, then each of `others` in its place. Never uses the model."""
        spellings = [sentence[start:end], *others]
        texts = [sentence[:start] + spelling + sentence[end:] for spelling in spellings]
        variants = [
            list(runs_over(split_words(text), start, start + len(spelling)))
            for text, spelling in zip(texts, spellings, strict=True)
        ]
        with Library() as library:
            agreed = _agreed_readings(library, variants)
            entries: list[Entry] = []
            for text, spelling, runs in zip(texts, spellings, variants, strict=True):
                wanted = () if entries else agreed
                entry = _entry_in(library, text, runs, wanted, agreed) if runs else None
                entries.append(entry or Entry(spelling, spelling))
        lemmas = {entry.lemma for entry in entries}
        # Senses borrowed from the very word it is set against would hide the difference.
        return [
            replace(entry, senses=())
            if entry.senses and entry.senses[0].word in lemmas - {entry.lemma}
            else entry
            for entry in entries
        ]

    def sources(self) -> list[Source]:
        with Library() as library:
            return library.sources()


def _search(library: Library, typed: str) -> Entry:
    word = typed if library.defines(typed) else unicodedata.normalize("NFKC", typed)
    runs = list(runs_over(split_words(word), 0, len(word)))
    if not has_kanji(word) and library.words_read(reading := to_hiragana(word)):
        # Kana alone do not say which homophone is meant.
        return _entry(library, typed, Headword(word, reading), [])
    if library.defines(word) or not runs:
        reading = "".join(part.analysis.reading for part in runs[0]) if runs else ""
        headword = _as_listed(library, Headword(word, reading))
        return _entry(library, typed, headword, runs[0] if runs else [])
    return replace(_entry_in(library, word, runs), word=typed, context=None)


def _find(word: str, sentence: str, words: list[Word]) -> tuple[int, int]:
    """The first place where it is a word of its own, or else the first where it is spelt."""
    for part in words:
        for run in runs_at(words, part.start) if part.surface[0] == word[0] else []:
            if word in (form.spelling for form in headwords(run)):
                return run[0].start, run[-1].end
    if (start := sentence.find(word)) < 0:
        raise KakiwakeError(Message("{word} does not occur in the context.", word=word))
    return start, start + len(word)


def _agreed_readings(library: Library, variants: list[list[Sequence[Word]]]) -> dict[str, str]:
    """The guide's group that holds most of the words: the tagger often misreads the wrong one."""
    forms = [[form.spelling for run in runs for form in headwords(run)] for runs in variants]
    readings = (sense.reading for form in forms[0] for sense in library.senses(form))
    best: dict[str, str] = {}
    most = 1
    for group in filter(None, map(library.group, dict.fromkeys(readings))):
        spellings = {word.spelling for word in group.words}
        if (held := sum(not spellings.isdisjoint(each) for each in forms)) > most:
            best, most = dict.fromkeys(spellings, group.reading), held
    return best


def _entry_in(
    library: Library,
    sentence: str,
    runs: Sequence[Sequence[Word]],
    wanted: Container[str] = (),
    readings: Mapping[str, str] | None = None,
) -> Entry:
    """The first run that a dictionary defines, under a `wanted` spelling if any; else the last."""
    options = [(run, form) for run in runs for form in headwords(run)]
    defined = sorted(
        (option for option in options if library.defines(option[1].spelling)),
        key=lambda option: option[1].spelling not in wanted,
    )
    run, headword = defined[0] if defined else (runs[-1], headwords(runs[-1])[0])
    if readings and headword.spelling in readings:
        headword = Headword(headword.spelling, readings[headword.spelling])
    elif len(run) > 1 or not headword.reading:
        headword = _as_listed(library, headword)
    start, end = run[0].start, run[-1].end
    listed_as = unidic_lemma(run[0]) if len(run) == 1 and not defined else ""
    entry = _entry(library, sentence[start:end], headword, run, listed_as)
    return replace(entry, context=Context(sentence, start, end))


def _as_listed(library: Library, headword: Headword) -> Headword:
    """With a reading that a source gives, where the tagger's is only a guess."""
    readings = [sense.reading for sense in library.senses(headword.spelling) if sense.reading]
    readings += [
        p.reading for p in library.places(headword.spelling) if p.word == headword.spelling
    ]
    if readings and headword.reading not in readings:
        return Headword(headword.spelling, readings[0])
    return headword


def _entry(
    library: Library, word: str, headword: Headword, run: Sequence[Word], listed_as: str = ""
) -> Entry:
    lemma, reading = headword
    group = library.group(reading)
    senses = commonest_first(library.senses(listed_as or lemma))
    if group and (variant := _okurigana_variant(lemma, group)) and variant != listed_as:
        senses[:0] = [sense for sense in library.senses(variant) if sense.source == GUIDE]
    sources = list(dict.fromkeys(sense.source for sense in senses))
    senses.sort(key=lambda sense: (sources.index(sense.source), sense.reading not in ("", reading)))
    kanji = kanji_of(lemma)
    in_group = group and kanji in ("", *(kanji_of(each.spelling) for each in group.words))
    parts = (headwords([part])[0].spelling for part in run if len(run) > 1 and is_content(part))
    return Entry(
        word,
        lemma,
        reading,
        senses=tuple(replace(sense, categories=library.categories_of(sense)) for sense in senses),
        homophones=tuple(each for each in library.words_read(reading) if kanji_of(each) != kanji),
        tip=group.tip if group and in_group else "",
        related=tuple(_related(library, headword)) if senses or has_kanji(lemma) else (),
        parts=tuple(filter(library.defines, dict.fromkeys(parts))),
        problems=tuple(library.problems()),
    )


def _okurigana_variant(spelling: str, group: GuideGroup) -> str | None:
    """The guide's 表す for 表わす."""
    spellings = [word.spelling for word in group.words]
    same = (each for each in spellings if kanji_of(each) == kanji_of(spelling))
    return None if spelling in spellings else next(same, None)


def _related(library: Library, headword: Headword) -> Iterator[Related]:
    places: dict[str, Member] = {}
    for place in library.places(*headword):
        places.setdefault(place.number, place)
    for number, place in places.items():
        members = library.members(number, place.paragraph)
        members.sort(key=lambda member: abs(member.line - place.line))
        words = dict.fromkeys(member.word for member in members)
        others = [word for word in words if word not in (place.word, headword.spelling)]
        if category := library.category(number):
            yield Related(category, tuple(others[:_RELATED_WORDS]))
