"""Which marks in clean text are real errors. Published text is not free of them."""

import zlib
from functools import cache

import kakiwake_resources

READ_MARKS = kakiwake_resources.FOLDER / "read-marks.tsv"


def sentence_key(sentence: str) -> str:
    """Stands for a sentence, so that the list holds none of the benchmark's text."""
    return f"{zlib.crc32(sentence.encode()):08x}"


def is_real_error(sentence: str, start: int, end: int) -> bool | None:
    """None if no mark at this place has been read."""
    read = _verdicts().get(sentence_key(sentence), ())
    overlapping = [is_error for first, stop, is_error in read if first < end and start < stop]
    return any(overlapping) if overlapping else None


@cache
def _verdicts() -> dict[str, list[tuple[int, int, bool]]]:
    verdicts: dict[str, list[tuple[int, int, bool]]] = {}
    for line in READ_MARKS.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            key, start, end, verdict = line.split("\t")[:4]
            verdicts.setdefault(key, []).append((int(start), int(end), verdict == "error"))
    return verdicts
