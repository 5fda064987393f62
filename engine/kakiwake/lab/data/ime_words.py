"""An input method's word list: rows of reading, spelling, three ids and a log-probability."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kakiwake.errors import KakiwakeError
from kakiwake.language.script import has_kanji, to_hiragana


class ImeWord(NamedTuple):
    reading: str
    spelling: str
    score: float


def read_ime_words(path: Path) -> Iterator[ImeWord]:
    """Those with kanji."""
    for number, line in enumerate(lzma.decompress(path.read_bytes()).decode().splitlines(), 1):
        try:
            reading, spelling, *_, score = line.split("\t")
            if has_kanji(spelling):
                yield ImeWord(to_hiragana(reading), spelling, float(score))
        except ValueError as error:
            raise KakiwakeError(f"{path}:{number}: not a word's row ({error})") from error
