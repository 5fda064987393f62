"""Word documents: a zip of XML parts, of which a correction rewrites only its own."""

import contextlib
import copy
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from urllib.parse import unquote

from lxml import etree

from kakiwake.documents.document import MEGABYTE, Document, Format, TooLargeError, UnreadableError
from kakiwake.documents.signatures import OTHER_ARCHIVE, PASSWORD_PROTECTED
from kakiwake.documents.word_paragraphs import Element, Paragraph, paragraphs
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_XML_BYTES = 50 * MEGABYTE
_PARTS_AFTER_THE_BODY = ("footnotes", "endnotes", "header", "footer")
_ENCRYPTED_FLAG = 1


@dataclass(frozen=True)
class WordDocument(Document):
    name: str
    data: bytes = field(repr=False)

    def to_bytes(self, new_text: str, encoding: str | None = None) -> bytes:
        if new_text == self.text:
            return self.data
        with _opened(self.data, self.name) as package:
            changed: dict[str, Element] = {}
            found = list(package.paragraphs())
            try:
                for (part, root, paragraph), line in zip(found, new_text.split("\n"), strict=True):
                    if line != paragraph.text:
                        paragraph.correct(line)
                        changed[part] = root
            except ValueError as error:
                raise KakiwakeError(
                    Message(
                        "Only corrections of words within a paragraph can be saved to a Word "
                        "document."
                    )
                ) from error
            return package.repacked(changed)


def read_word(data: bytes, name: str, kind: Format, encoding: str | None) -> WordDocument:
    with _opened(data, name) as package:
        text = "\n".join(paragraph.text for _, _, paragraph in package.paragraphs())
    return WordDocument(kind, text, name, data)


@contextlib.contextmanager
def _opened(data: bytes, name: str) -> Iterator["_Package"]:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            yield _Package(archive, name)
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        KeyError,
        NotImplementedError,
        ValueError,
    ) as error:
        raise UnreadableError(
            name,
            Message(
                "it is damaged or not a Word document ({cause}). Try Word's Open and Repair.",
                cause=error,
            ),
        ) from error


class _Package:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self._xml_bytes = 0
        members = archive.infolist()
        # Part names ignore case, and some writers use backslashes.
        self._members = {m.filename.replace("\\", "/").lower(): m for m in members}
        if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
            raise UnreadableError(name, PASSWORD_PROTECTED)
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise TooLargeError(name, Message("an unpacked .docx"), MAX_UNPACKED_BYTES)
        # Word uses no other method, and the others cannot be unpacked within a bound.
        if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise NotImplementedError("unsupported compression")

    def paragraphs(self) -> Iterator[tuple[str, Element, Paragraph]]:
        """Each with its part's name and root: the body's, then those with text in other parts."""
        main = self._related("", ("officeDocument",))
        body = self._parse(main[0]) if main else None
        if body is None or etree.QName(body).localname != "document":
            raise UnreadableError(self._name, OTHER_ARCHIVE)
        for paragraph in paragraphs(body):
            yield main[0], body, paragraph
        for part in self._related(main[0], _PARTS_AFTER_THE_BODY):
            root = self._parse(part)
            yield from ((part, root, p) for p in paragraphs(root) if p.text)

    def repacked(self, changed: dict[str, Element]) -> bytes:
        roots = {self._members[part]: root for part, root in changed.items()}
        output = BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            archive.comment = self._archive.comment
            for member in self._archive.infolist():
                with self._archive.open(member) as old, archive.open(copy.copy(member), "w") as new:
                    if member in roots:
                        tree = roots[member].getroottree()
                        new.write(etree.tostring(tree, encoding="UTF-8", standalone=True))
                    else:
                        shutil.copyfileobj(old, new)
        return output.getvalue()

    def _related(self, part: str, kinds: tuple[str, ...]) -> list[str]:
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if listing not in self._members:
            return []
        links = [
            (link.get("Type", "").rpartition("/")[2], unquote(link.get("Target", "")))
            for link in self._parse(listing).iterchildren("*")
        ]
        related = (
            posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/").lower()
            for kind in kinds
            for found, target in sorted(links)
            if found == kind
        )
        return list(dict.fromkeys(related))

    def _parse(self, part: str) -> Element:
        member = self._members[part]
        self._xml_bytes += member.file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise TooLargeError(self._name, Message("the unpacked text of a .docx"), MAX_XML_BYTES)
        with self._archive.open(member) as file:
            # Reading no more than the stated size disarms an archive that understates it.
            content = file.read(member.file_size)
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, no_network=True))
        if root.getroottree().docinfo.internalDTD is not None:
            raise ValueError(f"{part} has a DTD")
        return root
