"""How many everyday words have an entry, and a reading in it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.lab.evaluate.alignment import part_of
from kakiwake.lab.evaluate.jsemcor import Split
from kakiwake.storage import reading_error


class WordCoverage(NamedTuple):
    # Words by what their entry has.
    counts: Counter[str]
    missing: list[str]


def read_words(path: Path, part: Split) -> list[str]:
    """One a line. A line that starts with # is a comment."""
    try:
        lines = map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())
    except OSError as error:
        raise reading_error(path, error) from error
    words = dict.fromkeys(line for line in lines if line and not line.startswith("#"))
    return [word for word in words if part_of(word) == part]


def measure_words(dictionary: Dictionary, words: Sequence[str]) -> WordCoverage:
    coverage = WordCoverage(Counter(), [])
    for word in words:
        entry = dictionary.lookup(word)
        if not entry.senses:
            coverage.missing.append(word)
            continue
        has = {
            "an entry": True,
            "an entry with a reading": bool(entry.reading),
            "an English gloss": bool(entry.gloss),
            "a Japanese definition": any(sense.in_japanese for sense in entry.senses),
            "one that is not WordNet's": any(s.in_japanese and not s.folded for s in entry.senses),
            "a category": bool(entry.related or any(sense.categories for sense in entry.senses)),
        }
        coverage.counts.update({name: int(held) for name, held in has.items()})
    return coverage
