"""Builds the lexicon from UniDic, the corpus, an input method's words and wordfreq."""

import math
import re
import struct
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import marisa_trie
import numpy as np
import unidic_lite
import wordfreq

from kakiwake.check.homophones.lexicon import Form, everyday_key, reading_key, zipf_key
from kakiwake.check.homophones.spellings import RARER_SPELLING
from kakiwake.dictionary.guide import load_guide
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.lab.data.ime_words import ImeWord
from kakiwake.language.script import has_kanji, kanji_of
from kakiwake.language.words import Analysis, parse_features

_LEAST_ZIPF = 1.5
# Given to a term of art that general text lacks, such as 値域.
_UNSEEN_ZIPF = 0.8
# The input method gives words that it has never seen in use a score below this.
_SEEN_SCORE = -17.0
_LEAST_KANA_ZIPF = 3.0
_EVERYDAY_KANJI = 2_000
_HIRAGANA = re.compile("[ぁ-ん]+")
_NEVER_FIRST = "ゃゅょっんー"
# Classical and slurred forms (書きゃ, 読ま〜) are never what a writer meant.
_PLAIN_ENDINGS = ("一般", "音便", "語形", "-サ")

_Uses = dict[tuple[str, Analysis], float]
# A surface, and whether it is a modern form.
_Entry = tuple[str, Analysis, bool]


def build_lexicon(corpus: TaggedCorpus, ime_words: Iterable[ImeWord], path: Path) -> None:
    uses: _Uses = defaultdict(float)
    for word, count in zip(corpus.types, np.bincount(corpus.words, corpus.weights()), strict=True):
        uses[word] += count
    total = sum(uses.values())
    form_uses: dict[tuple[str, str], float] = defaultdict(float)
    base_uses: dict[tuple[str, str], float] = defaultdict(float)
    for (surface, analysis), count in uses.items():
        if analysis.pos[1] != "固有名詞":
            form_uses[surface, analysis.reading] += count
            base_uses[analysis.base, analysis.base_reading] += count
    frequencies = wordfreq.get_frequency_dict("ja", "large")
    guide = {word.spelling for group in load_guide() for word in group.words}
    in_use = {(word.spelling, word.reading) for word in ime_words if word.score > _SEEN_SCORE}

    readings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    known: dict[tuple[str, str], tuple[tuple[float, float], Analysis, float]] = {}
    for surface, analysis, is_modern in _with_guide_readings(_unidic_entries()):
        base_count = base_uses[analysis.base, analysis.base_reading]
        frequency = max(frequencies.get(analysis.base, 1e-9), base_count / total)
        zipf = max(math.log10(frequency) + 9, 2 * (analysis.base in guide), _UNSEEN_ZIPF)
        is_term = analysis.pos[1] == "普通名詞" and (surface, analysis.reading) in in_use
        is_name = analysis.pos[1] == "固有名詞"
        own = uses.get((surface, analysis), 0)
        if is_modern and not (is_name and len(surface) == 1):
            readings[surface][analysis.reading] += own + 0.3
        is_word = not is_name and "記号" not in analysis.pos[0]
        if is_modern and is_word and (zipf >= _LEAST_ZIPF or is_term):
            entry = ((own, base_count), analysis, zipf)
            best = known.get((surface, analysis.reading), entry)
            known[surface, analysis.reading] = max(best, entry, key=lambda entry: entry[0])

    for kanji, sound in [*_bound_sounds(readings), *in_use]:
        if len(kanji) == 1:
            readings[kanji].setdefault(sound, 0.1)
    keys = [everyday_key(kanji) for kanji in _everyday_kanji(uses)]
    forms = list(_kana_forms(uses, total))
    offered = {surface for surface, _ in known}
    for surface, counts in readings.items():
        for reading, count in counts.items():
            share = count / sum(counts.values())
            # The tagger gives any other word its one reading.
            if len(counts) > 1 or len(surface) == 1 or surface in offered:
                keys.append(reading_key(surface, reading, share))
            if (surface, reading) in known:
                _, analysis, zipf = known[surface, reading]
                own_zipf = math.log10((form_uses[surface, reading] + 0.3) / total) + 9
                forms.append(Form(surface, analysis, zipf, share, own_zipf))
    misspelt = _misspelt(forms, guide)
    for form in forms:
        keys += [zipf_key(form.surface, form.zipf)] if form in misspelt else form.keys()
    path.write_bytes(zlib.compress(marisa_trie.Trie(keys).tobytes(), 9))


