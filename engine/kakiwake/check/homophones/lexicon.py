"""Kanji spellings by their reading, and readings by their spelling."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import marisa_trie

from kakiwake.language.words import Analysis

_BY_READING, _BY_SURFACE, _BY_BASE = "r", "s", "b"


@dataclass(frozen=True, slots=True)
class Form:
    """One inflected form of a word."""

    surface: str
    analysis: Analysis
    # Log10 uses per billion words of the base form, in general text.
    zipf: float
    # How much of this surface's use has this reading.
    share: float

    def keys(self) -> list[str]:
        """The trie keys that store it."""
        word = self.analysis
        # Left empty where they repeat the field before, which halves the file.
        base = "" if word.base == self.surface else word.base
        lemma = "" if word.lemma == word.base else word.lemma
        fields = (self.surface, base, lemma, f"{self.zipf:.1f}", f"{self.share:.2f}")
        return [
            "\t".join((_BY_READING + word.reading, *fields, *word.pos, word.inflection)),
            f"{_BY_BASE}{word.base}\t{self.zipf:.1f}",
        ]


def reading_key(surface: str, reading: str, share: float) -> str:
    return f"{_BY_SURFACE}{surface}\t{reading}\t{share:.2f}"


class Lexicon:
    def __init__(self, path: Path) -> None:
        self._trie = marisa_trie.Trie().frombytes(zlib.decompress(path.read_bytes()))

    def forms(self, reading: str) -> list[Form]:
        forms = []
        for surface, base, lemma, zipf, share, *tags in self._rows(_BY_READING + reading):
            base = base or surface
            pos = (tags[0], tags[1], tags[2])
            analysis = Analysis(pos, reading, base, lemma=lemma or base, inflection=tags[3])
            forms.append(Form(surface, analysis, float(zipf), float(share)))
        return forms

    def readings(self, surface: str) -> dict[str, float]:
        """Each reading of the surface, with its share."""
        return {reading: float(share) for reading, share in self._rows(_BY_SURFACE + surface)}

    def zipf(self, base: str) -> float:
        return max((float(zipf) for (zipf,) in self._rows(_BY_BASE + base)), default=0.0)

    def _rows(self, key: str) -> list[list[str]]:
        return [row.split("\t")[1:] for row in sorted(self._trie.keys(key + "\t"))]
