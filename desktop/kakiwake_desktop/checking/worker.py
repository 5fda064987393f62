"""The thread that the model lives in."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Result = TypeVar("Result")


class Worker(QObject):
    """Runs jobs in order, and hands each result back on the window's thread.

    Nothing ever waits for it: a stopped worker finishes its job alone, and the result is dropped.
    """

    failed = Signal(object)  # the exception
    _answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Callable[[Any], object]] | None]
        self._jobs = SimpleQueue()
        self._stopped = False
        # Once `stop` returns, the thread never touches Qt again.
        self._stopping = threading.Lock()
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        threading.Thread(target=self._run, name="kakiwake-worker", daemon=True).start()

    def submit(self, job: Callable[[], Result], then: Callable[[Result], object]) -> None:
        self._jobs.put((job, then))

    def stop(self) -> None:
        with self._stopping:
            self._stopped = True
        self._jobs.put(None)

    def _run(self) -> None:
        while (item := self._jobs.get()) and not self._stopped:
            job, then = item
            answer: Callable[[], object]
            try:
                answer = partial(then, job())
            except Exception as error:
                answer = partial(self.failed.emit, error)
            with self._stopping:
                if not self._stopped:
                    self._answered.emit(answer)

    def _deliver(self, answer: Callable[[], object]) -> None:
        if not self._stopped:
            answer()
