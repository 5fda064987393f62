import sqlite3
from contextlib import closing

import pytest

from kakiwake.cli.app import main
from kakiwake.dictionary import jmdict

# Invented rows, in jamdict's tables.
TABLES = {
    "Kanji (ID, idseq, text)": [(1, 1, "甲"), (2, 1, "乙"), (3, 2, "丙")],
    "Kana (ID, idseq, text, nokanji)": [(1, 1, "こう", 0), (2, 1, "おつ", 0), (3, 2, "こう", 0)],
    "KNR (kid, text)": [(1, "甲"), (2, "乙")],
    "KJP (kid, text)": [(3, "ichi1")],
    "KNP (kid, text)": [(3, "ichi1")],
    "Sense (ID, idseq)": [(1, 1), (2, 1), (3, 2)],
    "SenseGloss (sid, lang, text)": [
        (1, "eng", "to rank (first)"),
        (1, "eng", "to lead"),
        (1, "ger", "führen"),
        (2, "eng", "shell"),
        (3, "eng", "rank"),
    ],
    "stagk (sid, text)": [(2, "甲")],
    "misc (sid, text)": [(3, "word usually written using kana alone")],
    **{f"{name} (sid, text)": [] for name in ("pos", "field", "stagr")},
}


@pytest.fixture
def packed(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "jamdict.db")) as database, database:
        for table, rows in TABLES.items():
            database.execute(f"CREATE TABLE {table}")
            for row in rows:
                database.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
    monkeypatch.setattr(jmdict, "TABLE", tmp_path / "jmdict.zip")
    assert main(["dictionary", "pack-jmdict", str(tmp_path / "jamdict.db"), str(jmdict.TABLE)]) == 0
    monkeypatch.setattr(jmdict, "_article", jmdict._article.__wrapped__)
    table = jmdict._table.__wrapped__()
    monkeypatch.setattr(jmdict, "_table", lambda: table)
    with table.archive:
        yield


def senses(spelling):
    found = jmdict.spelt(spelling)
    return [(each.reading, each.gloss) for article, form in found for each in article.senses(form)]


def test_readings_and_senses_keep_to_their_spellings(packed):
    assert senses("甲") == [("こう", "to rank (first); to lead"), ("こう", "shell")]
    assert senses("乙") == [("おつ", "to rank (first); to lead")]


def test_kana_spell_only_the_words_written_so_but_are_the_reading_of_all(packed):
    assert senses("コウ") == [("こう", "rank")]
    assert [form.spelling for form in jmdict.read_as("こう")] == ["丙", "甲"]


def test_english_finds_common_words_first(packed):
    assert [form.spelling for form, _ in jmdict.glossed_as("Rank", 5)] == ["こう", "甲"]
