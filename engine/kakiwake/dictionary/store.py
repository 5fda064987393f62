"""Reads a dictionary file: the SQLite database that set-up builds, or an imported one."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from kakiwake.dictionary.senses import Category, Member, Sense, Source, example_of
from kakiwake.dictionary.sources import BUILT_IN
from kakiwake.messages import Message

DATABASE_NAME = "dictionary.sqlite"
VERSION = 1
SCHEMA = f"""
PRAGMA user_version = {VERSION};
-- `fingerprint` is the git blob id of the file that the source was read from.
CREATE TABLE source (key TEXT PRIMARY KEY, name, credit, licence, fingerprint);
CREATE TABLE left_out (key TEXT PRIMARY KEY);
-- A meaning is shared by its synonyms. `examples` and `words` are JSON arrays.
CREATE TABLE meaning (id INTEGER PRIMARY KEY, source, definition, note, examples, part_of_speech,
    synset, reading, words);
-- `sound` is the source's reading, or the tagger's where the source has none.
CREATE TABLE word (spelling TEXT, meaning INTEGER, sound TEXT, PRIMARY KEY (spelling, meaning))
    WITHOUT ROWID;
CREATE INDEX word_by_sound ON word (sound);
CREATE TABLE category (number TEXT PRIMARY KEY, path);
CREATE TABLE member (number TEXT, paragraph INTEGER, line INTEGER, word TEXT, reading TEXT);
CREATE INDEX member_by_number ON member (number, paragraph);
CREATE INDEX member_by_word ON member (word);
"""
_SENSES = """SELECT spelling, source, definition, note, examples, part_of_speech, synset, reading,
    words FROM word JOIN meaning ON meaning = id"""
_MEMBERS = "SELECT number, paragraph, line, word, reading FROM member"


class Store:
    """One file, read-only. If it cannot be read it holds nothing, and `problem` says why."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: Message | None = None
        self._connection: sqlite3.Connection | None = None
        try:
            self._connection = read_only(path)
        except sqlite3.Error as error:
            self.problem = damage(self.path, error)
        if any(version > VERSION for (version,) in self._rows("PRAGMA user_version")):
            self.problem = Message(
                "{path} was made by a newer Kakiwake and is not used. Update Kakiwake.", path=path
            )
        self.sources = {
            key: BUILT_IN.get(key) or Source(key, name, name, credit, licence)
            for key, name, credit, licence in self._rows(
                "SELECT key, name, credit, licence FROM source"
            )
        }

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def fingerprints(self) -> dict[str, str]:
        return dict(self._rows("SELECT key, fingerprint FROM source"))

    def left_out(self) -> set[str]:
        return {key for (key,) in self._rows("SELECT key FROM left_out")}

    def has(self, word: str) -> bool:
        return bool(self._rows("SELECT 1 FROM word WHERE spelling = ? LIMIT 1", word))

    def senses(self, word: str) -> list[Sense]:
        rows = self._rows(f"{_SENSES} WHERE spelling = ? ORDER BY id", word)
        return [self._sense(row) for row in rows]

    def all_senses(self) -> Iterator[Sense]:
        return map(self._sense, self._rows(f"{_SENSES} ORDER BY spelling, id"))

    def words_read(self, reading: str) -> list[str]:
        """Those that a source lists under this reading first, then those with most senses."""
        query = """SELECT spelling FROM word JOIN meaning ON meaning = id WHERE sound = ?
            GROUP BY spelling ORDER BY max(reading) = '', count(*) DESC, spelling"""
        return [spelling for (spelling,) in self._rows(query, reading)]

    def category(self, number: str) -> Category | None:
        rows = self._rows("SELECT path FROM category WHERE number = ?", number)
        return Category(number, tuple(json.loads(rows[0][0]))) if rows else None

    def category_numbers(self) -> list[str]:
        return [number for (number,) in self._rows("SELECT number FROM category ORDER BY number")]

    def places(self, word: str) -> list[Member]:
        return [Member(*row) for row in self._rows(f"{_MEMBERS} WHERE word = ?", word)]

    def members(self, number: str, paragraph: int | None = None) -> list[Member]:
        query = f"{_MEMBERS} WHERE number = ? AND paragraph = coalesce(?, paragraph) ORDER BY rowid"
        return [Member(*row) for row in self._rows(query, number, paragraph)]

    def _sense(self, row: Any) -> Sense:
        word, source, definition, note, texts, part_of_speech, synset, reading, words = row
        synonyms = tuple(other for other in json.loads(words) if other != word)
        examples = (example_of(word, text) for text in json.loads(texts))
        # WordNet's examples belong to the synset, and most show a synonym.
        own = [example for example in examples if example.word or not synset]
        return Sense(
            self.sources[source],
            word,
            reading,
            definition,
            examples=tuple(own),
            note=note,
            part_of_speech=part_of_speech,
            synset=synset,
            synonyms=synonyms,
        )

    def _rows(self, query: str, *values: object) -> list[Any]:
        if self.problem or not self._connection:
            return []
        try:
            return self._connection.execute(query, values).fetchall()
        except UnicodeEncodeError:
            # A lone surrogate, which no word holds.
            return []
        except sqlite3.DatabaseError as error:
            self.problem = damage(self.path, error)
            return []


def read_only(path: Path) -> sqlite3.Connection:
    # Path.as_uri() would give a network folder a host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(bytes(path), safe='')}?mode=ro", uri=True)


def damage(path: Path, error: sqlite3.Error) -> Message:
    return Message(
        "{path} cannot be read ({cause}). Delete it, then set up or import it again.",
        path=path,
        cause=error,
    )
