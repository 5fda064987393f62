"""The checker's life in the editor: set-up, loading, feeding it small jobs, and failure."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from kakiwake.check.agenda import Sight
from kakiwake.check.checked_document import CheckedDocument
from kakiwake.errors import SetupNeededError
from kakiwake.model.store import model_folder
from kakiwake_desktop.checking.marker import Marker
from kakiwake_desktop.checking.set_up import SetUp
from kakiwake_desktop.language import describe
from kakiwake_desktop.settings import Settings, SettingsStore
from kakiwake_desktop.worker import Result, Worker

if TYPE_CHECKING:
    from kakiwake.check.checker import Checker

# Called on the worker thread.
CheckerFactory = Callable[[Settings], "Checker"]
# A job takes a fraction of a second, which is the longest that a fresh edit has to queue.
_CHARACTERS_A_JOB = {"cpu": 240, "cuda": 2400}


def load_checker(settings: Settings) -> "Checker":
    # Imported here, off the window's thread: it brings in numpy, MeCab and ONNX Runtime.
    from kakiwake.check.checker import Checker
    from kakiwake.dictionary.dictionary import Dictionary

    checker = Checker(settings.sensitivity, settings.device)
    Dictionary().warm_up()
    return checker


class CheckState(Enum):
    LOADING = auto()
    SETTING_UP = auto()
    READY = auto()
    NEEDS_SET_UP = auto()
    FAILED = auto()


class CheckService(QObject):
    """Checks the document that is in front, and then the others of its work."""

    state_changed = Signal()

    def __init__(
        self, settings: SettingsStore, factory: CheckerFactory, set_up: list[str], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.state = CheckState.LOADING
        self.problem = ""
        self.checker: Checker | None = None
        self.set_up = SetUp(set_up, self)
        self.set_up.succeeded.connect(self.start)
        self.set_up.failed.connect(partial(self._enter, CheckState.NEEDS_SET_UP))
        self._settings, self._factory = settings, factory
        self._used = settings.values
        self._worker: Worker | None = None
        self._marker: Marker | None = None
        self._others: Sequence[CheckedDocument] = ()
        self._busy = self._set_up_tried = False
        settings.changed.connect(self._follow_settings)

    def start(self) -> None:
        """Load the checker afresh. With no model at all, set-up runs first, once."""
        self.stop()
        self._used = self._settings.values
        self._worker = Worker("running the model", self)
        load = partial(self._factory, self._used)
        self._worker.submit(load, self._take_checker, failed=self._fail)
        self._enter(CheckState.LOADING)

    def run_set_up(self) -> None:
        self.stop()
        self._set_up_tried = True
        self._enter(CheckState.SETTING_UP)
        self.set_up.start()

    def stop(self) -> None:
        self.set_up.stop()
        if self._worker:
            self._worker.stop()
        self._worker, self.checker, self._busy = None, None, False

    def follow(self, marker: Marker, work: Sequence[CheckedDocument]) -> None:
        self._marker = marker
        self._others = [each for each in work if each is not marker.document]
        self.feed()

    def submit(
        self,
        job: Callable[["Checker"], Result],
        then: Callable[[Result], object],
        failed: Callable[[Exception], object],
    ) -> None:
        """Other work for the model, whose failure stops nothing. With no model, it is dropped."""
        if self._worker and self.checker:
            self._worker.submit(partial(job, self.checker), then, failed=failed)

    def feed(self) -> None:
        marker, checker = self._marker, self.checker
        if not (marker and checker and self._worker):
            return
        for document in (marker.document, *self._others):
            document.check_with(checker.cache, self._used.sensitivity)
        if self._busy or marker.typing:
            return
        characters = _CHARACTERS_A_JOB[checker.model.device.name]
        others = (each.next_job(characters, Sight()) for each in self._others)
        if job := marker.next_job(characters) or next(filter(None, others), None):
            self._busy = True
            self._worker.submit(job, self._take, failed=self._fail)

    def _take_checker(self, checker: "Checker") -> None:
        self.checker = checker
        self.feed()
        self._enter(CheckState.READY)

    def _take(self, take: Callable[[], None]) -> None:
        self._busy = False
        take()
        if self._marker:
            self._marker.show()

    def _fail(self, error: Exception) -> None:
        self.stop()
        if not isinstance(error, SetupNeededError):
            self._enter(CheckState.FAILED, describe(error))
        elif self._set_up_tried or model_folder().exists():
            self._enter(CheckState.NEEDS_SET_UP, describe(error))
        else:
            self.run_set_up()

    def _enter(self, state: CheckState, problem: str = "") -> None:
        self.state, self.problem = state, problem
        self.state_changed.emit()

    def _follow_settings(self) -> None:
        before, self._used = self._used, self._settings.values
        if self._used.device != before.device and self.state is not CheckState.SETTING_UP:
            self.start()
        elif self._marker and self._used.sensitivity != before.sensitivity:
            self.feed()
            self._marker.show()
