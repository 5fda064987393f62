"""Changes a dictionary file, all at once or not at all."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from kakiwake.dictionary.senses import Category, Member, Source
from kakiwake.dictionary.sources import WLSP
from kakiwake.dictionary.store import SCHEMA, Store, damage
from kakiwake.errors import KakiwakeError
from kakiwake.language.words import split_words
from kakiwake.storage import write_atomically, writing_error


@dataclass(frozen=True)
class Meaning:
    """A definition as a source gives it, with every word that it defines."""

    words: tuple[str, ...]
    definition: str
    reading: str = ""
    examples: tuple[str, ...] = ()
    note: str = ""
    part_of_speech: str = ""
    synset: str = ""


class StoreWriter:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def put_meanings(self, source: Source, fingerprint: str, meanings: Iterable[Meaning]) -> None:
        """Replaces whatever the source held."""
        self._begin(source, fingerprint)
        sounds: dict[str, str] = {}
        words = []
        for meaning in meanings:
            cursor = self._connection.execute(
                "INSERT INTO meaning VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    source.key,
                    meaning.definition,
                    meaning.note,
                    _json(meaning.examples),
                    meaning.part_of_speech,
                    meaning.synset,
                    meaning.reading,
                    _json(meaning.words),
                ),
            )
            for word in meaning.words:
                if not meaning.reading and word not in sounds:
                    sounds[word] = _sure_reading(word)
                words.append((word, cursor.lastrowid, meaning.reading or sounds[word]))
        self._connection.executemany("INSERT INTO word VALUES (?, ?, ?)", sorted(words))

    def put_categories(
        self, fingerprint: str, categories: Iterable[Category], members: Iterable[Member]
    ) -> None:
        self._begin(WLSP, fingerprint)
        self._connection.executemany(
            "INSERT INTO category VALUES (?, ?)",
            ((category.number, _json(category.path)) for category in categories),
        )
        self._connection.executemany(
            "INSERT INTO member VALUES (?, ?, ?, ?, ?)",
            ((m.number, m.paragraph, m.line, m.word, m.reading) for m in members),
        )

    def remove(self, source: Source) -> None:
        run = self._connection.execute
        key = (source.key,)
        run("DELETE FROM word WHERE meaning IN (SELECT id FROM meaning WHERE source = ?)", key)
        run("DELETE FROM meaning WHERE source = ?", key)
        run("DELETE FROM source WHERE key = ?", key)
        run("DELETE FROM left_out WHERE key = ?", key)
        if source == WLSP:
            run("DELETE FROM category")
            run("DELETE FROM member")

    def leave_out(self, source: Source) -> None:
        """Removes the source, and records that the user wants none of it."""
        self.remove(source)
        self._connection.execute("INSERT INTO left_out VALUES (?)", (source.key,))

    def _begin(self, source: Source, fingerprint: str) -> None:
        self.remove(source)
        self._connection.execute(
            "INSERT INTO source VALUES (?, ?, ?, ?, ?)",
            (source.key, source.name, source.credit, source.licence, fingerprint),
        )


@contextmanager
def changing(path: Path, seed: Path | None = None) -> Iterator[StoreWriter]:
    """Works on a copy in memory of the file (or else of `seed`), and saves it if all goes well."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.parent / "dictionary.lock"), closing(_copy(path, seed)) as memory:
            yield StoreWriter(memory)
            memory.commit()
            # Otherwise a removed source's text would stay in the file's free pages.
            memory.execute("VACUUM")
            write_atomically(path, memory.serialize())
    except OSError as error:
        raise writing_error(path, error) from error
    except sqlite3.DatabaseError as error:
        raise KakiwakeError(damage(path, error)) from error


def _copy(path: Path, seed: Path | None) -> sqlite3.Connection:
    original = next((each for each in (path, seed) if each and each.exists()), None)
    if original:
        with closing(Store(original)) as store:
            if store.problem:
                raise KakiwakeError(store.problem)
    memory = sqlite3.connect(":memory:")
    if original:
        memory.deserialize(original.read_bytes())
    else:
        memory.executescript(SCHEMA)
    return memory


def _sure_reading(word: str) -> str:
    """The tagger's reading of a word it knows whole. Those of pieces are too often wrong."""
    parts = split_words(word)
    return parts[0].analysis.reading if len(parts) == 1 else ""


def _json(values: tuple[str, ...]) -> str:
    return json.dumps(values, ensure_ascii=False, separators=(",", ":"))
