"""Words from fugashi and unidic-lite, as plain values with offsets."""

import re
import shlex
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import fugashi
import unidic_lite

from kakiwake.language.script import to_hiragana

# MeCab stops at a NUL, and a lone surrogate cannot be encoded for it.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
# A field is quoted when it holds commas.
_FIELD = re.compile(r'(?:^|,)("[^"]*"|[^,]*)')
# parse() prints a word and its features a line, and last the cost of the whole analysis.
_OUTPUT_FORMAT = ("-O", "", "-F", r"%m\t%H\n", "-E", r"EOS %pc\n")
_COST_FACTOR = 700
PARTICLES_AND_MARKS = ("助詞", "助動詞", "補助記号")
_local = threading.local()


@dataclass(frozen=True, slots=True)
class Analysis:
    """What UniDic knows of a word. Readings are hiragana; an unknown word has only `pos`."""

    pos: tuple[str, str, str]
    reading: str = ""
    # The uninflected form in the writer's own spelling: 量る for 量っ.
    base: str = ""
    base_reading: str = ""
    # UniDic's headword, shared by spelling variants and by some 異字同訓: 測る for 量っ.
    lemma: str = ""
    inflection: str = ""


@dataclass(frozen=True, slots=True)
class Word:
    surface: str
    start: int
    end: int
    analysis: Analysis


def split_words(text: str) -> list[Word]:
    """The words of a sentence, white space left out. Offsets are code points in `text`."""
    readable = _UNREADABLE.sub(" ", text)
    words = []
    end = 0
    for node in tagger()(readable):
        surface = node.surface
        start = readable.index(surface, end)
        end = start + len(surface)
        words.append(Word(surface, start, end, parse_features(node.feature_raw)))
    return words


def parsing_cost(text: str) -> float:
    """How unnatural the tagger finds its best analysis, roughly in negative log-probability."""
    return int(tagger().parse(_UNREADABLE.sub(" ", text)).rpartition(" ")[2]) / _COST_FACTOR


@lru_cache(maxsize=8_000)
def parse_features(features: str) -> Analysis:
    fields = [field.strip('"') for field in _FIELD.findall(features)]
    pos = (fields[0], fields[1], fields[2])
    if len(fields) < 19:
        return Analysis(pos)
    return Analysis(
        pos,
        reading=to_hiragana(fields[17]),
        base=fields[10],
        base_reading=to_hiragana(fields[18]),
        lemma=fields[7],
        inflection=fields[5] if fields[5] != "*" else "",
    )


def tagger() -> Any:
    """This thread's tagger: its nodes die at the next parse, so threads cannot share one."""
    if not hasattr(_local, "tagger"):
        folder = Path(unidic_lite.DICDIR)
        options = ["-r", str(folder / "mecabrc"), "-d", str(folder), *_OUTPUT_FORMAT]
        _local.tagger = fugashi.GenericTagger(shlex.join(options))
    return _local.tagger
