"""Line spacing, which QPlainTextEdit lacks.

QTextEdit has it, but lays out a whole manuscript where QPlainTextEdit lays out one page.
"""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

# Qt's smallest distance. It tells a block that has been spaced from one that Qt has just laid out.
_NUDGE = 1 / 64


class SpacedLayout(QPlainTextDocumentLayout):
    """Sets the rows on an even grid. The space goes below each: Qt needs the first at the top."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.set_spacing(document.defaultFont(), 100)

    def set_spacing(self, font: QFont, per_cent: int) -> None:
        metrics = QFontMetricsF(font)
        wanted = QFontInfo(font).pixelSize() * per_cent / 100
        self.pitch = round(max(wanted, metrics.height() + 1))
        # To the eye, half of the space belongs above the row.
        self.space_above = (self.pitch - metrics.height()) / 2
        self.baseline = self.space_above + metrics.ascent()

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        bounds = super().blockBoundingRect(block)
        if bounds.isNull():
            return bounds
        layout = block.layout()
        rows = layout.lineCount()
        if layout.lineAt(0).y() == 0:
            for number in range(rows):
                row = layout.lineAt(number)
                row.setPosition(QPointF(row.x(), number * self.pitch + _NUDGE))
        bounds.setHeight(rows * self.pitch)
        return bounds
