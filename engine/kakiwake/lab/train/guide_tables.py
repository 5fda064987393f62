"""What the checker takes from the usage guide: its pairs, and its examples."""

import json
import zlib
from itertools import permutations
from pathlib import Path
from typing import Literal

from kakiwake.check.homophones.tables import GUIDE_PAIRS
from kakiwake.dictionary.guide import Example, load_guide
from kakiwake.language.script import kanji_of

_HELD_OUT_EVERY = 4


def build_guide_pairs(tables: Path) -> None:
    (tables / GUIDE_PAIRS).write_text(json.dumps(guide_pairs(), ensure_ascii=False), "utf-8")


def guide_pairs() -> dict[str, list[list[str]]]:
    contrasted: set[tuple[str, str]] = set()
    covered: set[tuple[str, str]] = set()
    for group in load_guide():
        for word, other in permutations(group.words, 2):
            if other.spelling in word.covers:
                covered.add((word.spelling, other.spelling))
            else:
                contrasted.add((kanji_of(word.spelling), kanji_of(other.spelling)))
    return {
        "contrasted": sorted(map(list, contrasted)),
        "covered": sorted(map(list, covered)),
    }


def guide_examples(part: Literal["detector", "screen", "decision"]) -> list[Example]:
    """Each is fitted on examples that the others have not read."""
    senses = (sense for group in load_guide() for word in group.words for sense in word.senses)
    most: list[Example] = []
    held_out: list[Example] = []
    for example in (example for sense in senses for example in sense.examples):
        (most if zlib.crc32(example.text.encode()) % _HELD_OUT_EVERY else held_out).append(example)
    return {"detector": most, "screen": held_out[::2], "decision": held_out[1::2]}[part]
