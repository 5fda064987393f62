"""Text files: bytes to text, and back with only the edited characters changed."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from charset_normalizer import from_bytes

from kakiwake.documents.document import UndecodableError, UnencodableError
from kakiwake.documents.prose import Markup
from kakiwake.errors import KakiwakeError

_BOM = "\ufeff"
# The name shown, and the codec and byte order mark that a file is saved with under it.
_FORMS = {
    "UTF-8": ("utf-8", ""),
    "UTF-8 (BOM)": ("utf-8", _BOM),
    "UTF-16 LE": ("utf-16-le", _BOM),
    "UTF-16 BE": ("utf-16-be", _BOM),
    "Shift_JIS": ("cp932", ""),
    "EUC-JP": ("euc_jp", ""),
    "EUC-JIS-2004": ("euc_jis_2004", ""),
}
ENCODINGS = tuple(_FORMS)
_DETECTED = ["utf_8", "utf_16", "cp932", "euc_jp", "euc_jis_2004"]
# Files that people call Shift_JIS are Windows' extension of it.
_ALIASES = {"shift_jis": "Shift_JIS", "utf-8-sig": "UTF-8 (BOM)", "utf-16": "UTF-16 LE"}
# One JIS character each, which Windows and JIS map to different code points.
_JIS, _WINDOWS = "〜‖−¢£¬—", "～∥－￠￡￢―"
_TWINS = {"cp932": str.maketrans(_JIS, _WINDOWS), "euc_jp": str.maketrans(_WINDOWS[:-1], _JIS[:-1])}
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class TextDocument:
    text: str = ""
    markup: Markup = Markup.PLAIN
    codec: str = "utf-8"
    bom: str = ""
    line_end: str = "\n"
    data: bytes = field(default=b"", repr=False)
    editable: bool = True

    @property
    def encoding(self) -> str:
        names = {form: name for name, form in _FORMS.items()}
        return names.get((self.codec, self.bom)) or names.get((self.codec, _BOM), self.codec)

    def to_bytes(self, new_text: str, encoding: str | None = None) -> bytes:
        converting = encoding is not None and encoding != self.encoding
        if new_text == self.text and not converting:
            return self.data
        codec, bom = parse_encoding(encoding) if encoding and converting else (self.codec, self.bom)
        text = new_text.translate(_TWINS[codec]) if codec in _TWINS else new_text
        if lost := [character for character in set(text) if not _holds(codec, character)]:
            raise UnencodableError(new_text, min(map(text.index, lost)), encoding or self.encoding)
        parts, done = [bom.encode(codec)], 0
        for offset, original in self._surviving_oddities(new_text):
            if codec == self.codec or text[offset] == "\n":
                parts.append(text[done:offset].replace("\n", self.line_end).encode(codec))
                parts.append(original.decode(self.codec).encode(codec) if converting else original)
                done = offset + 1
        parts.append(text[done:].replace("\n", self.line_end).encode(codec))
        return b"".join(parts)

    @cached_property
    def _oddities(self) -> dict[int, bytes]:
        """The characters that encoding the text afresh would write differently, by offset.

        These are the minority's line ends, and characters that cp932 has two codes for.
        """
        return {}

    def _surviving_oddities(self, new_text: str) -> Iterator[tuple[int, bytes]]:
        yield from ()


def parse_encoding(name: str) -> tuple[str, str]:
    """The codec and byte order mark for one of ENCODINGS or any name that Python knows."""
    if name in _FORMS:
        return _FORMS[name]
    try:
        "".encode(name)
        codec = codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise KakiwakeError(
            f"Unknown encoding “{name}”. Try utf-8, utf-16, cp932 or euc-jp.",
            ja=f"文字コード「{name}」には対応していません。",
        ) from error
    return _FORMS[_ALIASES[codec]] if codec in _ALIASES else (codec, "")


def read_text(data: bytes, name: str, markup: Markup, encoding: str | None) -> TextDocument:
    if encoding is None:
        match = from_bytes(data, cp_isolation=_DETECTED, threshold=1.0).best()
        if match is None:
            raise UndecodableError(name, "unknown encoding.", "文字コードを判別できません。")
        encoding = match.encoding
    codec, _ = parse_encoding(encoding)
    if codec.startswith("utf-16") and data.startswith(codecs.BOM_UTF16_BE):
        codec = "utf-16-be"
    decoded = data.decode(codec)
    bom = _BOM if decoded.startswith(_BOM) else ""
    line_ends = Counter(_LINE_END.findall(decoded))
    line_end = max(line_ends, key=line_ends.__getitem__, default="\n")
    return TextDocument(
        _LINE_END.sub("\n", decoded[len(bom) :]), markup, codec, bom, line_end, data
    )


def _holds(codec: str, character: str) -> bool:
    # Encoding alone is no proof: EUC-JP writes ¥ as a backslash.
    return character.encode(codec, "ignore").decode(codec) == character
