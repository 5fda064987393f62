"""How a mark looks: the kinds differ in shape as well as colour."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from kakiwake.check.finding import Finding
from kakiwake_desktop.theme import Colours


def draw_underline(
    painter: QPainter,
    box: QRectF,
    baseline: float,
    font_size: int,
    finding: Finding,
    colours: Colours,
) -> None:
    """A wave under a likely error, dots under a word worth a look, and a rule under a spelling."""
    y = baseline + font_size * 0.27
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pen = QPen(QColor(colours.of(finding)))
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    path = QPainterPath(QPointF(box.left() + 1, y))
    if finding.kind == "term":
        pen.setWidthF(max(1.5, font_size / 11))
        path.lineTo(box.right() - 1, y)
    elif finding.likely:
        pen.setWidthF(max(1.3, font_size / 12))
        bends = max(2, round(box.width() / (font_size / 4)))
        step = (box.width() - 2) / bends
        for bend in range(bends):
            x = box.left() + 1 + bend * step
            path.quadTo(x + step / 2, y + font_size * (0.17 if bend % 2 else -0.17), x + step, y)
    else:
        pen.setWidthF(max(2.0, font_size / 8))
        pen.setDashPattern([0.01, 2])
        path.lineTo(box.right(), y)
    painter.strokePath(path, pen)
