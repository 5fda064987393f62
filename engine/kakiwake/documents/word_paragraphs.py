"""The text of WordprocessingML paragraphs, and corrections written back into their runs."""

import copy
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from kakiwake.documents.differences import differences, share_out

Element = etree._Element

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# Properties, text deleted or moved away under tracking, and the readings of ruby.
_NOT_TEXT = {"pPr", "rPr", "del", "moveFrom", "rt"}
_SPECIAL_CHARACTERS = {
    "tab": "\t",
    "ptab": "\t",
    "br": "\u2028",
    "cr": "\u2028",
    "noBreakHyphen": "\u2011",
}
_TAB_OR_BREAK = re.compile("([\t\u2028\0])")
_ENCLOSURES = {"hyperlink", "fldSimple", "ruby"}
_REVISIONS = ("{*}ins", "{*}del", "{*}moveFrom", "{*}moveTo", "{*}rPrChange")
# Word shows these as spaces, and they must not split the paragraph's line.
_LINE_ENDS_AS_SPACES = str.maketrans("\r\n\u2029", "   ")
# Ruby in its older form, a field such as EQ \* jc2 \o\ad(\s\up 9(かんじ),漢字).
_RUBY_FIELD = re.compile(r"\s*EQ\s.{0,300}?\\s\\(?:up|do) ?\d+\([^()]*\)[,;]([^()]+)\)\s*")


class Piece(NamedTuple):
    """Part of an element's text, or a tab or a break, which is an element of its own."""

    text: str
    element: Element
    start: int = 0
    # In a link, a field or ruby, which text that is typed beside it must not join.
    enclosed: bool = False


@dataclass
class Paragraph:
    element: Element
    pieces: list[Piece] = field(default_factory=list)
    # The same paragraph in the copy of a text box that is kept for older programs.
    copies: list["Paragraph"] = field(default_factory=list)
    # The references to footnotes and endnotes, each with the offset before which it stands.
    references: list[tuple[int, Element]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces).translate(_LINE_ENDS_AS_SPACES)

    def correct(self, new_text: str) -> None:
        """Put each new character in the run of the one it replaces or follows. Call it once."""
        for twin in self.copies:
            twin.correct(new_text)
        old_text = self.text
        if not old_text:
            _rewrite(self._new_run(last=True), "", new_text)
            return
        owners = [number for number, piece in enumerate(self.pieces) for _ in piece.text]
        shares = list(old_text)
        insertions = []
        for start, end, replacement in differences(old_text, new_text):
            if start == end:
                insertions.append((start, replacement))
            else:
                shares[start:end] = share_out(old_text[start:end], replacement)
        for at, text in insertions:
            before, after = (owners[n] if 0 <= n < len(owners) else None for n in (at - 1, at))
            if before is not None and self._takes_text(before):
                shares[at - 1] += text
            elif after is not None and self._takes_text(after):
                shares[at] = text + shares[at]
            elif before is None or after is None:
                _rewrite(self._new_run(last=after is None), "", text)
            else:
                shares[at - 1] += text
        end = 0
        for piece in self.pieces:
            start, end = end, end + len(piece.text)
            if (new := "".join(shares[start:end])) != old_text[start:end]:
                _rewrite(piece, old_text[start:end], new)

    def _takes_text(self, number: int) -> bool:
        return not self.pieces[number].enclosed and is_text(self.pieces[number].element)

    def _new_run(self, *, last: bool) -> Piece:
        """With the formatting of the nearest ordinary run, or else of the paragraph's mark."""
        run = named_like(self.element, "r")
        ordinary = [piece.element for piece in self.pieces if not piece.enclosed]
        model = ordinary[-1 if last else 0].find("../{*}rPr") if ordinary else None
        if (model := model if ordinary else self.element.find("{*}pPr/{*}rPr")) is not None:
            run.append(properties := copy.deepcopy(model))
            for revision in list(properties.iterchildren(*_REVISIONS)):
                properties.remove(revision)
        run.append(text := named_like(run, "t"))
        first = int(self.element.find("{*}pPr") is not None)
        self.element.insert(len(self.element) if last else first, run)
        return Piece("", text)


def named_like(element: Element, name: str, **attributes: str) -> Element:
    """A new element in that one's namespace, as its attributes are."""
    prefix = f"{{{etree.QName(element).namespace}}}"
    return element.makeelement(prefix + name, {prefix + k: v for k, v in attributes.items()})


def attribute(element: Element | None, name: str) -> str:
    return "" if element is None else element.get(f"{{{etree.QName(element).namespace}}}{name}", "")


def is_text(element: Element) -> bool:
    return element.tag.endswith("}t")


def set_text(element: Element, text: str) -> Element:
    element.text = text
    if text != text.strip(" \t"):
        element.set(_XML_SPACE, "preserve")
    return element


