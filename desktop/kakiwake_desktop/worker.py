"""The one way to run work in a thread."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import Any, LiteralString, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from kakiwake.errors import SetupNeededError
from kakiwake.log import log_failure

Result = TypeVar("Result")


class _Task(NamedTuple):
    job: Callable[[], Any]
    then: Callable[[Any], object]
    failed: Callable[[Exception], object]


class Worker(QObject):
    """Runs jobs in order, and hands each result or exception back on the window's thread.

    A job that fails is logged, and the next one runs. A stopped worker finishes its job alone, and
    the result is dropped.
    """

    _answered = Signal(object)

    def __init__(self, doing: LiteralString, parent: QObject) -> None:
        """`doing` names its work in the log."""
        super().__init__(parent)
        self._doing = doing
        self._tasks: SimpleQueue[_Task | threading.Event | None] = SimpleQueue()
        self._stopped = False
        # Once `stop` returns, the thread never touches Qt again.
        self._stopping = threading.Lock()
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        threading.Thread(target=self._run, name=doing, daemon=True).start()

    def submit(
        self,
        job: Callable[[], Result],
        then: Callable[[Result], object] = lambda _: None,
        *,
        failed: Callable[[Exception], object],
    ) -> None:
        self._tasks.put(_Task(job, then, failed))

    def wait(self) -> None:
        """Until the jobs so far have run. It holds up the window, so it is for short ones."""
        if not self._stopped:
            self._tasks.put(reached := threading.Event())
            reached.wait()

    def stop(self) -> None:
        with self._stopping:
            self._stopped = True
        self._tasks.put(None)

    def _run(self) -> None:
        while (task := self._tasks.get()) and not self._stopped:
            if isinstance(task, threading.Event):
                task.set()
                continue
            answer: Callable[[], object]
            try:
                answer = partial(task.then, task.job())
            except Exception as error:
                # A model that is only missing or outdated, as at the first start, is no failure.
                if error.__cause__ or not isinstance(error, SetupNeededError):
                    log_failure(self._doing, error)
                answer = partial(task.failed, error)
            with self._stopping:
                if not self._stopped:
                    self._answered.emit(answer)

    def _deliver(self, answer: Callable[[], object]) -> None:
        if not self._stopped:
            answer()
