"""For scripts that drive the window."""

from PySide6.QtCore import QEventLoop, Qt, QTimer


def handle_events_for(seconds: float) -> None:
    """`QTest.qWait` keeps Python's lock, which starves the checker's thread."""
    loop = QEventLoop()
    timer = QTimer(loop, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(seconds * 1000))
    loop.exec()
