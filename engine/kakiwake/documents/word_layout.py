"""What each paragraph of a Word document is, and where a person would seek it."""

import re
from collections.abc import Iterator
from functools import cache

from lxml import etree

from kakiwake.documents.document import Look, Place, Role
from kakiwake.documents.word_paragraphs import Element, Paragraph, attribute
from kakiwake.messages import Message

# Word stores its built-in styles under their English names, in whatever language it runs.
_HEADING = re.compile(r"heading ([1-9])")
_QUOTATIONS = {"quote", "intense quote", "quotations", "block text", "block quotation"}
_BODY_LEVEL = "9"
_HEADING_SHOWN = 24
_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4))
_CONTAINERS = ("{*}txbxContent", "{*}footnote", "{*}endnote", "{*}hdr", "{*}ftr")


def lay_out(
    paragraphs: list[Paragraph], styles: Element | None
) -> tuple[tuple[Look, ...], tuple[Place, ...]]:
    layout = _Layout(styles)
    found = [layout.take(paragraph) for paragraph in paragraphs]
    return tuple(look for look, _ in found), tuple(Place(name) for _, name in found)


def note_key(element: Element) -> tuple[str, str]:
    """The same for a note and for the reference to it."""
    return etree.QName(element).localname.removesuffix("Reference"), attribute(element, "id")


class _Layout:
    """Takes the paragraphs in their order, in which the body comes before the notes."""

    def __init__(self, styles: Element | None) -> None:
        listed = () if styles is None else styles.iterchildren("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in listed}
        self._role_of_style = cache(self._find_role_of_style)
        self._heading, self._paragraphs = "", 0
        self._marks: dict[tuple[str, str], str] = {}
        self._counts = {"footnote": 0, "endnote": 0}
        self._begun: set[tuple[str, str]] = set()
        self._tables: dict[Element, int] = {}
        self._cells: dict[Element, tuple[int, int, int]] = {}

    def take(self, paragraph: Paragraph) -> tuple[Look, Message]:
        marks = tuple((at, self._mark(reference)) for at, reference in paragraph.references)
        look, name = self._describe(paragraph)
        return look._replace(marks=marks), name

    def _describe(self, paragraph: Paragraph) -> tuple[Look, Message]:
        containers = list(paragraph.element.iterancestors(*_CONTAINERS))
        match etree.QName(containers[-1]).localname if containers else "":
            case "hdr":
                return Look("margin"), Message("header")
            case "ftr":
                return Look("margin"), Message("footer")
            case "txbxContent":
                return Look("box"), self._under_heading(Message("text box"))
            case "footnote" | "endnote":
                return self._note(note_key(containers[-1]))
        if (cell := next(paragraph.element.iterancestors("{*}tc"), None)) is not None:
            table, row, column = numbers = self._cell(cell)
            name = Message(
                "table {table}, row {row}, column {column}", table=table, row=row, column=column
            )
            return Look("cell", cell=numbers), self._under_heading(name)
        role, level = self._role(paragraph.element)
        text = " ".join(paragraph.text.split())
        if role == "title":
            return Look(role), Message("title")
        if role == "heading" and text:
            self._heading = text[:_HEADING_SHOWN] + "…" * (len(text) > _HEADING_SHOWN)
            self._paragraphs = 0
            return Look(role, level), Message("heading “{text}”", text=self._heading)
        self._paragraphs += bool(text)
        name = Message("paragraph {number}", number=self._paragraphs + (not text))
        return Look(role, level), self._under_heading(name)

    def _under_heading(self, place: Message) -> Message:
        if not self._heading:
            return place
        return Message("“{heading}”, {place}", heading=self._heading, place=place)

    def _note(self, key: tuple[str, str]) -> tuple[Look, Message]:
        mark = self._marks.get(key, "?")
        look = Look("note", label="" if key in self._begun else mark)
        self._begun.add(key)
        if key[0] == "footnote":
            return look, Message("footnote {mark}", mark=mark)
        return look, Message("endnote {mark}", mark=mark)

    def _mark(self, reference: Element) -> str:
        """Numbered as Word does by default. A note's id says nothing of its number."""
        kind, _ = key = note_key(reference)
        if attribute(reference, "customMarkFollows") in ("1", "true", "on"):
            # The writer's own mark is in the text already.
            self._marks[key] = reference.findtext("../{*}t") or "*"
            return ""
        self._counts[kind] += 1
        number = self._counts[kind]
        return self._marks.setdefault(key, str(number) if kind == "footnote" else _roman(number))

    def _cell(self, cell: Element) -> tuple[int, int, int]:
        if cell not in self._cells:
            table = next(cell.iterancestors("{*}tbl"), cell)
            number = self._tables.setdefault(table, len(self._tables) + 1)
            for row, cells in enumerate(_own(table, "tr", "tbl"), 1):
                for column, each in enumerate(_own(cells, "tc", "tr"), 1):
                    self._cells[each] = number, row, column
        return self._cells.get(cell, (1, 1, 1))

    def _role(self, paragraph: Element) -> tuple[Role, int]:
        of_style = self._role_of_style(attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"))
        return _by_outline_level(paragraph) or of_style

    def _find_role_of_style(self, style_id: str) -> tuple[Role, int]:
        seen = set()
        while style_id not in seen and (style := self._styles.get(style_id)) is not None:
            seen.add(style_id)
            name = attribute(style.find("{*}name"), "val").lower()
            if name in ("title", "subtitle"):
                return "title", 0
            if name in _QUOTATIONS or "引用" in name:
                return "quotation", 0
            if heading := _HEADING.fullmatch(name):
                return "heading", int(heading[1])
            if role := _by_outline_level(style):
                return role
            style_id = attribute(style.find("{*}basedOn"), "val")
        return "body", 0


def _by_outline_level(holder: Element) -> tuple[Role, int] | None:
    level = attribute(holder.find("{*}pPr/{*}outlineLvl"), "val")
    if not re.fullmatch("[0-9]", level):
        return None
    return ("body", 0) if level == _BODY_LEVEL else ("heading", int(level) + 1)


def _own(parent: Element, name: str, kind: str) -> Iterator[Element]:
    """Its rows or cells, also within content controls, and not those of a table inside it."""
    found = parent.iter(f"{{*}}{name}")
    return (each for each in found if next(each.iterancestors(f"{{*}}{kind}"), None) is parent)


def _roman(number: int) -> str:
    letters = ""
    for letter, value in _ROMAN:
        times, number = divmod(number, value)
        letters += letter * times
    return letters + "i" * number