def _rewrite(piece: Piece, old: str, new: str) -> None:
    element = piece.element
    if is_special := etree.QName(element).localname in _SPECIAL_CHARACTERS:
        parts = _TAB_OR_BREAK.split(new.replace(old, "\0", 1))
    else:
        whole = element.text or ""
        whole = whole[: piece.start] + new + whole[piece.start + len(old) :]
        # A tab that the file has as a character stays one.
        as_it_is = not is_text(element) or _TAB_OR_BREAK.findall(new) == _TAB_OR_BREAK.findall(old)
        first, *parts = [whole] if as_it_is else _TAB_OR_BREAK.split(whole)
        set_text(element, first)
    run = element.getparent()
    assert run is not None
    made = [
        # A break that stays may be a page's, so it keeps its own element.
        element if part == "\0" else _element_for(part, run)
        for part in parts
        if part
    ]
    at = run.index(element)
    if is_special:
        run.remove(element)
    for index, each in enumerate(made, at + (not is_special)):
        run.insert(index, each)


def _element_for(text: str, run: Element) -> Element:
    name = {"\t": "tab", "\u2028": "br"}.get(text)
    return named_like(run, name) if name else set_text(named_like(run, "t"), text)


def paragraphs(root: Element) -> list[Paragraph]:
    """In reading order. Those of a text box follow the paragraph it is anchored in."""
    return _read(root)[1]


def content_of(element: Element) -> list[Paragraph]:
    """Its paragraphs, or as one paragraph its share of the one that it is in."""
    share, found = _read(element)
    return found or [share]


def reread(paragraph: Element) -> Paragraph:
    return _read(paragraph)[0]


def _read(root: Element) -> tuple[Paragraph, list[Paragraph]]:
    reader = _Reader(f"{{{etree.QName(root).namespace}}}")
    reader.read(root, outside := Paragraph(root))
    return outside, reader.found


@dataclass
class _Reader:
    namespace: str
    found: list[Paragraph] = field(default_factory=list)
    # For each open field its instruction so far, or None once its result has begun.
    instructions: list[list[Piece] | None] = field(default_factory=list)

    def read(self, parent: Element, paragraph: Paragraph, enclosed: bool = False) -> None:
        for element in parent.iterchildren("*"):
            name = element.tag.removeprefix(self.namespace)
            if name == "p":
                self.found.append(inner := Paragraph(element))
                # Fields start afresh, so that one left open cannot hide later paragraphs.
                _Reader(self.namespace, self.found).read(element, inner)
            elif name == f"{_COMPATIBILITY}AlternateContent":
                self._read_alternatives(element, paragraph)
            elif name == "fldChar":
                self._read_field_mark(element, paragraph)
            elif name == "instrText" and self.instructions and self.instructions[-1] is not None:
                self.instructions[-1].append(Piece(element.text or "", element))
            elif name == "t" or name in _SPECIAL_CHARACTERS:
                text = _SPECIAL_CHARACTERS.get(name) or element.text or ""
                piece = Piece(text, element, enclosed=enclosed or bool(self.instructions))
                # A field within another's instruction has a result that is never shown.
                if piece.text and not any(self.instructions):
                    paragraph.pieces.append(piece)
            elif name in ("footnoteReference", "endnoteReference"):
                paragraph.references.append((len(paragraph.text), element))
            elif name not in _NOT_TEXT:
                self.read(element, paragraph, enclosed or name in _ENCLOSURES)

    def _read_alternatives(self, element: Element, paragraph: Paragraph) -> None:
        branches = [b for b in element if b.find(f".//{self.namespace}t") is not None]
        if not branches:
            return
        first = len(self.found)
        self.read(branches[0], paragraph)
        for branch in branches[1:]:
            reader = _Reader(self.namespace)
            reader.read(branch, Paragraph(branch))
            for shown, twin in zip(self.found[first:], reader.found, strict=False):
                if shown.text == twin.text:
                    shown.copies.append(twin)

    def _read_field_mark(self, element: Element, paragraph: Paragraph) -> None:
        kind = element.get(f"{self.namespace}fldCharType")
        if kind == "begin":
            self.instructions.append([])
        elif kind == "separate" and self.instructions:
            self.instructions[-1] = None
        elif kind == "end" and self.instructions:
            paragraph.pieces += _ruby_base(self.instructions.pop() or [])


def _ruby_base(instruction: list[Piece]) -> Iterator[Piece]:
    if match := _RUBY_FIELD.fullmatch("".join(piece.text for piece in instruction)):
        start, end = match.span(1)
        for piece in instruction:
            if text := piece.text[max(start, 0) : max(end, 0)]:
                yield Piece(text, piece.element, max(start, 0), enclosed=True)
            start, end = start - len(piece.text), end - len(piece.text)
