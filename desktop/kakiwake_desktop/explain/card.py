"""The card that appears beside a word."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QEnterEvent,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QWidget

from kakiwake.check.finding import Finding
from kakiwake.dictionary.entry import Entry
from kakiwake_desktop.explain import rich_text as rich
from kakiwake_desktop.explain.faces import Faces
from kakiwake_desktop.theme import colours_of
from kakiwake_desktop.widgets.plain import menu_text

_MOST_COLUMNS = 3
_MOST_SENSES = 3
_COLUMN_EMS = 19
_SINGLE_EMS = 27


class Offer(NamedTuple):
    """A button at the card's foot. Those that change the text come first, and stand out."""

    text: str
    run: Callable[[], object]
    changes_text: bool = False


class Sheet(QWidget):
    """What a card holds, laid out. It stays hidden until the card presents it."""

    # A link's action and value.
    followed = Signal(str, str)

    def __init__(self, card: QWidget, anchor: QRect, offers: Sequence[Offer]) -> None:
        super().__init__(card)
        self.hide()
        self.setMouseTracking(True)
        self.anchor = anchor
        # Where the card goes on the screen.
        self.place = QRect()
        self.document = QTextDocument(self)
        self.document.setDocumentMargin(1)
        self.document.setDefaultFont(card.font())
        self._colours = colours_of(QGuiApplication.palette())
        self._foot = QWidget(self)
        self._foot.setCursor(Qt.CursorShape.ArrowCursor)
        self.buttons = list(map(_button, offers))
        row = QHBoxLayout(self._foot)
        row.setContentsMargins(14, 2, 14, 10)
        for button in self.buttons:
            row.addWidget(button)
        row.insertStretch(sum(offer.changes_text for offer in offers))

    def lay_out(self, html: Callable[[int], str], width: int, screen: QRect) -> None:
        """`html` takes the most senses to show, which is as many as there is room for."""
        anchor, document = self.anchor, self.document
        foot = self._foot.sizeHint() if self.buttons else QSize(0, 0)
        document.setTextWidth(min(max(width, foot.width()), screen.width()))
        room = max(screen.bottom() - anchor.bottom(), anchor.top() - screen.top()) - foot.height()
        for senses in range(_MOST_SENSES, 0, -1):
            document.setHtml(html(senses))
            if document.size().height() <= room:
                break
        size = (document.size().toSize() + QSize(0, foot.height())).boundedTo(screen.size())
        self.place = QRect(_position(size, anchor, screen), size)
        self.resize(size)
        self._foot.setGeometry(0, size.height() - foot.height(), size.width(), foot.height())
        # The first painting loads the fonts and draws each new glyph, which Qt then keeps.
        self.grab()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._colours
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.paper)
            if self.buttons:
                painter.fillRect(self._foot.geometry().adjusted(0, -1, 0, 0), colours.chrome)
            self.document.drawContents(painter)
            edge = QColor(colours.faint)
            edge.setAlpha(130)
            painter.setPen(edge)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape
        self.setCursor(shape.PointingHandCursor if self._link_at(event) else shape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if link := self._link_at(event):
            self.followed.emit(*rich.read_link(link))

    def _link_at(self, event: QMouseEvent) -> str:
        return self.document.documentLayout().anchorAt(event.position())


class HoverCard(QFrame):
    """Never takes the focus. Making a sheet leaves the one on show as it is.

    An `anchor` is the word's place on the screen.
    """

    # Whether the pointer is now on the card.
    entered = Signal(bool)
    # A link's action and value.
    followed = Signal(str, str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAccessibleName(self.tr("About this word"))
        self.sheet = Sheet(self, QRect(), ())

    def text(self) -> str:
        return self.sheet.document.toPlainText()

    def columns(self, anchor: QRect) -> int:
        """How many words can stand side by side."""
        fitting = self._screen(anchor).width() // (self._em() * _COLUMN_EMS)
        return max(2, min(_MOST_COLUMNS, fitting))

    def mark_sheet(
        self, finding: Finding, compared: list[Entry], anchor: QRect, offers: Sequence[Offer] = ()
    ) -> Sheet:
        """`compared` is a homophone's word and its suggestions, and empty for any other mark."""
        faces = self._faces()
        if not compared:
            return self._sheet(lambda _: faces.remark(finding), _SINGLE_EMS, anchor, offers)
        html = partial(faces.comparison, compared, finding)
        return self._sheet(html, _COLUMN_EMS * len(compared), anchor, offers)

    def word_sheet(self, entry: Entry, anchor: QRect) -> Sheet:
        return self._sheet(partial(self._faces().word, entry), _SINGLE_EMS, anchor, ())

    def present(self, sheet: Sheet) -> None:
        self.sheet.hide()
        self.sheet.deleteLater()
        self.sheet = sheet
        self.setGeometry(sheet.place)
        self.setAccessibleDescription(self.text())
        sheet.show()
        self.show()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.entered.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.entered.emit(False)

    def _faces(self) -> Faces:
        return Faces(colours_of(QGuiApplication.palette()))

    def _em(self) -> int:
        return self.fontMetrics().horizontalAdvance("語")

    def _screen(self, anchor: QRect) -> QRect:
        return (QGuiApplication.screenAt(anchor.center()) or self.screen()).availableGeometry()

    def _sheet(
        self, html: Callable[[int], str], ems: int, anchor: QRect, offers: Sequence[Offer]
    ) -> Sheet:
        sheet = Sheet(self, anchor, offers)
        sheet.followed.connect(self.followed)
        sheet.lay_out(html, self._em() * ems, self._screen(anchor))
        return sheet


def _button(offer: Offer) -> QPushButton:
    button = QPushButton(menu_text(offer.text))
    button.setObjectName("primary" if offer.changes_text else "")
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: offer.run())
    return button


def _position(size: QSize, anchor: QRect, screen: QRect) -> QPoint:
    """Below the word if there is room, or else above it, and always on the screen.

    It touches the word's row, so that the pointer can move straight onto it.
    """
    top = anchor.bottom() + 1
    if top + size.height() > screen.bottom() + 1:
        top = anchor.top() - size.height()
    left = min(anchor.left() - 14, screen.right() + 1 - size.width())
    top = min(top, screen.bottom() + 1 - size.height())
    return QPoint(max(left, screen.left()), max(top, screen.top()))
