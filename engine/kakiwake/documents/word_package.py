"""A .docx: a zip of XML parts, of which a change rewrites only its own."""

import contextlib
import copy
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from urllib.parse import unquote

from lxml import etree

from kakiwake.documents.document import MEGABYTE, TooLargeError, UnreadableError
from kakiwake.documents.japanese import has_prose
from kakiwake.documents.signatures import OTHER_ARCHIVE, PASSWORD_PROTECTED
from kakiwake.documents.word_paragraphs import Element, Paragraph, paragraphs
from kakiwake.messages import Message

MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_XML_BYTES = 50 * MEGABYTE
_PARTS_AFTER_THE_BODY = ("footnotes", "endnotes", "header", "footer")
_ENCRYPTED_FLAG = 1
_CONTENT_TYPES = "[content_types].xml"
_NO_LINKS = '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
# By the kind of link to them.
_UNREAD = {
    "aFChunk": Message("An inserted file"),
    "package": Message("An embedded file"),
    "subDocument": Message("A subdocument"),
    "chart": Message("A chart"),
    "diagramData": Message("A SmartArt diagram"),
}
# The ids that Word gives to a document's properties, as stores for content controls.
_PROPERTIES = {
    "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}": "core-properties",
    "{6668398D-A668-4E3E-A5EB-62B293D839F1}": "extended-properties",
}


@contextlib.contextmanager
def opened(data: bytes, name: str) -> Iterator["Package"]:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            yield Package(archive, name)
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


class Package:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self._archive, self._name = archive, name
        self._xml_bytes = 0
        self._roots: dict[str, Element] = {}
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

    def unread(self, found: list[Paragraph]) -> Iterator[tuple[Message, int]]:
        """What the body shows besides paragraphs and may be prose, with the line it is near."""
        (main, *_) = self._related("", ("officeDocument",))
        links = {id_: (kind, part) for kind, part, id_ in self._links(main) if kind in _UNREAD}
        lines = {paragraph.element: line for line, paragraph in enumerate(found, 1)}
        line = 1
        for element in self._parse(main).iter("*"):
            line = lines.get(element, line)
            things = [links.pop(str(value)) for value in element.values() if value in links]
            names = [_UNREAD[kind] for kind, part in things if self._may_hold_prose(kind, part)]
            if element.tag.endswith("}oMath") and _holds_prose(element):
                names.append(Message("An equation"))
            yield from ((name, line) for name in names)

    def styles(self) -> Element | None:
        (main, *_) = self._related("", ("officeDocument",))
        # Damage there is no reason to refuse the text.
        with contextlib.suppress(KeyError, etree.XMLSyntaxError):
            return next(map(self._parse, self._related(main, ("styles",))), None)
        return None

    def comments(self) -> tuple[set[str], Element]:
        """The root of the comments, made if need be, after the parts that adding one changes."""
        (main, *_) = self._related("", ("officeDocument",))
        linked = self._related(main, ("comments",))
        if linked and linked[0] in self._members:
            return {linked[0]}, self._parse(linked[0])
        folder, file = posixpath.split(main)
        part = linked[0] if linked else posixpath.join(folder, "comments.xml")
        while part in self._members:
            part = part.removesuffix(".xml") + "1.xml"
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        top = self._parse("_rels/.rels")
        if not linked:
            if listing not in self._members:
                self._roots[listing] = etree.fromstring(_NO_LINKS)
            links = self._parse(listing)
            # The strict form of the format has other addresses for the kinds of link.
            kinds = (link.get("Type", "") for link in top.iterchildren("*"))
            kind = next(each for each in kinds if each.endswith("/officeDocument"))
            kind = f"{kind.rpartition('/')[0]}/comments"
            link = {"Id": "rIdKakiwakeComments", "Type": kind, "Target": posixpath.basename(part)}
            etree.SubElement(links, links.tag.removesuffix("s"), link)
        types = self._parse(_CONTENT_TYPES)
        override = types.tag.removesuffix("Types") + "Override"
        if all(each.get("PartName", "").lower() != f"/{part}" for each in types.iter(override)):
            etree.SubElement(types, override, PartName=f"/{part}", ContentType=_COMMENTS_TYPE)
        namespace = etree.QName(self._parse(main)).namespace or ""
        self._roots[part] = etree.Element(f"{{{namespace}}}comments", nsmap={"w": namespace})
        return {part, listing, _CONTENT_TYPES}, self._roots[part]

    def store(self, item_id: str) -> tuple[str, Element] | None:
        """The part that content controls with that id are bound to."""
        if kind := _PROPERTIES.get(item_id):
            parts = self._related("", (kind,))
        else:
            (main, *_) = self._related("", ("officeDocument",))
            parts = [
                part
                for part in self._related(main, ("customXml",))
                for described in self._related(part, ("customXmlProps",))
                if item_id in (str(value).upper() for value in self._parse(described).values())
            ]
        return next(((part, self._parse(part)) for part in parts if part in self._members), None)

    def repacked(self, changed: set[str]) -> bytes:
        roots = {self._members[part]: self._roots[part] for part in changed & {*self._members}}
        output = BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            archive.comment = self._archive.comment
            for member in self._archive.infolist():
                with self._archive.open(member) as old, archive.open(copy.copy(member), "w") as new:
                    if member in roots:
                        new.write(_as_bytes(roots[member]))
                    else:
                        shutil.copyfileobj(old, new)
            for part in sorted(changed - {*self._members}):
                archive.writestr(part, _as_bytes(self._roots[part]), zipfile.ZIP_DEFLATED)
        return output.getvalue()

    def _may_hold_prose(self, kind: str, part: str) -> bool:
        if kind in ("chart", "diagramData"):
            # Damage there is no reason to refuse the body.
            with contextlib.suppress(KeyError, etree.XMLSyntaxError):
                return _holds_prose(self._parse(part))
        return True

    def _related(self, part: str, kinds: tuple[str, ...]) -> list[str]:
        links = sorted(self._links(part))
        return list(dict.fromkeys(to for kind in kinds for found, to, _ in links if found == kind))

    def _links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The kind, part and id of each."""
        folder, file = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{file}.rels")
        if listing in self._members:
            for link in self._parse(listing).iterchildren("*"):
                target = posixpath.join("/", folder, unquote(link.get("Target", "")))
                kind = link.get("Type", "").rpartition("/")[2]
                yield kind, posixpath.normpath(target).lstrip("/").lower(), link.get("Id", "")

    def _parse(self, part: str) -> Element:
        if part in self._roots:
            return self._roots[part]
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
        return self._roots.setdefault(part, root)


def _as_bytes(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True)


def _holds_prose(element: Element) -> bool:
    return has_prose("".join(text.text or "" for text in element.iter("{*}t", "{*}v")))
