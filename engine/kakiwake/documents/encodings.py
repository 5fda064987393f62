"""The encodings of Japanese text files, and their names."""

import codecs
from typing import NamedTuple

from charset_normalizer import from_bytes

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
        return character.encode(self.codec, "ignore").decode(self.codec) == character


_BY_NAME = {
    "UTF-8": Encoding("utf-8"),
    "UTF-8 (BOM)": Encoding("utf-8", BOM),
    "UTF-16 LE": Encoding("utf-16-le", BOM),
    "UTF-16 BE": Encoding("utf-16-be", BOM),
    "Shift_JIS": Encoding("cp932"),
    "EUC-JP": Encoding("euc_jp"),
    "EUC-JIS-2004": Encoding("euc_jis_2004"),
    "ISO-2022-JP": Encoding("iso2022_jp"),
}
_NAMES = {encoding: name for name, encoding in _BY_NAME.items()}
ENCODINGS = tuple(_BY_NAME)
_ALIASES = {
    # Files that people call Shift_JIS are in Windows' extension of it.
    "shift_jis": Encoding("cp932"),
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
}
# In order of preference. Python's euc_jp lacks ① and its kin, which euc_jis_2004 has.
_DETECTED = ["utf_8", "utf_16", "cp932", "euc_jp", "euc_jis_2004", "iso2022_jp"]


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
    # The library's default takes a novel's brackets and ellipses for noise. The longer the file,
    # the more noise can be allowed, as a wrong encoding no longer decodes it by chance.
    noise = max(0.5, len(data) / 500)
    match = from_bytes(
        data, cp_isolation=_DETECTED, threshold=noise, preemptive_behaviour=False
    ).best()
    if match is None:
        return None
    return encoding_named(min(match.could_be_from_charset, key=_DETECTED.index))
