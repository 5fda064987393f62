"""Stops the caret blinking once the user has stopped, so that an idle editor never wakes."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

_BLINK_MS = 5000


class RestingCaret(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._flash_time = app.cursorFlashTime()
        self._rest = QTimer(self, singleShot=True, interval=_BLINK_MS)
        self._rest.timeout.connect(lambda: app.setCursorFlashTime(0))
        app.focusChanged.connect(self.wake)
        app.inputMethod().cursorRectangleChanged.connect(self.wake)

    def wake(self) -> None:
        QApplication.setCursorFlashTime(self._flash_time)
        self._rest.start()
