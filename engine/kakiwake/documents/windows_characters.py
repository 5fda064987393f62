"""①, 髙 and the other characters that Windows adds to EUC-JP and ISO-2022-JP.

Python has no codec for these forms (code pages 51932 and 50221). Their extra rows are cp932's.
"""

import codecs
import re
from functools import cache

CODECS = ("euc_jp", "iso2022_jp_ext")
# The error handler with which those codecs decode the characters.
DECODING = "kakiwake-windows"

# NEC's symbols, and the kanji of IBM's that NEC chose.
_ROWS = (13, 89, 90, 91, 92)
_TO_KANJI, _TO_ASCII = b"\x1b$B", b"\x1b(B"
_KANJI_RUNS = re.compile(rb"(?:\x1b\$B[^\x1b]*){2,}")


@cache
def _characters() -> dict[tuple[int, ...], str]:
    """By row and cell."""
    found: dict[tuple[int, ...], str] = {}
    for row in _ROWS:
        lead = (row + 1) // 2 + (0x80 if row < 63 else 0xC0)
        for cell in range(1, 95):
            trail = cell + 0x3F + (cell > 63) if row % 2 else cell + 0x9E
            character = bytes((lead, trail)).decode("cp932", "replace")
            if len(character) == 1 and character != "\ufffd":
                found[row, cell] = character
    return found


@cache
def _codes() -> tuple[re.Pattern[str], dict[str, tuple[int, ...]]]:
    codes = {
        character: code
        for code, character in _characters().items()
        if not character.encode("iso2022_jp", "ignore")
    }
    return re.compile(f"([{''.join(codes)}])"), codes


def encode(text: str, codec: str, errors: str) -> bytes:
    pattern, codes = _codes()
    data = bytearray()
    for index, part in enumerate(pattern.split(text)):
        if index % 2 == 0:
            data += part.encode(codec, errors)
        elif codec == "euc_jp":
            data += bytes(0xA0 + number for number in codes[part])
        else:
            data += _TO_KANJI + bytes(0x20 + number for number in codes[part]) + _TO_ASCII
    if codec == "euc_jp":
        return bytes(data)
    # Browsers reject one escape straight after another.
    joined = bytes(data).replace(_TO_ASCII + b"\x1b", b"\x1b")
    return _KANJI_RUNS.sub(lambda runs: _TO_KANJI + runs[0].replace(_TO_KANJI, b""), joined)


def _decode(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError):
        base = 0xA0 if error.encoding == "euc_jp" else 0x20
        code = tuple(byte - base for byte in error.object[error.start : error.start + 2])
        if character := _characters().get(code):
            return character, error.start + 2
    raise error


codecs.register_error(DECODING, _decode)
