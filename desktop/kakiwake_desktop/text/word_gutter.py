"""The margin beside a Word document, which names what is not body text."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from kakiwake.documents.document import Look
from kakiwake_desktop.text.word_view import WordView
from kakiwake_desktop.theme import colours_of

_GAP = 8


class WordGutter(QWidget):
    def __init__(self, view: WordView) -> None:
        super().__init__()
        self._view = view
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        self.setFont(font)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("国") * 7 + _GAP)
        view.updateRequest.connect(self._repaint)

    def label(self, line: int) -> str:
        """Of several paragraphs that are one thing, only the first has one."""
        look = self._view.look.of(line)
        name = self._name(look)
        goes_on = line and look.role != "heading" and self._name(self._view.look.of(line - 1))
        return "" if name == goes_on else name

    def paintEvent(self, event: QPaintEvent) -> None:
        align = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setPen(QColor(colours_of(self._view.palette()).faint))
            for line, band in self._view.paragraphs_in_view():
                row = QRectF(0, band.top(), self.width() - _GAP, self._view.buffer.layout.pitch)
                painter.drawText(row, align, self.label(line))

    def _name(self, look: Look) -> str:
        match look:
            case Look(cell=(table, 1, 1)):
                return self.tr("Table {table}").format(table=table)
            case Look(cell=(_, row, column)):
                return self.tr("row {row}, col. {column}").format(row=row, column=column)
            case Look(role="note", label=label) if label:
                return self.tr("Note {label}").format(label=label)
        names = {
            "title": self.tr("Title"),
            "heading": self.tr("Heading {level}").format(level=look.level),
            "quotation": self.tr("Quotation"),
            "box": self.tr("Text box"),
            "margin": self.tr("Header/footer"),
        }
        return names.get(look.role, "")

    def _repaint(self) -> None:
        self.update()
