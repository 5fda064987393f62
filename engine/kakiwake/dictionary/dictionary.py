"""Looks words up in every dictionary at hand."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from kakiwake.dictionary import jmdict, written
from kakiwake.dictionary.entries import contrasted, entry_of
from kakiwake.dictionary.entry import CategoryWords, Context, Entry, Hit
from kakiwake.dictionary.headwords import (
    Headword,
    bare,
    headwords,
    runs_at,
    runs_over,
    unidic_lemma,
)
from kakiwake.dictionary.idioms import Match, idioms_at
from kakiwake.dictionary.in_context import mark_sense, put_in_context
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.matching import Found, Run, best_match, longest_match
from kakiwake.dictionary.replacements import Replacements, replacements_at
from kakiwake.dictionary.senses import Source
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import has_kanji, to_hiragana
from kakiwake.language.words import Word, split_words
from kakiwake.messages import Message

if TYPE_CHECKING:
    from kakiwake.model.language_model import LanguageModel

MAX_WORD_LENGTH = 100
_MOST_HITS = 20
_KANA = re.compile("[ぁ-ゖァ-ヶー]+")


class Dictionary:
    """Needs no set-up, and sees other dictionaries as soon as they are installed.

    Without a model a look-up takes milliseconds, from any thread, and marks the sense in context
    only where the words around it leave little doubt. `mark_sense` then gives the model its say.
    """

    def __init__(self, model: "LanguageModel | None" = None) -> None:
        self.model = model

    def warm_up(self) -> None:
        """Loads the dictionaries and the tables now, so that the first look-up need not."""
        self.lookup("意外")
        self.lookup_at("手が足りない。", 0)
        self.search("word")

    def lookup(self, word: str, context: str | None = None) -> Entry:
        """`word` may be inflected, or be the dictionary form of a word inflected in `context`.

        Without a context it may also be a reading, or English: see the entry's `hits`.
        """
        word = _checked(word)
        with Library() as library:
            if context is None:
                entry, hits = _search(library, word), tuple(self.search(word))
                # The tagger would run an English phrase together.
                return replace(Entry(word, word) if hits and not entry.senses else entry, hits=hits)
            context = unicodedata.normalize("NFC", context)
            place = Context(context, *_find(word, context, split_words(context)))
            return mark_sense(self.model, replace(_selected(library, place, word), word=word))

    def lookup_at(self, sentence: str, offset: int) -> Entry | None:
        """The longest known word or idiom at this offset. None on particles and punctuation."""
        words = split_words(sentence)
        if not (runs := runs_at(words, offset)):
            return None
        with Library() as library:
            found = longest_match(library, sentence, runs)
            idioms = idioms_at(words, runs[-1][0].start, runs[-1][0].end)
            if idioms and len(idioms[0].words) >= len(found.run):
                found = _as_found(idioms[0])
            return mark_sense(
                self.model, put_in_context(library, _entry_in(library, sentence, found))
            )

    def lookup_span(self, sentence: str, start: int, end: int) -> Entry:
        """What a user has selected. If no dictionary has it whole, the entry has only `parts`."""
        selected = sentence[start:end]
        word = _checked(selected)
        start += len(selected) - len(selected.lstrip())
        place = Context(sentence, start, start + len(selected.strip()))
        with Library() as library:
            return mark_sense(self.model, _selected(library, place, word))

    def compare(self, sentence: str, start: int, end: int, others: Sequence[str]) -> list[Entry]:
        """The span's own word, then each of `others` in its place. Never uses the model."""
        spellings = [sentence[start:end], *others]
        texts = [sentence[:start] + spelling + sentence[end:] for spelling in spellings]
        variants = [
            list(runs_over(split_words(text), start, start + len(spelling)))
            for text, spelling in zip(texts, spellings, strict=True)
        ]
        agreed = _agreed_readings(variants)
        entries: list[Entry] = []
        with Library() as library:
            for text, spelling, runs in zip(texts, spellings, variants, strict=True):
                if not runs:
                    entries.append(Entry(spelling, spelling))
                    continue
                run, (lemma, reading) = best_match(library, runs, () if entries else agreed)
                found = Found(run, Headword(lemma, agreed.get(lemma, reading)))
                entries.append(_entry_in(library, text, found))
        return contrasted(entries)

    def replacements(self, sentence: str, offset: int) -> Replacements | None:
        """The homophones of the word at this offset, each inflected to stand in its place."""
        with Library() as library:
            return replacements_at(library, sentence, offset)

    def search(self, english: str) -> list[Hit]:
        """The words that English glosses give for it, best first."""
        if not unicodedata.normalize("NFKC", english).isascii():
            return []
        hits = [
            Hit(sense.idiom.text, sense.idiom.reading, sense.gloss)
            if sense.idiom
            else Hit(sense.word, sense.reading, sense.gloss)
            for sense in written.glossed_as(english)
        ]
        listed = [Hit(*form[:2], gloss) for form, gloss in jmdict.glossed_as(english, _MOST_HITS)]
        # JMdict's best is the plain translation, where the core's may be one sense in twenty.
        words: dict[tuple[str, str], Hit] = {}
        for hit in (*listed[:1], *hits, *listed[1:]):
            words.setdefault(hit[:2], hit)
        return list(words.values())[:_MOST_HITS]

    def category(self, number: str) -> CategoryWords | None:
        """None for a number that 分類語彙表 lacks, or if that is not installed."""
        with Library() as library:
            category, members = library.category(number), library.members(number)
        paragraphs = (
            tuple(dict.fromkeys(member.word for member in paragraph))
            for _, paragraph in groupby(members, lambda member: member.paragraph)
        )
        return CategoryWords(category, tuple(paragraphs)) if category else None

    def sources(self) -> list[Source]:
        with Library() as library:
            return library.sources()


