"""PDFs, which are read and never written."""

import ctypes
import math
import threading
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from kakiwake.documents.document import Document, Format, Place, UnreadableError
from kakiwake.documents.pdf_layout import Glyph, Row, paragraphs, rows
from kakiwake.documents.signatures import PASSWORD_PROTECTED
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

MAX_PAGES = 2_000
# Stands for a glyph whose font does not say which character it is.
_UNKNOWN = "〓"
# PDFium must not be used by two threads at once.
_LOCK = threading.Lock()


class NoTextError(UnreadableError):
    """A scan or a figure."""


@dataclass(frozen=True)
class PdfDocument(Document):
    data: bytes = field(repr=False)
    # For each line: how many characters precede each of its printed rows, and that row's page.
    pages: list[tuple[list[int], list[int]]] = field(repr=False)

    def place(self, line: int, column: int = 1) -> Place:
        starts, pages = self.pages[line - 1]
        page = pages[bisect_right(starts, column - 1) - 1]
        return Place(Message("page {page}", page=page), page)

    def to_bytes(self, new_text: str, encoding: str | None = None) -> bytes:
        if new_text != self.text:
            raise KakiwakeError(
                Message("A PDF cannot be changed. Correct the document that it was made from.")
            )
        return self.data


def read_pdf(data: bytes, name: str, kind: Format, encoding: str | None) -> PdfDocument:
    with _LOCK:
        printed, unreadable = _read_pages(data, name)
    if not printed:
        cause = Message(
            "it is a PDF with no text that can be read, as a scan is. "
            "Check the document that it was made from."
        )
        raise NoTextError(name, cause)
    found = paragraphs(printed)
    text = "\n".join("".join(row.text for row in paragraph) for paragraph in found)
    pages = [
        ([0, *accumulate(len(row.text) for row in each[:-1])], [row.page for row in each])
        for each in found
    ]
    unread = Message(
        "These pages have text that cannot be read, which was not checked: {pages}.",
        pages=", ".join(map(str, unreadable)),
    )
    return PdfDocument(kind, text, data, pages, unread=(unread,) if unreadable else ())


def _read_pages(data: bytes, name: str) -> tuple[list[Row], list[int]]:
    """The printed rows, and the numbers of the pages that are pictures or in unknown codes."""
    import pypdfium2 as pdfium

    printed: list[Row] = []
    unreadable: list[int] = []
    try:
        with pdfium.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                cause = Message("it has over {limit} pages. Split the file.", limit=MAX_PAGES)
                raise UnreadableError(name, cause)
            for number, page in enumerate(pdf, 1):
                glyphs = list(_glyphs(pdfium.raw, page.get_textpage()))
                unknown = sum(glyph.character == _UNKNOWN for glyph in glyphs) / (len(glyphs) or 1)
                if unknown < 0.5:
                    printed += rows(glyphs, number)
                # Many fonts leave a few symbols unnamed.
                if unknown > 0.2 or _is_a_picture(pdfium.raw, page, len(glyphs)):
                    unreadable.append(number)
                page.close()
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise UnreadableError(name, PASSWORD_PROTECTED) from error
        raise UnreadableError(name, Message("it is damaged or not a PDF.")) from error
    return printed, unreadable


def _is_a_picture(raw: Any, page: Any, characters: int) -> bool:
    """A scanned page may still have a printed number."""
    kinds = [raw.FPDF_PAGEOBJ_IMAGE]
    return characters <= 5 and next(page.get_objects(kinds), None) is not None


def _glyphs(raw: Any, text_page: Any) -> Iterator[Glyph]:
    handle, matrix = text_page.raw, raw.FS_MATRIX()
    x, y = ctypes.c_double(), ctypes.c_double()
    for index in range(text_page.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in (ord("\r"), ord("\n")):
            continue
        # PDFium's code for a hyphen at a line's end.
        code = ord("-") if code == 2 else code
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
        known = 32 <= code <= 0x10FFFF and raw.FPDFText_HasUnicodeMapError(handle, index) != 1
        yield Glyph(chr(code) if known else _UNKNOWN, x.value, y.value, size)
