"""Line spacing, which QPlainTextEdit lacks.

QTextEdit has it, but lays out a whole manuscript where QPlainTextEdit lays out one page.
"""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QTextBlock, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout


class SpacedLayout(QPlainTextDocumentLayout):
    """Sets every row on an even grid, whatever fonts it borrows glyphs from."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.set_spacing(document.defaultFont(), 100)

    def set_spacing(self, font: QFont, per_cent: int) -> None:
        metrics = QFontMetricsF(font)
        wanted = QFontInfo(font).pixelSize() * per_cent / 100
        self.pitch = round(max(wanted, metrics.height() + 1))
        self.baseline = round((self.pitch - metrics.height()) / 2 + metrics.ascent())

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        bounds = super().blockBoundingRect(block)
        if bounds.isNull():
            return bounds
        layout = block.layout()
        rows = layout.lineCount()
        # Qt puts the first row at zero whenever it lays the block out afresh.
        if layout.lineAt(0).y() == 0:
            for number in range(rows):
                row = layout.lineAt(number)
                top = number * self.pitch + self.baseline - row.ascent()
                row.setPosition(QPointF(row.x(), top))
        bounds.setHeight(rows * self.pitch)
        return bounds
