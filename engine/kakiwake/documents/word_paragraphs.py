"""The text of WordprocessingML paragraphs, and corrections written back into their runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from kakiwake.documents.differences import share_out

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
# Word shows these as spaces, and they must not split the paragraph's line.
_LINE_ENDS_AS_SPACES = str.maketrans("\r\n\u2029", "   ")
# Ruby in its older form, a field such as EQ \* jc2 \o\ad(\s\up 9(かんじ),漢字).
_RUBY_FIELD = re.compile(r"\s*EQ\s.{0,300}?\\s\\(?:up|do) ?\d+\([^()]*\)[,;]([^()]+)\)\s*")


class _Piece(NamedTuple):
    """Part of an element's text, or with no element a tab or a break, which cannot be edited."""

    text: str
    element: Element | None = None
    start: int = 0


@dataclass
class Paragraph:
    element: Element | None = None
    pieces: list[_Piece] = field(default_factory=list)
    # The same paragraph in the copy of a text box that is kept for older programs.
    copies: list["Paragraph"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces).translate(_LINE_ENDS_AS_SPACES)

    def correct(self, new_text: str) -> None:
        """Put each new character in the run of the one it replaces. Raises ValueError."""
        if not self.text:
            raise ValueError("an empty paragraph has no run")
        for copy in self.copies:
            copy.correct(new_text)
        old_text = self.text
        shares = share_out(old_text, new_text)
        end, carried = 0, ""
        for piece in self.pieces:
            start, end = end, end + len(piece.text)
            old, new = old_text[start:end], carried + "".join(shares[start:end])
            if piece.element is not None:
                carried = ""
                if new != old:
                    _rewrite(piece.element, piece.start, piece.start + len(old), new)
            elif new.startswith(old):
                # Text inserted after a tab goes into the next run.
                carried = new.removeprefix(old)
            else:
                raise ValueError("a tab or a break was edited")
        if carried:
            raise ValueError("no run follows the last tab or break")


def _rewrite(element: Element, start: int, end: int, replacement: str) -> None:
    old = element.text or ""
    element.text = new = old[:start] + replacement + old[end:]
    if new != new.strip(" \t"):
        element.set(_XML_SPACE, "preserve")


def paragraphs(root: Element) -> list[Paragraph]:
    """In reading order. Those of a text box follow the paragraph it is anchored in."""
    return _read(root)[1]


def content_of(element: Element) -> list[Paragraph]:
    """Its paragraphs, or as one paragraph its share of the one that it is in."""
    share, found = _read(element)
    return found or [share]


def _read(root: Element) -> tuple[Paragraph, list[Paragraph]]:
    reader = _Reader(f"{{{etree.QName(root).namespace}}}")
    reader.read(root, outside := Paragraph())
    return outside, reader.found


@dataclass
class _Reader:
    namespace: str
    found: list[Paragraph] = field(default_factory=list)
    # For each open field its instruction so far, or None once its result has begun.
    instructions: list[list[_Piece] | None] = field(default_factory=list)

    def read(self, parent: Element, paragraph: Paragraph) -> None:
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
                self.instructions[-1].append(_Piece(element.text or "", element))
            elif name == "t" or name in _SPECIAL_CHARACTERS:
                special = _SPECIAL_CHARACTERS.get(name)
                piece = _Piece(special) if special else _Piece(element.text or "", element)
                # A field within another's instruction has a result that is never shown.
                if piece.text and not any(self.instructions):
                    paragraph.pieces.append(piece)
            elif name not in _NOT_TEXT:
                self.read(element, paragraph)

    def _read_alternatives(self, element: Element, paragraph: Paragraph) -> None:
        branches = [b for b in element if b.find(f".//{self.namespace}t") is not None]
        if not branches:
            return
        first = len(self.found)
        self.read(branches[0], paragraph)
        for branch in branches[1:]:
            reader = _Reader(self.namespace)
            reader.read(branch, Paragraph())
            for shown, copy in zip(self.found[first:], reader.found, strict=False):
                if shown.text == copy.text:
                    shown.copies.append(copy)

    def _read_field_mark(self, element: Element, paragraph: Paragraph) -> None:
        kind = element.get(f"{self.namespace}fldCharType")
        if kind == "begin":
            self.instructions.append([])
        elif kind == "separate" and self.instructions:
            self.instructions[-1] = None
        elif kind == "end" and self.instructions:
            paragraph.pieces += _ruby_base(self.instructions.pop() or [])


def _ruby_base(instruction: list[_Piece]) -> Iterator[_Piece]:
    if match := _RUBY_FIELD.fullmatch("".join(piece.text for piece in instruction)):
        start, end = match.span(1)
        for piece in instruction:
            if text := piece.text[max(start, 0) : max(end, 0)]:
                yield _Piece(text, piece.element, max(start, 0))
            start, end = start - len(piece.text), end - len(piece.text)
