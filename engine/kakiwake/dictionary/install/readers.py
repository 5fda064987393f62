"""Readers of the three downloadable dictionaries. Each raises ValueError for another file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from kakiwake.dictionary.senses import Category, Member
from kakiwake.dictionary.store_writer import Meaning
from kakiwake.language.script import has_kanji
from kakiwake.messages import Message

_Entry = TypeVar("_Entry")
_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_KANA = re.compile("[ぁ-んァ-ヶ]")
_NUMBERED = re.compile(r"\d+\. *")
# Quotations that close a sense are examples; those inside its sentences are not.
_EXAMPLES = re.compile(r"(?<=[。〉])(?:「[^「」]+」(?:\(=[^()]*\))?)+(?=$|→)")
_REFERENCE = re.compile(r"→(\D+)(\d*)")
# A category's number, a paragraph's and a line's.
_PLACE = re.compile(r"[1-4]\.\d{4},\s*\d{1,9},\s*\d{1,9}")
_AFFIX_AND_PHRASE_MARKS = "－−…"


def read_usage_dictionary(text: str) -> list[Meaning]:
    """Rows of reading, word, inflection and numbered senses."""
    meanings: list[Meaning] = []
    for number, line in _lines(text):
        fields = line.split("\t")
        if len(fields) != 4:
            raise ValueError(Message("line {line} does not have four fields", line=number))
        meanings += _usage_senses(*fields)
    by_word = defaultdict(list)
    for meaning in meanings:
        by_word[meaning.words[0], meaning.reading].append(meaning)
    return _some([found for meaning in meanings for found in _follow(meaning, by_word)])


def _usage_senses(reading: str, word: str, inflection: str, body: str) -> Iterator[Meaning]:
    part_of_speech = "" if inflection == "*" else "adjective" if "形容詞" in inflection else "verb"
    # A line of 〈…〉 alone is about the whole word, and one after ※ about the sense before it.
    heading = ""
    senses: list[tuple[str, list[str]]] = []
    for line in filter(None, body.split("\\n")):
        if re.fullmatch("〈[^〈〉]*〉", line) and not senses and line != body:
            heading = line
        elif line.startswith("※") and senses:
            senses[-1][1].append(line)
        else:
            senses.append((line[mark.end() :] if (mark := _NUMBERED.match(line)) else line, []))
    for index, (line, notes) in enumerate(senses):
        examples = re.findall("「([^「」]+)」", "".join(_EXAMPLES.findall(line)))
        yield Meaning(
            (word,),
            _EXAMPLES.sub("", line),
            reading,
            tuple(examples),
            note=("" if index else heading) + "".join(notes),
            part_of_speech=part_of_speech,
        )


def _follow(meaning: Meaning, by_word: dict[tuple[str, str], list[Meaning]]) -> list[Meaning]:
    """A sense that is only →押す2 takes the definition it points to."""
    reference = _REFERENCE.fullmatch(meaning.definition)
    if not reference:
        return [meaning]
    word, number = reference.groups()
    targets = by_word.get((word, meaning.reading), [])
    if number:
        targets = targets[int(number) - 1 : int(number)]
    note = f"→{word}{meaning.note}"
    return [replace(meaning, definition=t.definition, note=note) for t in targets] or [meaning]


def read_wordnet(text: str) -> list[Meaning]:
    """Open Multilingual Wordnet rows, in any order. Only Japanese definitions count."""
    parts: dict[str, dict[str, list[str]]] = {
        kind: defaultdict(list) for kind in ("lemma", "def", "exe")
    }
    for number, line in _lines(text):
        synset, *fields = line.split("\t")
        if len(fields) < 2:
            raise ValueError(Message("line {line} does not have three or four fields", line=number))
        if (kind := fields[0].removeprefix("jpn:")) in parts:
            parts[kind][synset].append(fields[-1].strip())
    meanings = []
    for synset, lemmas in sorted(parts["lemma"].items()):
        words = (lemma.removesuffix("+する").replace("_", " ") for lemma in lemmas if lemma)
        if definitions := [each for each in parts["def"][synset] if _is_japanese(each)]:
            meanings.append(
                Meaning(
                    tuple(dict.fromkeys(words)),
                    "。".join(each.removesuffix("。") for each in definitions) + "。",
                    examples=tuple(filter(_is_japanese, parts["exe"][synset])),
                    part_of_speech=_PARTS_OF_SPEECH.get(synset[-1], ""),
                    synset=synset,
                )
            )
    return _some(meanings)


class WordList(NamedTuple):
    categories: list[Category]
    members: list[Member]
    # The numbers of the lines that were no records.
    skipped: list[int]


def read_wlsp(text: str) -> WordList:
    """The records of bunruidb.txt, as its kaisetsu.txt describes them. Most lines must be such."""
    categories: dict[str, Category] = {}
    members: dict[Member, None] = {}
    skipped = []
    # The file is old enough to end with DOS's end-of-file mark.
    lines = list(_lines(text.rstrip("\x1a")))
    for line_number, line in lines:
        fields = line.split(",")
        # U+FFFD stands for bytes that could not be decoded.
        if len(fields) < 14 or not _PLACE.fullmatch(",".join(fields[7:10])) or "\ufffd" in line:
            skipped.append(line_number)
            continue
        kind, *path, number, paragraph, sub_paragraph, _, _, word, reading = fields[2:14]
        if number not in categories:
            categories[number] = Category(number, tuple(filter(None, path)))
        # A B record that joins words (信じる・信ずる) is followed by a record for each.
        joined = kind == "B" and re.search("[・／]", word + reading)
        word, reading = (part.strip(_AFFIX_AND_PHRASE_MARKS) for part in (word, reading))
        if word and word != "＊" and "〓" not in word and not joined:
            members[Member(number, int(paragraph), int(sub_paragraph), word, reading)] = None
    if 2 * len(skipped) > len(lines):
        raise ValueError(
            Message("line {line} is not a 分類語彙表 record, nor are most others", line=skipped[0])
        )
    return WordList(_some(list(categories.values())), list(members), skipped)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.startswith("#"):
            yield number, line.removesuffix("\r")


def _is_japanese(text: str) -> bool:
    return _KANA.search(text) is not None or has_kanji(text)


def _some(entries: list[_Entry]) -> list[_Entry]:
    if not entries:
        raise ValueError(Message("it has no entries"))
    return entries
