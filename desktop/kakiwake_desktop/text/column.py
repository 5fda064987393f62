"""A column of text in the middle of the window, with the scroll bar at the window's edge."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFont, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollBar, QWidget

from kakiwake_desktop.text.view import TextView

_CHARACTERS_A_ROW = 40


class TextColumn(QFrame):
    """The margins are made by layout: viewport margins misplace an input method's candidates."""

    def __init__(self, view: TextView, gutter: QWidget | None = None) -> None:
        super().__init__()
        self._view = view
        self._type: tuple[QFont, int] | None = None
        self.setObjectName("textColumn")
        self.setFocusProxy(view)
        view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._bar = QScrollBar()
        self._bar.setAccessibleName(self.tr("Scroll the text"))
        hidden = view.verticalScrollBar()
        hidden.rangeChanged.connect(self._follow_view)
        hidden.valueChanged.connect(self._follow_view)
        self._bar.actionTriggered.connect(self._scroll_view)
        view.updateRequest.connect(self._follow_view)
        self._follow_view()
        self._caret_moved = QTimer(self, singleShot=True, interval=0)
        self._caret_moved.timeout.connect(self._uncut_last_row)
        view.cursorPositionChanged.connect(self._caret_moved.start)
        view.document().contentsChanged.connect(self._caret_moved.start)

        column = QHBoxLayout()
        column.setContentsMargins(4 if gutter else 24, 22, 12, 8)
        column.setSpacing(0)
        if gutter:
            column.addWidget(gutter)
        column.addWidget(view)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addStretch(1)
        row.addLayout(column, 1000)
        row.addStretch(1)
        row.addWidget(self._bar)

    def set_type(self, font: QFont, line_spacing: int) -> None:
        if (font, line_spacing) == self._type:
            return
        self._type = font, line_spacing
        caret_in_view = self._view.rect().intersects(self._view.cursorRect())
        self._view.set_type(font, line_spacing)
        character = self._view.fontMetrics().horizontalAdvance("国")
        margins = 2 * self._view.document().documentMargin()
        self._view.setMaximumWidth(round((_CHARACTERS_A_ROW + 0.5) * character + margins))
        if caret_in_view:
            # Once the view has its new width.
            QTimer.singleShot(0, self, self._show_caret)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._view.wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._view.setFocus()

    def _show_caret(self) -> None:
        self._view.ensureCursorVisible()
        self._uncut_last_row()

    def _uncut_last_row(self) -> None:
        """Qt scrolls as if there were no space between rows, and can stop just short."""
        caret = self._view.cursorRect()
        if caret.top() < self._view.height() <= caret.bottom():
            hidden = self._view.verticalScrollBar()
            hidden.setMaximum(max(hidden.maximum(), hidden.value() + 1))
            hidden.setValue(hidden.value() + 1)

    def _follow_view(self) -> None:
        hidden = self._view.verticalScrollBar()
        self._bar.setRange(hidden.minimum(), hidden.maximum())
        self._bar.setEnabled(hidden.maximum() > hidden.minimum())
        self._bar.setPageStep(hidden.pageStep())
        if not self._bar.isSliderDown():
            self._bar.setValue(hidden.value())

    def _scroll_view(self) -> None:
        self._view.verticalScrollBar().setValue(self._bar.sliderPosition())
