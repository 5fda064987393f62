"""How the paragraphs of a Word document look. None of it enters the text or its undo."""

from PySide6.QtGui import QFont, QFontMetricsF, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from kakiwake.documents.differences import share_out
from kakiwake.documents.document import Document, Look
from kakiwake_desktop.text.qt_text import to_utf16

# Rows are on an even grid, which has room for no more than this.
_SCALES = {("title", 0): 1.3, ("heading", 1): 1.18, ("heading", 2): 1.08}
_SMALL = 0.88
_MARK_SCALE = 0.68


class WordLook(QSyntaxHighlighter):
    """Sets each paragraph's type, and leaves room for the marks that refer to notes."""

    def __init__(self, document: QTextDocument, source: Document) -> None:
        super().__init__(document)
        self._document, self._source = document, source
        self._opened = source.text.split("\n")

    def of(self, line: int) -> Look:
        return self._source.look(line + 1)

    def marks(self, line: int, text: str) -> dict[int, str]:
        """By the offset in `text` that they stand before, which is where a save would put them."""
        found: dict[int, str] = {}
        for at, mark in self.of(line).marks:
            now = len("".join(share_out(self._opened[line], text)[:at])) if at else 0
            found[now] = ",".join(filter(None, (found.get(now), mark)))
        return {at: mark for at, mark in found.items() if mark}

    def mark_font(self) -> QFont:
        font = QFont(self._document.defaultFont())
        font.setPointSizeF(font.pointSizeF() * _MARK_SCALE)
        font.setBold(True)
        return font

    def mark_width(self, mark: str) -> float:
        return QFontMetricsF(self.mark_font()).horizontalAdvance(mark) + 3

    def highlightBlock(self, text: str) -> None:
        line = self.currentBlock().blockNumber()
        look, style = self.of(line), QTextCharFormat()
        size = self._document.defaultFont().pointSizeF()
        if look.role in ("title", "heading"):
            style.setFontWeight(QFont.Weight.Bold)
            style.setFontPointSize(size * _SCALES.get((look.role, look.level), 1))
        elif look.role in ("note", "margin"):
            style.setFontPointSize(size * _SMALL)
        self.setFormat(0, to_utf16(text, len(text)), style)
        for at, mark in self.marks(line, text).items():
            if at:
                start = to_utf16(text, at - 1)
                style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
                style.setFontLetterSpacing(self.mark_width(mark))
                self.setFormat(start, to_utf16(text, at) - start, style)
