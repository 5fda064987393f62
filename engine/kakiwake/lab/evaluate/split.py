"""The two parts of the dictionary's benchmarks. `tuning` is what `fit` is to the checker's."""

import zlib
from enum import StrEnum

from kakiwake.errors import KakiwakeError


class Split(StrEnum):
    """Settings are chosen on the tuning part, and figures come from the report part."""

    TUNING = "tuning"
    REPORT = "report"


def require_tuning(part: Split, tunes: bool) -> None:
    if tunes and part != Split.TUNING:
        raise KakiwakeError("Settings are chosen on the tuning part only: add --part tuning.")


def part_of(word: str) -> Split:
    """A third of all words are for tuning."""
    return Split.REPORT if zlib.crc32(word.encode()) % 3 else Split.TUNING
