"""Imports and removes the user's own dictionaries. docs/dictionaries.md describes the format."""

import hashlib
import re
import unicodedata
from pathlib import Path

from kakiwake.dictionary.install.yomitan import Term, read_yomitan
from kakiwake.dictionary.library import user_dictionary_folder
from kakiwake.dictionary.senses import USERS_PREFIX, Source
from kakiwake.dictionary.sources import BUILT_IN
from kakiwake.dictionary.store_writer import Meaning, changing
from kakiwake.documents.rows import Sheet
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import to_hiragana
from kakiwake.messages import Message
from kakiwake.storage import writing_error

FORMAT_VERSION = 1
_ALIASES = {
    **dict.fromkeys(("語", "単語", "用語", "見出し", "見出し語", "表記"), "word"),
    **dict.fromkeys(("読み", "よみ", "読み方", "ふりがな"), "reading"),
    **dict.fromkeys(("語義", "意味", "説明"), "definition"),
    **dict.fromkeys(("example", "用例", "例文"), "examples"),
}
# A spreadsheet pads the line with separators, and quotes it if it holds one.
_PROPERTY = re.compile(
    r'"?#\s*(version|name|credit|licen[cs]e)\s*[:：]\s*(.*?)"?[",;\s]*', re.IGNORECASE
)
_KANA = re.compile("[ぁ-ゖー]*")


def import_dictionary(path: Path, encoding: str | None = None) -> tuple[Source, int]:
    """Returns the source and its number of senses. Replaces an earlier import of the same name."""
    is_zip = path.suffix.lower() == ".zip"
    source, meanings = _read_zip(path) if is_zip else _read_sheet(path, encoding)
    meanings = list(dict.fromkeys(meanings))
    with changing(_file_of(source)) as writer:
        writer.put_meanings(source, "", meanings)
    return source, len(meanings)


def _read_zip(path: Path) -> tuple[Source, list[Meaning]]:
    title, credit, terms = read_yomitan(path)
    meanings = [
        meaning for term in terms if (meaning := _of_term(term)).definition and term.spelling
    ]
    if not meanings:
        raise KakiwakeError(
            Message(
                "{path} defines no words. Kanji, frequency and accent dictionaries are of no use "
                "here.",
                path=path,
            )
        )
    name = _plain(title) or _plain(path.stem)
    # Its title is not the user's to change, and a newer JMdict is worth having.
    name += " (Yomitan)" if _is_built_in(name) else ""
    return Source(USERS_PREFIX + name, name, name, _plain(credit)), meanings


def _of_term(term: Term) -> Meaning:
    lines = [_plain(line) for text in term.definitions for line in text.splitlines()]
    # English dictionaries list a sense's glosses one by one.
    between = "; " if all(map(str.isascii, lines)) else "\n"
    kana = _kana(term.reading or term.spelling)
    reading = kana if _KANA.fullmatch(kana) else ""
    return Meaning((_plain(term.spelling),), between.join(filter(None, lines)), reading)


def _read_sheet(path: Path, encoding: str | None) -> tuple[Source, list[Meaning]]:
    sheet = Sheet(path, encoding, _ALIASES)
    matches = filter(None, map(_PROPERTY.fullmatch, sheet.lines[:100]))
    about = {match[1].lower().replace("license", "licence"): match[2] for match in matches}
    version = unicodedata.normalize("NFKC", about.get("version", str(FORMAT_VERSION)))
    if version != str(FORMAT_VERSION):
        raise KakiwakeError(
            Message(
                "{path} has format version {version}, and this Kakiwake reads {known}.",
                path=path,
                version=version,
                known=FORMAT_VERSION,
            )
        )
    name = _plain(about.get("name") or path.stem)
    if _is_built_in(name):
        raise KakiwakeError(
            Message(
                "“{name}” is a built-in dictionary. Give yours another name with a `# name:` line.",
                name=name,
            )
        )
    rows = sheet.rows(("word", "definition"), _meaning, optional=("reading", "examples"))
    credit, licence = about.get("credit", ""), about.get("licence", "")
    return Source(USERS_PREFIX + name, name, name, credit, licence), rows


def _is_built_in(name: str) -> bool:
    return any(name in (each.key, each.name, each.name_ja) for each in BUILT_IN.values())


def _kana(reading: str) -> str:
    return to_hiragana("".join(unicodedata.normalize("NFKC", reading).split()))


def remove_user_dictionary(source: Source) -> None:
    try:
        _file_of(source).unlink(missing_ok=True)
    except OSError as error:
        raise writing_error(_file_of(source), error) from error


def _meaning(word: str, definition: str, reading: str, examples: str) -> Meaning:
    kana = _kana(reading)
    if not _KANA.fullmatch(kana):
        raise KakiwakeError(Message("the reading “{reading}” is not kana", reading=reading))
    texts = filter(None, map(_plain, re.split("[|｜\n]", examples)))
    return Meaning((_plain(word),), _plain(definition), kana, tuple(texts))


def _plain(text: str) -> str:
    """One line, with が as one character even if it was saved as two, as macOS does."""
    # A file name that is not valid Unicode holds surrogates, which cannot be stored.
    storable = text.encode(errors="replace").decode()
    return " ".join(unicodedata.normalize("NFC", storable).split())


def _file_of(source: Source) -> Path:
    return (
        user_dictionary_folder() / f"{hashlib.sha256(source.key.encode()).hexdigest()[:16]}.sqlite"
    )
