"""Spellings by their reading, and readings by their spelling."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import marisa_trie

from kakiwake.language.script import has_kanji
from kakiwake.language.words import Analysis

_BY_READING, _BY_SURFACE, _BY_BASE, _EVERYDAY = "r", "s", "b", "e"
_COMMONEST = 5
_LEAST_COMMON = 1.5


@dataclass(frozen=True, slots=True)
class Form:
    """One inflected form of a word."""

    surface: str
    analysis: Analysis
    # Log10 uses per billion words of the base form, in general text.
    zipf: float
    # How much of this surface's use has this reading.
    share: float
    # The same scale as `zipf`, for this very form and reading in the corpus.
    own_zipf: float

    def keys(self) -> list[str]:
        """The trie keys that store it."""
        word = self.analysis
        # Left empty where they repeat the field before, which halves the file.
        base = "" if word.base == self.surface else word.base
        lemma = "" if word.lemma == word.base else word.lemma
        figures = (f"{self.zipf:.1f}", f"{self.share:.2f}", f"{self.own_zipf:.1f}")
        fields = (self.surface, base, lemma, *figures, *word.pos, word.inflection)
        return ["\t".join((_BY_READING + word.reading, *fields)), zipf_key(word.base, self.zipf)]


def reading_key(surface: str, reading: str, share: float) -> str:
    return f"{_BY_SURFACE}{surface}\t{reading}\t{share:.2f}"


def zipf_key(base: str, zipf: float) -> str:
    return f"{_BY_BASE}{base}\t{zipf:.1f}"


def everyday_key(kanji: str) -> str:
    return _EVERYDAY + kanji


class Lexicon:
    def __init__(self, path: Path) -> None:
        self._trie = marisa_trie.Trie().frombytes(zlib.decompress(path.read_bytes()))
        self.forms = lru_cache(maxsize=2_000)(self._forms)
        self.commonest = lru_cache(maxsize=8_000)(self._commonest)

    def _forms(self, reading: str) -> list[Form]:
        """Words with kanji, and the one commonest word that is written as this kana."""
        forms = []
        for surface, base, lemma, zipf, share, own, *tags in self._rows(_BY_READING + reading):
            base = base or surface
            pos = (tags[0], tags[1], tags[2])
            analysis = Analysis(pos, reading, base, lemma=lemma or base, inflection=tags[3])
            forms.append(Form(surface, analysis, float(zipf), float(share), float(own)))
        return forms

    def _commonest(self, reading: str) -> list[Form]:
        """What an input method would offer first."""
        forms = [form for form in self._forms(reading) if form.own_zipf >= _LEAST_COMMON]
        forms.sort(key=lambda form: (has_kanji(form.surface), -form.own_zipf))
        return forms[: _COMMONEST + 4 * (len(reading) <= 3)]

    def readings(self, surface: str) -> dict[str, float]:
        """Each reading of the surface, with its share."""
        return {reading: float(share) for reading, share in self._rows(_BY_SURFACE + surface)}

    def verb_of(self, surface: str) -> str:
        """The longest verb that has this form (開ける, not 開く, for 開け), or nothing."""
        verbs = (
            form.analysis.base
            for reading in self.readings(surface)
            for form in self.forms(reading)
            if form.surface == surface and form.analysis.pos[0] == "動詞"
        )
        return max(verbs, key=len, default="")

    def zipf(self, base: str) -> float:
        return max((float(zipf) for (zipf,) in self._rows(_BY_BASE + base)), default=0.0)

    def is_everyday(self, kanji: str) -> bool:
        """Whether present-day text uses this kanji freely."""
        return everyday_key(kanji) in self._trie

    def _rows(self, key: str) -> list[list[str]]:
        return [row.split("\t")[1:] for row in sorted(self._trie.keys(key + "\t"))]
