"""The two ways in which Qt's text differs from the user's: offsets, and a few characters."""

import re
from itertools import chain

# Qt turns the first four into paragraph breaks, and takes the last two for byte order marks.
_ALTERED = "\r\u2029\ufdd0\ufdd1\ufeff\ufffe"
_SURROGATE = re.compile("[\ud800-\udfff]")


def to_utf16(text: str, offset: int) -> int:
    """Qt's offset for a code point offset in `text`."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_utf16(text: str, offset: int) -> int:
    """The code point offset for Qt's offset in `text`. The middle of a pair rounds up."""
    units = text[:offset].encode("utf-16-le", "surrogatepass")[: 2 * offset]
    return len(units.decode("utf-16-le", "surrogatepass"))


class StandIns:
    """Swaps the characters that Qt would alter for ones that this text does not use.

    Each is one UTF-16 unit either way, so offsets are the same on both sides.
    """

    def __init__(self, text: str) -> None:
        altered = [*_ALTERED, *set(_SURROGATE.findall(text))]
        spare = map(chr, chain(range(0xFDD2, 0xFDF0), range(0xF8FF, 0xDFFF, -1)))
        unused = (character for character in spare if character not in text)
        self._pairs = list(zip(altered, unused, strict=False))

    def to_qt(self, text: str) -> str:
        for real, stand_in in self._pairs:
            text = text.replace(real, stand_in)
        return text

    def from_qt(self, text: str) -> str:
        """Qt's raw text, whose paragraph breaks are U+2029, as the user's."""
        text = text.replace("\u2029", "\n")
        for real, stand_in in self._pairs:
            text = text.replace(stand_in, real)
        return text
