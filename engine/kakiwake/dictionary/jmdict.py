"""JMdict's readings and English glosses, from the table that `install/jmdict_table.py` packs."""

import json
import re
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

import marisa_trie

import kakiwake_resources
from kakiwake.dictionary.senses import Sense
from kakiwake.dictionary.sources import JMDICT
from kakiwake.language.script import has_kanji, to_hiragana

TABLE = kakiwake_resources.FOLDER / "jmdict.zip"
INDEX = "index.marisa"
ENTRIES_A_BLOCK = 128
# An index record: how far down its entry a gloss stands, and the entry's number.
RECORD = ">BI"
USUALLY_KANA = "usually kana"
FIGURATIVE = ("idiom", "proverb")
_ASIDE = re.compile(r"\([^()]*\)")
_ARTICLE = re.compile(r"^(to be|to|be|a|an|the) ")
_LONGER_GLOSSES = 200


class Form(NamedTuple):
    spelling: str
    reading: str
    common: bool
    # False for the kana of a word that is written in kanji.
    written: bool


class Gloss(NamedTuple):
    text: str
    part_of_speech: str
    labels: list[str]
    # The spellings and readings that it is limited to, if any.
    spellings: list[str]
    readings: list[str]


class Article(NamedTuple):
    """One entry. The usual form comes first."""

    forms: list[Form]
    glosses: list[Gloss]

    def senses(self, form: Form) -> list[Sense]:
        in_kana = to_hiragana(form.spelling) == form.reading
        return [
            Sense(
                JMDICT,
                form.spelling,
                form.reading,
                gloss.text,
                note=f" [{', '.join(gloss.labels)}]" if gloss.labels else "",
                part_of_speech=gloss.part_of_speech,
                gloss=gloss.text,
            )
            for gloss in self.glosses
            if (in_kana or form.spelling in (gloss.spellings or [form.spelling]))
            and form.reading in (gloss.readings or [form.reading])
        ]


def spelling_key(spelling: str) -> str:
    return to_hiragana(unicodedata.normalize("NFKC", spelling))


def english_key(gloss: str) -> str:
    """The same for "to make (a call)" and "Make". No spelling's key starts with its sign."""
    words = _ASIDE.sub(" ", unicodedata.normalize("NFKC", gloss)).casefold().split()
    return "\x01" + _ARTICLE.sub("", " ".join(words))


def spelt(spelling: str) -> list[tuple[Article, Form]]:
    """Commonest first. Kana find only the words that are written in kana, in either syllabary."""
    key = spelling_key(spelling)
    found = [
        (article, form)
        for article in _articles(key)
        for form in article.forms
        if form.written and spelling_key(form.spelling) == key
    ]
    plain = unicodedata.normalize("NFKC", spelling)
    exact = [each for each in found if unicodedata.normalize("NFKC", each[1].spelling) == plain]
    return sorted(exact or found, key=lambda each: not each[1].common)


def read_as(reading: str) -> list[Form]:
    """The first spelling in kanji of each word with this reading, commonest first."""
    forms = (
        next((f for f in article.forms if f.reading == reading and has_kanji(f.spelling)), None)
        for article in _articles(reading)
    )
    return list(filter(None, forms))


def are_one_word(spellings: Sequence[str]) -> bool:
    """Whether one entry has them all, as 引っ越し has 引越."""
    return any(
        {form.spelling for form in article.forms}.issuperset(spellings)
        for first in spellings[:1]
        for article, _ in spelt(first)
    )


def glossed_as(english: str, most: int) -> list[tuple[Form, str]]:
    """The words with this gloss, then with one that starts so; each with the sense that has it."""
    key, index = english_key(english), _table().index
    if len(key) == 1 or not key[1:].isprintable():
        return []
    longer = (record for _, record in islice(index.iteritems(f"{key} "), _LONGER_GLOSSES))
    records = [*sorted(index.get(key, ())), *sorted(longer)]
    found = []
    for article in map(_article, list(dict.fromkeys(number for _, number in records))[:most]):
        texts = [gloss.text for gloss in article.glosses]
        fitting = (text for text in texts if key[1:] in text.casefold())
        found.append((article.forms[0], next(fitting, texts[0])))
    return found


def usual_spellings() -> Iterator[str]:
    """Of every entry."""
    archive = _table().archive
    for name in archive.namelist():
        if name.endswith(".jsonl"):
            yield from (json.loads(line)[0][0][0] for line in archive.read(name).splitlines())


class _Table(NamedTuple):
    archive: zipfile.ZipFile
    index: Any


@cache
def _table() -> _Table:
    archive = zipfile.ZipFile(TABLE)
    return _Table(archive, marisa_trie.RecordTrie(RECORD).frombytes(archive.read(INDEX)))


def _articles(key: str) -> list[Article]:
    # The index cannot be asked for a NUL or a lone surrogate, which no word holds.
    records = _table().index.get(key, ()) if key.isprintable() else ()
    return [_article(number) for _, number in sorted(records)]


@lru_cache(maxsize=1024)
def _article(number: int) -> Article:
    block, line = divmod(number, ENTRIES_A_BLOCK)
    forms, glosses = json.loads(_table().archive.read(f"{block}.jsonl").splitlines()[line])
    return Article([Form(*form) for form in forms], [Gloss(*gloss) for gloss in glosses])
