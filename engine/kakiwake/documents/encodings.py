"""The encodings of Japanese text files, and their names."""

import codecs
import math
from typing import NamedTuple

from charset_normalizer import from_bytes

from kakiwake.documents import windows_characters
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

BOM = "\ufeff"


class Encoding(NamedTuple):
    codec: str
    bom: str = ""

    @property
    def name(self) -> str:
        return _NAMES.get(self) or _NAMES.get(Encoding(self.codec, BOM), self.codec)

    def respell(self, text: str) -> str:
        """The text with the code points this encoding reads back, such as its wave dash."""
        return text.translate(_TWINS[self.codec]) if self.codec in _TWINS else text

    def holds(self, character: str) -> bool:
        # Encoding alone is no proof: EUC-JP writes ¥ as a backslash and ‾ as a tilde.
        try:
            return self.decode(self.encode(character)) == character
        except UnicodeError:
            return False

    def encode(self, text: str, errors: str = "strict") -> bytes:
        if self.codec in windows_characters.CODECS:
            return windows_characters.encode(text, self.codec, errors)
        return text.encode(self.codec, errors)

    def decode(self, data: bytes) -> str:
        return data.decode(self.codec, self.decoding_errors)

    @property
    def decoding_errors(self) -> str:
        return windows_characters.DECODING if self.codec in windows_characters.CODECS else "strict"


_BY_NAME = {
    "UTF-8": Encoding("utf-8"),
    "UTF-8 (BOM)": Encoding("utf-8", BOM),
    "UTF-16 LE": Encoding("utf-16-le", BOM),
    "UTF-16 BE": Encoding("utf-16-be", BOM),
    "Shift_JIS": Encoding("cp932"),
    "Shift_JIS-2004": Encoding("shift_jis_2004"),
    "EUC-JP": Encoding("euc_jp"),
    "EUC-JIS-2004": Encoding("euc_jis_2004"),
    "ISO-2022-JP": Encoding("iso2022_jp_ext"),
}
_NAMES = {encoding: name for name, encoding in _BY_NAME.items()}
ENCODINGS = tuple(_BY_NAME)
_ALIASES = {
    # Files that people call Shift_JIS are in Windows' extension of it.
    "shift_jis": Encoding("cp932"),
    "iso2022_jp": Encoding("iso2022_jp_ext"),
    # These codecs would write a byte order mark at every call.
    "utf-8-sig": Encoding("utf-8", BOM),
    "utf-16": Encoding("utf-16-le", BOM),
    "utf-32": Encoding("utf-32-le", BOM),
}
# One JIS character each, which the standard and Windows map to different code points.
_STANDARD, _WINDOWS = "〜‖−¢£¬", "～∥－￠￡￢"
_TWINS = {
    "cp932": str.maketrans(_STANDARD, _WINDOWS),
    "euc_jp": str.maketrans(_WINDOWS, _STANDARD),
    "iso2022_jp_ext": str.maketrans(_WINDOWS, _STANDARD),
}
# What the library may answer, and what that is read as. The strictest comes first, since short
# texts also decode in laxer ones. The library knows no Windows form of ISO-2022-JP or EUC-JP, and
# answers with the rare standards of 2004, which put other characters at the same codes.
_DETECTED = {
    "utf_16": "utf-16",
    "iso2022_jp_2004": "iso2022_jp",
    "utf_8": "utf-8",
    "euc_jis_2004": "euc_jp",
    "cp932": "cp932",
    "shift_jis_2004": "shift_jis_2004",
}


def encoding_named(name: str) -> Encoding:
    """One of ENCODINGS, or any text encoding that Python knows."""
    if name in _BY_NAME:
        return _BY_NAME[name]
    try:
        "".encode(name)
        codec = codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise KakiwakeError(
            Message('Unknown encoding "{name}". Try utf-8, utf-16, cp932 or euc-jp.', name=name)
        ) from error
    return _ALIASES.get(codec, Encoding(codec))


def detect_encoding(data: bytes) -> Encoding | None:
    names = list(_DETECTED)
    if data.isascii() and b"\x1b$" in data:
        # The library takes Windows' ISO-2022-JP only under the escapes of 2004.
        data = data.replace(b"\x1b$B", b"\x1b$(Q").replace(b"\x1b(I", b"\x1b(B")
    else:
        # Python's decoder of it passes any bytes after any escape, such as a terminal's.
        names.remove("iso2022_jp_2004")
    # The library's limit on noise is lifted, as it takes a novel's brackets and ellipses for noise.
    matches = from_bytes(data, cp_isolation=names, threshold=math.inf, preemptive_behaviour=False)
    found = {match.encoding for match in matches}
    return next((encoding_named(_DETECTED[name]) for name in names if name in found), None)
