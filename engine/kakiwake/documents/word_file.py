"""Word documents, whose text can change within each paragraph."""

import re
from dataclasses import dataclass, field

from kakiwake.documents.document import Document, Format, Look, Place
from kakiwake.documents.word_bindings import bound_controls, store_corrections
from kakiwake.documents.word_layout import lay_out
from kakiwake.documents.word_package import opened
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class WordDocument(Document):
    name: str
    data: bytes = field(repr=False)
    # For each line.
    looks: tuple[Look, ...] = field(repr=False)
    places: tuple[Place, ...] = field(repr=False)

    def look(self, line: int) -> Look:
        return self.looks[line - 1] if line <= len(self.looks) else Look()

    def place(self, line: int, column: int = 1) -> Place | None:
        return self.places[line - 1] if line <= len(self.places) else None

    def to_bytes(self, new_text: str, encoding: str | None = None) -> bytes:
        """Any text with the same number of lines. U+2028 is a line break within a paragraph."""
        if new_text == self.text:
            return self.data
        if new_text.count("\n") != len(self.places) - 1:
            raise KakiwakeError(
                Message("Paragraphs cannot be added to or removed from a Word document here.")
            )
        if control := _NOT_IN_XML.search(new_text):
            raise KakiwakeError(
                Message(
                    "A Word document cannot hold the character {code} ({place}).",
                    code=f"U+{ord(control[0]):04X}",
                    place=self.places[new_text.count("\n", 0, control.start())].name,
                )
            )
        with opened(self.data, self.name) as package:
            changed: set[str] = set()
            found = list(package.paragraphs())
            roots = {part: root for part, root, _ in found}
            controls = [each for part in roots for each in bound_controls(part, roots[part])]
            for (part, _, paragraph), line in zip(found, new_text.split("\n"), strict=True):
                if line != paragraph.text:
                    paragraph.correct(line)
                    changed.add(part)
            return package.repacked(changed | store_corrections(controls, package.store))


def read_word(data: bytes, name: str, kind: Format, encoding: str | None) -> WordDocument:
    with opened(data, name) as package:
        found = [paragraph for _, _, paragraph in package.paragraphs()]
        looks, places = lay_out(found, package.styles())
        unread = tuple(
            Message("{thing} was not checked ({place}).", thing=thing, place=near.name)
            for thing, line in package.unread(found)
            for near in places[line - 1 : line] or [Place(Message("main text"))]
        )
    text = "\n".join(paragraph.text for paragraph in found)
    return WordDocument(kind, text, name, data, looks, places, unread=unread)
