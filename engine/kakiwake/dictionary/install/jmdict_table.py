"""Packs JMdict, from the database that jamdict compiles, into the table that ships."""

import io
import json
import sqlite3
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import marisa_trie

from kakiwake.dictionary import jmdict
from kakiwake.dictionary.jmdict import Article, Form, Gloss
from kakiwake.dictionary.sources import JMDICT
from kakiwake.dictionary.store import read_only
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import to_hiragana
from kakiwake.messages import Message
from kakiwake.storage import write_atomically

_COMMON = {"ichi1", "news1", "spec1", "spec2", "gai1"}
# By a phrase in JMdict's description. The first that fits counts.
_PARTS_OF_SPEECH = {
    **dict.fromkeys(("futsuumeishi", "pronoun", "aux. verb suru"), "noun"),
    **dict.fromkeys(("keiyoushi", "keiyodoshi", "'taru' adjective"), "adjective"),
    "adverb": "adverb",
    **dict.fromkeys(("dan verb", "suru verb", "Kuru verb", "transitive verb"), "verb"),
}
_LABELS = {
    "word usually written using kana alone": jmdict.USUALLY_KANA,
    "idiomatic expression": "idiom",
    "archaism": "archaic",
    "obscure term": "rare",
    "obsolete term": "obsolete",
    "colloquialism": "colloquial",
    "honorific or respectful (sonkeigo) language": "honorific",
    "humble (kenjougo) language": "humble",
    "polite (teineigo) language": "polite",
    "vulgar expression or word": "vulgar",
    **{label: label for label in ("proverb", "slang", "derogatory", "sensitive", "abbreviation")},
}
_TABLES = ("KJP", "KNP", "KNR", "pos", "misc", "field", "stagk", "stagr")
_LONGEST_SEARCH = 30
# What an uncommon word's gloss loses, in places down an entry.
_UNCOMMON = 12


def pack_jmdict(database: Path, output: Path) -> int:
    """Returns the number of entries. The same database gives the same bytes."""
    try:
        with closing(read_only(database)) as connection:
            articles = [article for _, article in sorted(_read(connection), key=lambda e: e[0])]
    except sqlite3.Error as error:
        raise KakiwakeError(
            Message("{path} is not jamdict's database: {cause}", path=database, cause=error)
        ) from error
    records = {record for numbered in enumerate(articles) for record in _records(*numbered)}
    members = {jmdict.INDEX: marisa_trie.RecordTrie(jmdict.RECORD, sorted(records)).tobytes()}
    size = jmdict.ENTRIES_A_BLOCK
    for start in range(0, len(articles), size):
        lines = (json.dumps(each, ensure_ascii=False) for each in articles[start : start + size])
        members[f"{start // size}.jsonl"] = "\n".join(lines).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = f"{JMDICT.name}: {JMDICT.credit}; {JMDICT.licence}; {JMDICT.url}".encode()
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)
    write_atomically(output, packed.getvalue())
    return len(articles)


def _read(connection: sqlite3.Connection) -> Iterator[tuple[tuple[int, ...], Article]]:
    """Each entry, after a key that puts the commonest first."""

    def grouped(query: str) -> dict[int, list[Any]]:
        groups = defaultdict(list)
        for owner, *row in connection.execute(f"{query} ORDER BY rowid"):
            groups[owner].append(row[0] if len(row) == 1 else row)
        return groups

    of = {table: grouped(f"SELECT * FROM {table}") for table in _TABLES}
    english = grouped("SELECT sid, text FROM SenseGloss WHERE lang = 'eng'")
    kanji = grouped("SELECT idseq, ID, text FROM Kanji")
    kana = grouped("SELECT idseq, ID, text, nokanji FROM Kana")
    for entry, senses in grouped("SELECT idseq, ID FROM Sense").items():
        glosses = [
            Gloss(
                "; ".join(english[sense]),
                _part_of_speech(of["pos"][sense]),
                [*filter(None, map(_LABELS.get, of["misc"][sense])), *of["field"][sense]],
                of["stagk"][sense],
                list(map(to_hiragana, of["stagr"][sense])),
            )
            for sense in senses
            if english[sense]
        ]
        if not glosses:
            continue
        in_kana = [jmdict.USUALLY_KANA in gloss.labels for gloss in glosses]
        common = {key: not _COMMON.isdisjoint(of["KNP"][key]) for key, _, _ in kana[entry]}
        spelt = [
            Form(text, to_hiragana(sound), common[key] and bool(_COMMON & {*of["KJP"][own]}), True)
            for own, text in kanji[entry]
            for key, sound, alone in kana[entry]
            if not alone and text in (of["KNR"][key] or [text])
        ]
        sounded = [
            Form(sound, to_hiragana(sound), common[key], bool(alone or not spelt or any(in_kana)))
            for key, sound, alone in kana[entry]
        ]
        marks = [mark for key, _, _ in kana[entry] for mark in of["KNP"][key]]
        band = min((int(mark[2:]) for mark in marks if mark.startswith("nf")), default=30)
        forms = sounded + spelt if in_kana[0] else spelt + sounded
        yield (not any(common.values()), "ichi1" not in marks, band, entry), Article(forms, glosses)


def _part_of_speech(descriptions: list[str]) -> str:
    kinds = (
        kind for each in descriptions for sign, kind in _PARTS_OF_SPEECH.items() if sign in each
    )
    return next(kinds, "")


def _records(number: int, article: Article) -> Iterator[tuple[str, tuple[int, int]]]:
    for form in article.forms:
        yield jmdict.spelling_key(form.spelling), (0, number)
    base = 0 if any(form.common for form in article.forms) else _UNCOMMON
    for depth, gloss in enumerate(article.glosses):
        for place, key in enumerate(map(jmdict.english_key, gloss.text.split("; "))):
            if len(key) <= _LONGEST_SEARCH:
                yield key, (base + min(2 * depth + place, _UNCOMMON), number)
