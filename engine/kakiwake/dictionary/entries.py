"""Gathers what the dictionaries say of a word into its entry."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kakiwake.dictionary import written
from kakiwake.dictionary.entry import Entry, Related
from kakiwake.dictionary.headwords import Headword, headwords, is_content, unidic_lemma
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.senses import Member, Sense
from kakiwake.dictionary.sources import CORE, GUIDE, JMDICT
from kakiwake.language.script import has_kanji, kanji_of, to_hiragana
from kakiwake.language.words import Word

_RELATED_WORDS = 12


def entry_of(library: Library, word: str, headword: Headword, run: Sequence[Word] = ()) -> Entry:
    """`run` holds the word as the tagger split it, where that is to be trusted."""
    lemma = headword.spelling
    senses = _senses(library, headword, run)
    is_affix = len(run) == 1 and run[0].analysis.pos[0] in ("接頭辞", "接尾辞")
    reading = _listed_reading(library, headword, senses, is_affix)
    sources = list(dict.fromkeys(sense.source for sense in senses))
    senses.sort(key=lambda sense: (sources.index(sense.source), not sense.is_read(reading)))
    parts = (headwords([part])[0].spelling for part in run if len(run) > 1 and is_content(part))
    listed_as = senses[0].word if senses and not has_kanji(lemma) else lemma
    related = _related(library, listed_as, reading) if senses or has_kanji(lemma) else ()
    return Entry(
        word,
        lemma,
        reading,
        senses=tuple(library.categorised(senses)),
        homophones=homophones(library, lemma, reading),
        tip=_tip(lemma, reading),
        related=tuple(related),
        parts=tuple(filter(library.defines, dict.fromkeys(parts))),
        problems=tuple(library.problems()),
    )


def homophones(library: Library, lemma: str, reading: str) -> tuple[str, ...]:
    """Without the word's own other spellings: 申込み, 申しこみ."""
    own = set(kanji_of(lemma))
    kanji = {word: set(kanji_of(word)) for word in library.words_read(reading)}
    return tuple(word for word, its in kanji.items() if not own or not (its <= own or own <= its))


def _senses(library: Library, headword: Headword, run: Sequence[Word]) -> list[Sense]:
    lemma, reading = headword
    tagged = unidic_lemma(run[0]) if len(run) == 1 else ""
    if not has_kanji(lemma) and to_hiragana(lemma) == reading:
        return _senses_of_kana(library, headword, tagged, run[0].analysis.pos[0] if tagged else "")
    # The guide's 表す for 表わす.
    same = (each for each in written.words_read(reading) if kanji_of(each) == kanji_of(lemma))
    variant = next(same, "") if has_kanji(lemma) and not written.defines(lemma) else ""
    found = library.senses(lemma, variant) if variant else library.senses(lemma)
    senses = [sense for sense in found if sense.word != variant or sense.is_read(reading)]
    return senses or library.senses(tagged)


def _senses_of_kana(library: Library, headword: Headword, tagged: str, kind: str) -> list[Sense]:
    """Of the words that the kana may stand for. `tagged` is the tagger's guess at their kanji."""
    kana, reading = headword
    group = written.group(reading)
    if words := written.core_words(kana) or written.core_words(reading):
        words.sort(key=lambda word: tagged not in word.spellings)
        spellings = [spelling for word in words for spelling in word.spellings]
    elif group and kind in ("動詞", "形容詞"):
        # The tagger has one lemma for 計る, 測る and 量る.
        spellings = sorted((word.spelling for word in group.words), key=lambda each: each != tagged)
    else:
        spellings = [tagged] if tagged else []
    senses = [sense for sense in library.senses(*spellings, kana) if sense.is_read(reading)]
    # Where the tagger has a guess, JMdict's other words of these kana would only be noise.
    meant = [sense for sense in senses if sense.source != JMDICT or sense.word in spellings]
    return meant if any(sense.source == JMDICT for sense in meant) else senses


def _listed_reading(
    library: Library, headword: Headword, senses: Sequence[Sense], is_affix: bool
) -> str:
    """A reading that a source gives, where the tagger's is only a guess."""
    spelling, reading = headword
    readings = [
        sense.idiom.reading if sense.idiom and sense.idiom.is_spelt(spelling) else sense.reading
        for sense in senses
        if sense.reading
        and kanji_of(sense.idiom.text if sense.idiom else sense.word) in (kanji_of(spelling), "")
    ]
    if not has_kanji(spelling):
        readings += [each for sense in senses for each in sense.other_readings]
    readings += [place.reading for place in library.places(spelling) if place.word == spelling]
    if is_affix:
        # Few are listed: the 温 of 外気温 is not ぬく. But the ぽん of 七本 is ほん.
        readings = [each for each in readings if each[1:] == reading[1:]]
    return readings[0] if readings and reading not in readings else reading


def _tip(lemma: str, reading: str) -> str:
    group = written.group(reading)
    in_group = group and kanji_of(lemma) in ("", *(kanji_of(word.spelling) for word in group.words))
    return group.tip if group and in_group else ""


def _related(library: Library, spelling: str, reading: str) -> Iterator[Related]:
    places: dict[str, Member] = {}
    for place in library.places(spelling, reading):
        places.setdefault(place.number, place)
    for number, place in places.items():
        members = library.members(number, place.paragraph)
        members.sort(key=lambda member: abs(member.line - place.line))
        words = dict.fromkeys(member.word for member in members)
        others = [word for word in words if word not in (place.word, spelling)]
        if category := library.category(number):
            yield Related(category, tuple(others[:_RELATED_WORDS]))


def contrasted(entries: Sequence[Entry]) -> list[Entry]:
    """Senses that homophones share, or borrow from each other, would hide their difference."""
    lemmas = {entry.lemma for entry in entries}

    def own(entry: Entry) -> Entry:
        guided = any(each.source == GUIDE and each.word == entry.lemma for each in entry.senses)
        senses = (
            sense
            for sense in entry.senses
            if sense.word == entry.lemma
            or not (sense.word in lemmas or (guided and sense.source == CORE))
        )
        return replace(entry, senses=tuple(senses))

    return list(map(own, entries))
