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
from kakiwake.dictionary.dictionary import Dictionary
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


class HoverCard(QFrame):
    """Never takes the focus, and never waits for the model."""

    # Whether the pointer is now on the card.
    entered = Signal(bool)
    # A link's action and value.
    followed = Signal(str, str)

    def __init__(self, dictionary: Dictionary, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAccessibleName(self.tr("About this word"))
        self.setMouseTracking(True)
        self._dictionary = dictionary
        self._document = QTextDocument(self)
        self._document.setDocumentMargin(1)
        self._foot = QWidget(self)
        self.buttons: list[QPushButton] = []

    def text(self) -> str:
        return self._document.toPlainText()

    def show_for(
        self, sentence: str, finding: Finding, anchor: QRect, offers: Sequence[Offer] = ()
    ) -> None:
        """The finding's offsets are in `sentence`, and `anchor` is the word's place on screen."""
        faces = self._faces()
        if finding.kind != "homophone":
            self._show(lambda _: faces.remark(finding), _SINGLE_EMS, anchor, offers)
            return
        fitting = self._screen(anchor).width() // (self._em() * _COLUMN_EMS)
        others = finding.suggestions[: max(2, min(_MOST_COLUMNS, fitting)) - 1]
        entries = self._dictionary.compare(sentence, finding.start, finding.end, others)
        html = partial(faces.comparison, entries, finding)
        self._show(html, _COLUMN_EMS * len(entries), anchor, offers)

    def show_entry(self, entry: Entry, anchor: QRect) -> None:
        self._show(partial(self._faces().word, entry), _SINGLE_EMS, anchor, ())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(QGuiApplication.palette())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.paper)
            if self.buttons:
                painter.fillRect(self._foot.geometry().adjusted(0, -1, 0, 0), colours.chrome)
            self._document.drawContents(painter)
            edge = QColor(colours.faint)
            edge.setAlpha(130)
            painter.setPen(edge)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.entered.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.entered.emit(False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape
        self.setCursor(shape.PointingHandCursor if self._link_at(event) else shape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if link := self._link_at(event):
            self.followed.emit(*rich.read_link(link))

    def _link_at(self, event: QMouseEvent) -> str:
        return self._document.documentLayout().anchorAt(event.position())

    def _faces(self) -> Faces:
        return Faces(colours_of(QGuiApplication.palette()))

    def _em(self) -> int:
        return self.fontMetrics().horizontalAdvance("語")

    def _screen(self, anchor: QRect) -> QRect:
        return (QGuiApplication.screenAt(anchor.center()) or self.screen()).availableGeometry()

    def _show(
        self, html: Callable[[int], str], ems: int, anchor: QRect, offers: Sequence[Offer]
    ) -> None:
        """`html` takes the most senses to show, which is as many as there is room for."""
        screen = self._screen(anchor)
        foot = self._offer(offers)
        self._document.setDefaultFont(self.font())
        self._document.setTextWidth(min(max(self._em() * ems, foot.width()), screen.width()))
        room = max(screen.bottom() - anchor.bottom(), anchor.top() - screen.top()) - foot.height()
        for senses in range(_MOST_SENSES, 0, -1):
            self._document.setHtml(html(senses))
            if self._document.size().height() <= room:
                break
        size = (self._document.size().toSize() + QSize(0, foot.height())).boundedTo(screen.size())
        self._foot.setGeometry(0, size.height() - foot.height(), size.width(), foot.height())
        self.setGeometry(QRect(_position(size, anchor, screen), size))
        self.setAccessibleDescription(self.text())
        self.show()
        self.update()

    def _offer(self, offers: Sequence[Offer]) -> QSize:
        self._foot.hide()
        self._foot.deleteLater()
        self._foot, self.buttons = QWidget(self), []
        self._foot.setCursor(Qt.CursorShape.ArrowCursor)
        row = QHBoxLayout(self._foot)
        row.setContentsMargins(14, 2, 14, 10)
        for offer in offers:
            button = QPushButton(menu_text(offer.text))
            button.setObjectName("primary" if offer.changes_text else "")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(lambda _=False, run=offer.run: run())
            row.addWidget(button)
            self.buttons.append(button)
        row.insertStretch(sum(offer.changes_text for offer in offers))
        self._foot.show()
        return self._foot.sizeHint() if offers else QSize(0, 0)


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
