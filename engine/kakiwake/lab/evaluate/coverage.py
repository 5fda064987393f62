"""How many everyday words have an entry, and a reading in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.entry import Entry
from kakiwake.dictionary.headwords import is_content
from kakiwake.lab.evaluate.split import Split, part_of
from kakiwake.language.script import has_kanji, to_hiragana
from kakiwake.language.words import Word, split_words
from kakiwake.storage import reading_error

_NO_DICTIONARY_WORDS = {"固有名詞", "数詞", "記号"}


class WordCoverage(NamedTuple):
    words: int
    # Words by what their entry has.
    counts: Counter[str]
    missing: list[str]


def read_lines(path: Path) -> list[str]:
    """A line that starts with # is a comment."""
    try:
        lines = map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    except OSError as error:
        raise reading_error(path, error) from error
    return list(dict.fromkeys(line for line in lines if line and not line.startswith("#")))


def typed_entries(words: Sequence[str], part: Split) -> Iterator[Entry]:
    dictionary = Dictionary()
    return (dictionary.lookup(word) for word in words if part_of(word) == part)


def pointed_entries(lines: Sequence[str], part: Split) -> Iterator[Entry]:
    """For each distinct Japanese content word, where it first stands. No names or numbers."""
    dictionary, seen = Dictionary(), set()
    for line in lines:
        for word in filter(_is_vocabulary, split_words(line)):
            base = word.analysis.base or word.surface
            if base not in seen and part_of(base) == part:
                seen.add(base)
                yield dictionary.lookup_at(line, word.start) or Entry(word.surface, base)


def measure_words(entries: Iterable[Entry]) -> WordCoverage:
    counts: Counter[str] = Counter()
    missing = []
    for entry in entries:
        if not entry.senses:
            missing.append(entry.word)
            continue
        has = {
            "an entry": True,
            "an entry with a reading": bool(entry.reading),
            "an English gloss": bool(entry.gloss),
            "a Japanese definition": any(sense.in_japanese for sense in entry.senses),
            "one that is not WordNet's": any(s.in_japanese and not s.folded for s in entry.senses),
            "a category": bool(entry.related or any(sense.categories for sense in entry.senses)),
        }
        counts.update({name: int(held) for name, held in has.items()})
    return WordCoverage(counts["an entry"] + len(missing), counts, missing)


def _is_vocabulary(word: Word) -> bool:
    is_japanese = has_kanji(word.surface) or "ぁ" <= to_hiragana(word.surface)[0] <= "ゖ"
    return is_japanese and is_content(word) and _NO_DICTIONARY_WORDS.isdisjoint(word.analysis.pos)
