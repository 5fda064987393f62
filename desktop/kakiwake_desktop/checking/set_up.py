"""Runs `kakiwake setup` in a child process, so that its gigabytes go back when it ends."""

import json
import sys

from PySide6.QtCore import QObject, QProcess, Signal

from kakiwake.messages import bilingual
from kakiwake_desktop.language import in_language


def set_up_command() -> list[str]:
    module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "kakiwake"]
    return [sys.executable, *module, "setup", "--progress", "json"]


class SetUp(QObject):
    progressed = Signal(str, float)  # the step, and the share done or -1
    succeeded = Signal(list)  # notes for the user
    failed = Signal(str)

    def __init__(self, command: list[str], parent: QObject) -> None:
        super().__init__(parent)
        self._notes: list[str] = []
        self._error = ""
        self._process = QProcess(self)
        self._process.setProgram(command[0])
        self._process.setArguments(command[1:])
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.errorOccurred.connect(self._not_started)

    def start(self) -> None:
        self._notes, self._error = [], ""
        self._process.start()

    def stop(self) -> None:
        """Set-up leaves nothing half-written when it is killed."""
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished(1000)
        self._process.blockSignals(False)

    def _read(self) -> None:
        while self._process.canReadLine():
            try:
                message = json.loads(bytes(self._process.readLine().data()))
            except ValueError:
                continue  # The libraries that export the model print lines of their own.
            match message:
                case {"step": step, "done": done, "total": total}:
                    self.progressed.emit(
                        in_language(bilingual(**step)), done / total if total else -1
                    )
                case {"note": note}:
                    self._notes.append(in_language(bilingual(**note)))
                case {"error": error}:
                    self._error = in_language(bilingual(**error))

    def _finish(self, code: int, status: QProcess.ExitStatus) -> None:
        self._read()
        if status == QProcess.ExitStatus.CrashExit:
            self.failed.emit(self.tr("Set-up was cut short. It needs about 6 GB of free memory."))
        elif code:
            printed = bytes(self._process.readAllStandardError().data()).decode(errors="replace")
            self.failed.emit(self._error or printed.strip().rpartition("\n")[2])
        else:
            self.succeeded.emit(self._notes)

    def _not_started(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.failed.emit(self._process.errorString())
