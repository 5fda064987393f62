"""Tagged corpora and gold tables, in the formats of docs/alignment.md."""

import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from kakiwake.dictionary.links import NO_CORRESPONDENCE, WordSense
from kakiwake.documents.rows import read_rows
from kakiwake.language.words import split_words
from kakiwake.model.vectors import Occurrence

Gold = dict[WordSense, set[str]]
_PLAIN = r"((?:[^{}]|\{\{|\}\})*)"
_MARKED = re.compile(_PLAIN + r"\{([^{}]+)\}" + _PLAIN)
_WLSP_NUMBER = re.compile(r"[1-4][.,]\d{1,4}")


class Tagged(NamedTuple):
    """One use of a word, with its sense or its category."""

    word: str
    tag: str
    occurrence: Occurrence


def read_senses(path: Path, encoding: str | None = None) -> list[Tagged]:
    return read_rows(path, ("word", "tag", "sentence"), _tagged, encoding)


def read_categories(path: Path, encoding: str | None = None) -> list[Tagged]:
    corpus = read_senses(path, encoding)
    restored = _restored_numbers(use.tag for use in corpus)
    return [use._replace(tag=restored[use.tag]) for use in corpus]


def read_gold(path: Path, encoding: str | None = None) -> Gold:
    """Each sense's right categories: none where the category is `-`."""
    rows = read_rows(path, ("word", "sense", "category"), _labels, encoding)
    restored = _restored_numbers(row[2] for row in rows if row[2] != NO_CORRESPONDENCE)
    gold: Gold = {WordSense(word, sense): set() for word, sense, _ in rows}
    for word, sense, category in rows:
        if category != NO_CORRESPONDENCE:
            gold[WordSense(word, sense)].add(restored[category])
    return gold


def representatives(corpus: Sequence[Tagged], most: int = 0, seed: int = 0) -> dict[str, list[int]]:
    """Each word's rows: all of them, or at `most` that many of each tag, drawn at random."""
    groups = defaultdict(list)
    for row, use in enumerate(corpus):
        groups[use.word, use.tag].append(row)
    chance = random.Random(seed)
    chosen: dict[str, list[int]] = {}
    for (word, _), rows in groups.items():
        chosen.setdefault(word, []).extend(
            chance.sample(rows, most) if 0 < most < len(rows) else rows
        )
    return chosen


def marked_sentence(occurrence: Occurrence) -> str:
    """As a corpus file writes it."""
    text, start, end = occurrence.text, occurrence.start, occurrence.end
    before, after = (re.sub(r"[{}]", r"\g<0>\g<0>", part) for part in (text[:start], text[end:]))
    return f"{before}{{{text[start:end]}}}{after}"


def _locate(word: str, sentence: str) -> list[Occurrence]:
    """Where a word stands in a sentence: as a token, inflected or not, or else as a string."""
    spans = [
        (token.start, token.end)
        for token in split_words(sentence)
        if word in (token.surface, token.analysis.base, token.analysis.lemma)
    ] or [match.span() for match in re.finditer(re.escape(word), sentence)]
    return [Occurrence(sentence, start, end) for start, end in spans]


def _tagged(word: str, tag: str, sentence: str) -> Tagged:
    word, tag = _labels(word, tag)
    if tag == NO_CORRESPONDENCE:
        raise ValueError(f"{NO_CORRESPONDENCE} is not a tag: leave out rows that have none")
    sentence = unicodedata.normalize("NFC", sentence)
    if match := _MARKED.fullmatch(sentence):
        before, target, after = map(_unescaped, match.groups())
        if not target.strip():
            raise ValueError("the braces hold no word")
        start = len(before)
        return Tagged(word, tag, Occurrence(before + target + after, start, start + len(target)))
    if not re.fullmatch(_PLAIN, sentence):
        raise ValueError("mark one word with {braces}, and double any other brace")
    found = _locate(word, _unescaped(sentence))
    if len(found) != 1:
        fault = f"occurs {len(found)} times" if found else "was not found"
        raise ValueError(f"{word} {fault} in the sentence: mark it with {{braces}}")
    return Tagged(word, tag, found[0])


def _labels(*cells: str) -> list[str]:
    """Words and tags as they are compared: the width of letters and digits does not count."""
    return [" ".join(unicodedata.normalize("NFKC", cell).split()) for cell in cells]


def _unescaped(text: str) -> str:
    return text.replace("{{", "{").replace("}}", "}")


def _restored_numbers(tags: Iterable[str]) -> dict[str, str]:
    """A spreadsheet saves the 分類語彙表 number 1.2000 as 1.2. Other tag sets stay as they are."""
    distinct = set(tags)
    if all(map(_WLSP_NUMBER.fullmatch, distinct)) and any(len(tag) == 6 for tag in distinct):
        return {tag: tag.replace(",", ".").ljust(6, "0") for tag in distinct}
    return {tag: tag for tag in distinct}
