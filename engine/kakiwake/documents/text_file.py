"""Text files: bytes to text, and back with only the edited characters changed."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from kakiwake.documents.differences import differences
from kakiwake.documents.document import Document, Format, UndecodableError, UnencodableError
from kakiwake.documents.encodings import BOM, Encoding, detect_encoding, encoding_named
from kakiwake.documents.passage import LINE_END
from kakiwake.documents.signatures import SIGNATURES
from kakiwake.messages import Message

# Control characters, and what the kana of damaged UTF-8 begin with when read as Shift_JIS.
_NEVER_TYPED = re.compile("[\0-\x06\x10-\x19\x80縺繧繝]")
_CODECS_WITH_DUPLICATES = ("cp932", "euc_jp", "euc_jis_2004")
_UTF_8 = Encoding("utf-8")


@dataclass(frozen=True)
class TextDocument(Document):
    stored_as: Encoding = _UTF_8
    line_end: str = "\n"
    data: bytes = field(default=b"", repr=False)

    @property
    def encoding(self) -> str:
        return self.stored_as.name

    def to_bytes(self, new_text: str, encoding: str | None = None) -> bytes:
        target = encoding_named(encoding) if encoding else self.stored_as
        if target.name == self.encoding:
            target = self.stored_as
            if new_text == self.text:
                return self.data
        text = target.respell(new_text)
        if lost := [character for character in set(text) if not target.holds(character)]:
            raise UnencodableError(new_text, min(map(text.index, lost)), target.name)

        kept = dict(self._surviving_oddities(new_text))
        if target.codec != self.stored_as.codec:
            kept = {
                offset: original.decode(self.stored_as.codec).encode(target.codec)
                for offset, original in kept.items()
                if text[offset] == "\n"
            }
        data = self._encode(text, target, kept)
        if target == _UTF_8 and (
            data.startswith((*SIGNATURES, codecs.BOM_UTF8)) or _is_implausible(data, text, target)
        ):
            # Only a byte order mark will show that this is text when it is opened again.
            return codecs.BOM_UTF8 + data
        like_utf_32 = target.codec == "utf-16-le" and data.startswith(codecs.BOM_UTF32_LE)
        if (like_utf_32 or _is_implausible(data, text, target)) and (
            odd := _NEVER_TYPED.search(text)
        ):
            raise UnencodableError(new_text, odd.start(), target.name)
        return data

    def _encode(self, text: str, target: Encoding, kept: dict[int, bytes]) -> bytes:
        cr, lf = "\r".encode(target.codec), "\n".encode(target.codec)
        data = bytearray(target.bom.encode(target.codec))
        done = 0
        for offset, original in [*kept.items(), (len(text), b"")]:
            fresh = target.encode(text[done:offset].replace("\n", self.line_end))
            for part in (fresh, original):
                # An edit can bring a lone CR next to an LF, and two lines would read as one.
                if data.endswith(cr) and part.startswith(lf):
                    data += lf
                data += part
            done = offset + 1
        return bytes(data)

    def _surviving_oddities(self, new_text: str) -> Iterator[tuple[int, bytes]]:
        """The oddities that no edit has touched, at their offsets in the new text."""
        edits = differences(self.text, new_text)
        edit, shift = next(edits, None) if self._oddities else None, 0
        for offset, original in self._oddities:
            while edit and edit.end <= offset:
                shift += len(edit.replacement) - (edit.end - edit.start)
                edit = next(edits, None)
            if not edit or offset < edit.start:
                yield offset + shift, original

    @cached_property
    def _oddities(self) -> list[tuple[int, bytes]]:
        """The offsets and bytes of what encoding the text afresh would write differently.

        These are line ends of another kind than most, and characters that have two codes.
        """
        stored_as, codec = self.stored_as, self.stored_as.codec
        oddities: list[tuple[int, bytes]] = []
        line_ends = LINE_END.findall(self.stored_as.decode(self.data))
        raw_lines = self.data.splitlines() if codec in _CODECS_WITH_DUPLICATES else []
        start = 0
        for number, line in enumerate(self.text.split("\n")):
            if number < len(raw_lines) and stored_as.encode(line, "ignore") != raw_lines[number]:
                oddities += _second_codes(raw_lines[number], stored_as, start)
            start += len(line) + 1
            if number < len(line_ends) and line_ends[number] != self.line_end:
                oddities.append((start - 1, line_ends[number].encode(codec)))
        return oddities


def read_text(data: bytes, name: str, kind: Format, encoding: str | None) -> TextDocument:
    found = encoding_named(encoding) if encoding else detect_encoding(data)
    if found is None:
        raise _not_text(name)
    if found.codec == "utf-16-le" and data.startswith(codecs.BOM_UTF16_BE):
        found = Encoding("utf-16-be")
    try:
        decoded = found.decode(data)
    except UnicodeError as error:
        readable = data[: getattr(error, "start", 0)].decode(found.codec, "ignore")
        line = len(LINE_END.findall(readable)) + 1
        raise UndecodableError(
            name,
            Message(
                "line {line} is not valid {encoding}. The file is damaged, or in another "
                "encoding that must be named, such as EUC-JIS-2004.",
                line=line,
                encoding=found.name,
            ),
        ) from error
    if not encoding and _is_implausible(data, decoded, found):
        raise _not_text(name)
    found = found._replace(bom=BOM if decoded.startswith(BOM) else "")
    line_ends = Counter(LINE_END.findall(decoded))
    line_end = max(line_ends, key=line_ends.__getitem__, default="\n")
    text = LINE_END.sub("\n", decoded.removeprefix(BOM))
    return TextDocument(kind, text, found, line_end, data)


def _is_implausible(data: bytes, text: str, encoding: Encoding) -> bool:
    """Whether the bytes decode only by chance. Beyond ASCII, Unicode's forms never do."""
    if encoding.codec.startswith("utf") and not data.isascii():
        return False
    return "\x1b$" in text or len(_NEVER_TYPED.findall(text)) * 20 > len(text)


def _not_text(name: str) -> UndecodableError:
    return UndecodableError(
        name,
        Message(
            "it is a binary or damaged file, or its encoding could not be recognised. If it is "
            "text, name the encoding, such as utf-16-le for UTF-16 without a BOM. Naming "
            "utf-8, cp932, euc-jp or iso-2022-jp shows the line that is damaged."
        ),
    )


def _second_codes(raw: bytes, encoding: Encoding, offset: int) -> Iterator[tuple[int, bytes]]:
    decoder = codecs.getincrementaldecoder(encoding.codec)(encoding.decoding_errors)
    start = 0
    for end in range(1, len(raw) + 1):
        if characters := decoder.decode(raw[end - 1 : end]):
            if len(characters) == 1 and encoding.encode(characters, "ignore") != raw[start:end]:
                yield offset, raw[start:end]
            offset += len(characters)
            start = end
