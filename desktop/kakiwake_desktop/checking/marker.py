"""Joins a text on the screen to its checked document: when to work, where, and what to show."""

from PySide6.QtCore import QObject, QTimer, Signal

from kakiwake.check.agenda import Sight
from kakiwake.check.checked_document import Job
from kakiwake_desktop.text.view import TextView

_PAUSE_MS = 300


class Marker(QObject):
    wants_work = Signal()
    progressed = Signal()

    def __init__(self, view: TextView) -> None:
        super().__init__(view)
        self._view, self._buffer = view, view.buffer
        self.document = view.buffer.checked
        self._shown = self.document.findings_revision
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.wants_work)
        self._buffer.edited.connect(self._pause.start)
        view.composing_changed.connect(self._pause.start)

    @property
    def typing(self) -> bool:
        """While the user types, the processor is theirs."""
        return self._pause.isActive() or self._view.composing

    def next_job(self, characters: int) -> Job | None:
        first, last = self._view.visible_range()
        return self.document.next_job(characters, Sight(first.line, last.line, first.column))

    def show(self) -> None:
        """After anything but an edit has been done to the document."""
        if self._shown != self.document.findings_revision:
            self._shown = self.document.findings_revision
            self._buffer.marks_changed.emit()
        self.progressed.emit()
        self.wants_work.emit()
