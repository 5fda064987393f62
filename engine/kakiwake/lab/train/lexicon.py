"""Builds the lexicon from UniDic's entries, the corpus and wordfreq."""

import math
import struct
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import marisa_trie
import numpy as np
import unidic_lite
import wordfreq

from kakiwake.check.homophones.lexicon import Form, reading_key
from kakiwake.dictionary.guide import load_guide
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.language.script import has_kanji, kanji_of
from kakiwake.language.words import Analysis, parse_features

_LEAST_ZIPF = 1.5
# Given to a two-kanji noun that only UniDic knows: mostly terms of art, such as 値域.
_UNSEEN_ZIPF = 0.8
_NEVER_FIRST = "ゃゅょっんー"
# Classical and slurred forms (書きゃ, 読ま〜) are never what a writer meant.
_PLAIN_ENDINGS = ("一般", "音便", "語形", "-サ")


def build_lexicon(corpus: TaggedCorpus, path: Path) -> None:
    uses: Counter[tuple[str, Analysis]] = Counter()
    for word, count in zip(corpus.types, np.bincount(corpus.words, corpus.weights), strict=True):
        uses[word] += count
    base_uses: Counter[tuple[str, str]] = Counter()
    for (_, analysis), count in uses.items():
        if analysis.pos[1] != "固有名詞":
            base_uses[analysis.base, analysis.base_reading] += count
    frequencies = wordfreq.get_frequency_dict("ja", "large")
    guide = {word.spelling for group in load_guide() for word in group.words}

    readings: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    offered: dict[tuple[str, str], tuple[tuple[float, float], Analysis, float]] = {}
    for surface, analysis, is_modern in _unidic_entries():
        base_count = base_uses[analysis.base, analysis.base_reading]
        frequency = max(frequencies.get(analysis.base, 1e-9), base_count / len(corpus.words))
        zipf = max(math.log10(frequency) + 9, 2 * (analysis.base in guide), _UNSEEN_ZIPF)
        is_term = analysis.pos[1] == "普通名詞" and len(surface) == len(kanji_of(surface)) == 2
        is_known = zipf >= _LEAST_ZIPF or is_term
        is_name = analysis.pos[1] == "固有名詞"
        if is_modern and (is_known or len(surface) == 1) and not (is_name and len(surface) == 1):
            readings[surface][analysis.reading] += uses[surface, analysis] + 0.3
        if is_modern and is_known and not is_name and "記号" not in analysis.pos[0]:
            entry = ((uses[surface, analysis], base_count), analysis, zipf)
            best = offered.get((surface, analysis.reading), entry)
            offered[surface, analysis.reading] = max(best, entry, key=lambda entry: entry[0])

    for kanji, sound in list(_bound_sounds(readings)):
        readings[kanji].setdefault(sound, 0.1)
    keys = []
    for surface, counts in readings.items():
        for reading, count in counts.items():
            share = count / sum(counts.values())
            keys.append(reading_key(surface, reading, share))
            if (surface, reading) in offered:
                _, analysis, zipf = offered[surface, reading]
                keys += Form(surface, analysis, zipf, share).keys()
    path.write_bytes(zlib.compress(marisa_trie.Trie(keys).tobytes(), 9))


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


def _unidic_entries() -> Iterator[tuple[str, Analysis, bool]]:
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
