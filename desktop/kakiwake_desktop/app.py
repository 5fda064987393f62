"""Starts the editor, and ends its process."""

import gc
import os
import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import NoReturn

from PySide6.QtCore import QEvent, QSocketNotifier
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from kakiwake.log import log_failure
from kakiwake_desktop.checking.service import CheckState, load_checker
from kakiwake_desktop.checking.set_up import set_up_command
from kakiwake_desktop.language import install_language
from kakiwake_desktop.menus import Menus
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.text.caret import RestingCaret
from kakiwake_desktop.theme import apply_theme, icon, install_fonts
from kakiwake_desktop.window import MainWindow

# How long the window's thread waits for the worker to hand over Python's lock. The default is 5 ms,
# and one keystroke takes the lock many times.
_SWITCH_SECONDS = 0.0002
_USUAL_THRESHOLDS = gc.get_threshold()
_NO_FULL_COLLECTION = (*_USUAL_THRESHOLDS[:2], 2**30)


class Application(QApplication):
    def __init__(self) -> None:
        _choose_input_method()
        super().__init__(sys.argv[:1])
        sys.setswitchinterval(_SWITCH_SECONDS)
        self.setApplicationName("Kakiwake")
        self.setDesktopFileName("kakiwake")
        self.setWindowIcon(icon("kakiwake"))
        self.setStyle("Fusion")
        self._settings = SettingsStore()
        install_language(self, self._settings.values.language)
        install_fonts()
        RestingCaret(self)
        self._apply_theme()
        self._settings.changed.connect(self._apply_theme)
        self.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.window = MainWindow(self._settings, load_checker, set_up_command())
        Menus(self.window)
        sys.excepthook = self._report
        # Logging out.
        self.commitDataRequest.connect(self.window.prepare_for_the_end)
        self._catch_signals()
        self._spare_the_collector()
        self.window.service.state_changed.connect(self._spare_the_collector)

    def event(self, event: QEvent) -> bool:
        # How macOS hands over a file that was double-clicked.
        if isinstance(event, QFileOpenEvent):
            self.window.files.open_later([Path(event.file())])
        return super().event(event)

    def _spare_the_collector(self) -> None:
        """A full garbage collection stops every thread, so what stays for good is kept out of it.

        While that is being loaded, none is run.
        """
        gc.freeze()
        loading = self.window.service.state is CheckState.LOADING
        gc.set_threshold(*(_NO_FULL_COLLECTION if loading else _USUAL_THRESHOLDS))

    def _catch_signals(self) -> None:
        """Python's handlers run only when Python does, and then in the middle of some slot.

        So they do nothing, and the signal's number comes to the event loop through a pipe.
        """
        if sys.platform == "win32":
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            return
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        signal.set_wakeup_fd(writing)
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
            # Under nohup, a hang-up is not to end the program.
            if signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: None)
        notifier = QSocketNotifier(reading, QSocketNotifier.Type.Read, self)
        notifier.activated.connect(lambda: self._end_by(os.read(reading, 1)[0]))

    def _end_by(self, number: int) -> None:
        try:
            self.window.prepare_for_the_end()
            self.window.service.stop()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    def _report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Qt carries on after an exception, and a command that failed must not look done."""
        sys.__excepthook__(kind, error, trace)
        log_failure("running the editor", error)
        self.window.show_trouble(error)

    def _apply_theme(self) -> None:
        apply_theme(self, self._settings.values.theme)


def run_editor(paths: list[Path]) -> NoReturn:
    app = Application()
    app.window.begin(paths)
    code = app.exec()
    # Qt hands copied text over to the system as it shuts down.
    app.shutdown()
    end_process(code)


def end_process(code: int) -> NoReturn:
    """Everything is on disk by now, and the worker may be deep in ONNX Runtime.

    Python's orderly shutdown would either wait for that thread or crash it.
    """
    os._exit(code)


def _choose_input_method() -> None:
    # PySide6 has no plugin for fcitx, which also answers as ibus.
    if "fcitx" in os.environ.get("QT_IM_MODULE", "") + os.environ.get("XMODIFIERS", ""):
        os.environ["QT_IM_MODULE"] = "ibus"
        os.environ.setdefault("IBUS_USE_PORTAL", "1")
    elif "ibus" in os.environ.get("XMODIFIERS", ""):
        os.environ.setdefault("QT_IM_MODULE", "ibus")