def _checked(word: str) -> str:
    word = unicodedata.normalize("NFC", word).strip()
    if not 0 < len(word) <= MAX_WORD_LENGTH:
        raise KakiwakeError(
            Message("Give a word of 1 to {limit} characters.", limit=MAX_WORD_LENGTH)
        )
    return word


def _search(library: Library, typed: str) -> Entry:
    word = typed if library.defines(typed) else unicodedata.normalize("NFKC", typed)
    runs = list(runs_over(split_words(word), 0, len(word)))
    if _KANA.fullmatch(word):
        return _search_kana(library, typed, Headword(word, to_hiragana(word)), runs)
    if library.defines(word) or not runs:
        reading = "".join(part.analysis.reading for part in runs[0]) if runs else ""
        return entry_of(library, typed, Headword(word, reading), runs[0] if runs else [])
    run, headword = best_match(library, runs)
    if not library.defines(headword.spelling):
        run, headword = best_match(library, [bare(run)])
    return entry_of(library, typed, headword, run)


def _search_kana(library: Library, typed: str, kana: Headword, runs: list[Run]) -> Entry:
    """Kana alone do not say which homophone is meant, so all of them are listed."""
    words = library.words_read(kana.reading)
    if not (words or library.defines(kana.spelling)):
        run, headword = best_match(library, runs)
        if (entry := entry_of(library, typed, headword, run)).senses:
            return entry
    words += [form.spelling for form in jmdict.read_as(kana.reading)]
    words = list(dict.fromkeys(words))
    entry = entry_of(library, typed, kana)
    if not entry.senses and (len(words) == 1 or jmdict.are_one_word(words)):
        return entry_of(library, typed, Headword(words[0], kana.reading))
    return replace(entry, homophones=tuple(words))


def _selected(library: Library, place: Context, word: str) -> Entry:
    sentence, start, end = place
    words = split_words(sentence)
    runs = list(runs_over(words, start, end))
    if not runs or (runs[0][0].start, runs[0][-1].end) != (start, end):
        return put_in_context(library, replace(_search(library, word), context=place))
    spans = {(run[0].start, run[-1].end) for run in runs}
    idioms = (_as_found(idiom) for idiom in idioms_at(words, start, end))
    whole = (found for found in idioms if (found.run[0].start, found.run[-1].end) in spans)
    # The 切れ of 糸が切れた is a form of 切れる, though a noun is spelt so.
    wanted = () if word == sentence[start:end] else [word]
    found = next(whole, None) or best_match(library, runs, wanted)
    return put_in_context(library, _entry_in(library, sentence, found))


def _find(word: str, sentence: str, words: list[Word]) -> tuple[int, int]:
    """The first place where it is a word of its own, or else the first where it is spelt."""
    for part in words:
        for run in runs_at(words, part.start) if part.surface[0] == word[0] else []:
            if word in (form.spelling for form in headwords(run)):
                return run[0].start, run[-1].end
    if (start := sentence.find(word)) >= 0:
        return start, start + len(word)
    for part in words:
        if word == unidic_lemma(part) and not has_kanji(part.surface):
            return part.start, part.end
    raise KakiwakeError(Message("{word} does not occur in the context.", word=word))


def _agreed_readings(variants: list[list[Run]]) -> dict[str, str]:
    """The guide's group that holds most of the words: the tagger often misreads the wrong one."""
    forms = [[form.spelling for run in runs for form in headwords(run)] for runs in variants]
    readings = (sense.reading for form in forms[0] for sense in written.senses(form))
    best: dict[str, str] = {}
    most = 1
    for group in filter(None, map(written.group, dict.fromkeys(readings))):
        spellings = {word.spelling for word in group.words}
        if (held := sum(not spellings.isdisjoint(each) for each in forms)) > most:
            best, most = dict.fromkeys(spellings, group.reading), held
    return best


def _as_found(match: Match) -> Found:
    return Found(match.words, Headword(match.idiom.text, match.idiom.reading))


def _entry_in(library: Library, sentence: str, found: Found) -> Entry:
    start, end = found.run[0].start, found.run[-1].end
    entry = entry_of(library, sentence[start:end], found.headword, found.run)
    return replace(entry, context=Context(sentence, start, end))
