"""Every entry of the usage guide is complete, and its examples hold its word."""

import re
from collections import Counter

import pytest

from kakiwake.dictionary.guide import GUIDE_FOLDER, load_guide, read_guide
from kakiwake.language.script import kanji_of
from kakiwake.language.words import parse_features, tagger

FILES = pytest.mark.parametrize("path", sorted(GUIDE_FOLDER.glob("*.txt")), ids=lambda p: p.stem)
# Readings of the 常用漢字表 that UniDic lacks, so that only a reader can check them.
UNKNOWN_TO_THE_TAGGER = {("描く", "かく"), ("接ぐ", "つぐ")}


def stem_and_its_reading(word):
    """量る, はかる -> 量, はか."""
    okurigana = len(re.search("[ぁ-ん]*$", word.spelling)[0])
    return word.spelling[: -okurigana or None], word.reading[: -okurigana or None]


def readings_from(example, paths):
    """How the tagger's best analyses read the sentence from the marked word onwards."""
    for nodes in re.split("EOS.*", tagger().nbest(example.text, paths)):
        offset, reading = 0, None
        for line in nodes.strip().splitlines():
            surface, features = line.split("\t", 1)
            offset = example.text.index(surface, offset)
            if offset == example.start:
                reading = ""
            if reading is not None:
                reading += parse_features(features).reading
            offset += len(surface)
        if reading:
            yield reading


@FILES
def test_entries_are_complete(path):
    faults = []
    for group in read_guide(path):
        spellings = {word.spelling for word in group.words}
        if not group.tip or len(spellings) < max(2, len(group.words)):
            faults.append(f"{group.reading}: needs a tip and two or more different words")
        for word in group.words:
            if not word.senses or any(len(sense.examples) != 2 for sense in word.senses):
                faults.append(f"{word.spelling}: needs senses with two examples each")
            if not set(word.covers) <= spellings - {word.spelling}:
                faults.append(f"{word.spelling}: covers a word outside its group")
    assert not faults, "\n".join(faults)


@FILES
def test_examples_hold_their_word_with_its_reading(path):
    faults = []
    for word in (word for group in read_guide(path) for word in group.words):
        stem, reading = stem_and_its_reading(word)
        examples = [example for sense in word.senses for example in sense.examples]
        for example in examples + word.phrases:
            if not example.word.startswith(stem) or kanji_of(example.word) != kanji_of(stem):
                faults.append(f"{example.text}: the braces do not hold {word.spelling}")
        for phrase in (one for line in word.collocations for one in line.split()):
            if stem not in phrase:
                faults.append(f"{phrase}: does not hold {word.spelling}")
        if (word.spelling, word.reading) in UNKNOWN_TO_THE_TAGGER:
            continue
        for example in examples:
            if not any(
                found.startswith(reading)
                for paths in (1, 200)
                for found in readings_from(example, paths)
            ):
                faults.append(f"{example.text}: {word.spelling} is not read {word.reading}")
    assert not faults, "\n".join(faults)


def test_a_reading_has_one_group():
    counts = Counter(group.reading for group in load_guide())
    assert [reading for reading, count in counts.items() if count > 1] == []