def _misspelt(forms: list[Form], guide: set[str]) -> set[Form]:
    """Rare spellings of a word in kanji alone (還歴, 國家), which are never to be offered."""
    spellings = defaultdict(list)
    for form in forms:
        if len(form.surface) == len(kanji_of(form.surface)) > 1:
            spellings[form.analysis.lemma, form.analysis.reading].append(form)
    return {
        form
        for group in spellings.values()
        for form in group
        if form.surface not in guide and form.zipf < max(f.zipf for f in group) - RARER_SPELLING
    }


def _kana_forms(uses: _Uses, total: float) -> Iterator[Form]:
    readings = defaultdict(list)
    for (surface, analysis), count in uses.items():
        is_word = analysis.pos[0] not in ("感動詞", "記号") and analysis.pos[1] != "固有名詞"
        if is_word and analysis.reading == surface and _HIRAGANA.fullmatch(surface):
            readings[surface].append((count, analysis))
    for surface, entries in readings.items():
        zipf = math.log10(sum(count for count, _ in entries) / total) + 9
        if zipf >= _LEAST_KANA_ZIPF:
            yield Form(surface, max(entries, key=lambda entry: entry[0])[1], zipf, 1, zipf)


def _everyday_kanji(uses: _Uses) -> list[str]:
    counts: dict[str, float] = defaultdict(float)
    for (surface, analysis), count in uses.items():
        if analysis.pos[1] != "固有名詞":
            for kanji in kanji_of(surface):
                counts[kanji] += count
    return sorted(counts, key=counts.__getitem__, reverse=True)[:_EVERYDAY_KANJI]


def _bound_sounds(readings: dict[str, dict[str, float]]) -> Iterator[tuple[str, str]]:
    """Sounds that a kanji has only inside words: 載 is さい, since 記 is き and 記載 is きさい."""
    votes: Counter[tuple[str, str]] = Counter()
    for surface, own in readings.items():
        if len(surface) == len(kanji_of(surface)) == 2:
            first, second = (readings.get(kanji, {}) for kanji in surface)
            for reading in own:
                for cut in range(1, len(reading)):
                    if reading[cut] not in _NEVER_FIRST:
                        votes[surface[1], reading[cut:]] += reading[:cut] in first
                        votes[surface[0], reading[:cut]] += reading[cut:] in second
    yield from (pair for pair, count in votes.items() if count >= 2 and len(pair[1]) <= 3)


def _with_guide_readings(entries: Iterable[_Entry]) -> Iterator[_Entry]:
    """UniDic lacks a few readings that input methods offer: 描く is かく as well as えがく."""
    lacking = {(word.spelling, word.reading) for group in load_guide() for word in group.words}
    verbs = defaultdict(list)
    for entry in entries:
        yield entry
        surface, analysis, is_modern = entry
        lacking.discard((surface, analysis.reading))
        if is_modern and analysis.pos[0] == "動詞":
            verbs[analysis.base].append(entry)
    for base, base_reading in sorted(lacking):
        for surface, analysis, is_modern in verbs[base]:
            reading = base_reading[:-1] + surface[len(base) - 1 :]
            yield surface, replace(analysis, reading=reading, base_reading=base_reading), is_modern


def _unidic_entries() -> Iterator[_Entry]:
    """Every kanji entry of MeCab's compiled dictionary, whose last section is their features."""
    compiled = (Path(unidic_lite.DICDIR) / "sys.dic").read_bytes()
    (feature_bytes,) = struct.unpack_from("<I", compiled, 32)
    for features in dict.fromkeys(compiled[-feature_bytes:].decode().split("\0")[:-1]):
        fields = features.split(",", 9)
        surface, conjugation, inflection = fields[8], fields[4], fields[5]
        if has_kanji(surface):
            is_plain = inflection == "*" or inflection.endswith(_PLAIN_ENDINGS)
            is_modern = is_plain and not conjugation.startswith("文語")
            if (analysis := parse_features(features)).reading:
                yield surface, analysis, is_modern
