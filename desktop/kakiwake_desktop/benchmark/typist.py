"""The benchmark's editor process: it starts as the program does, and types into its own window."""

import kakiwake.model.runtime  # noqa: F401  (before Qt, as in the program)

# isort: split
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor

from kakiwake_desktop.app import Application, end_process
from kakiwake_desktop.checking.service import CheckState
from kakiwake_desktop.text.buffer import Mark

_MISTAKES = ("問題は以外と簡単だった。", "健康に感心がある。", "体重を図った。")
_BURSTS = 25
# Long enough for checking to resume, so that each burst begins while the worker is busy.
_SECONDS_BETWEEN_BURSTS = 0.45
_SECONDS_BETWEEN_KEYS = 0.04
_IDLE_SECONDS = 10


class Typist:
    def __init__(self, path: Path) -> None:
        self._app = Application()
        self._window = self._app.window
        self._window.begin([path])
        self._tab = self._window.tabs.front
        self._view, self._lines = self._tab.view, self._tab.buffer.lines
        self._checked = self._tab.buffer.checked

    def run(self, launched: float, whole: bool) -> None:
        self._key("あ")
        _report("window takes typing", f"{time.time() - launched:.2f} s after launch")
        loading = []
        while self._window.service.state is CheckState.LOADING:
            loading.append(self._key("あ", _SECONDS_BETWEEN_KEYS))
        _report("model ready", f"{time.time() - launched:.2f} s after launch")
        _report_keys("keystrokes while loading", loading)
        self._key("\n")
        self._until(self._page_is_checked)

        self._view.reveal(len(self._lines) // 2, 0, 0)
        keys = [
            self._key(key, _SECONDS_BETWEEN_KEYS if number else _SECONDS_BETWEEN_BURSTS)
            for _ in range(_BURSTS)
            for number, key in enumerate("山を歩いた。\n")
        ]
        _report_keys("keystrokes while checking", keys)
        waits = [self._time_underline(mistake) for mistake in _MISTAKES]
        _report("fresh mistake underlined", f"worst {max(waits):.2f} s after the last key")
        cards = [self._time_card(mark) for mark in self._tab.buffer.marks()[-len(_MISTAKES) :]]
        _report("hover card", f"worst {1000 * max(cards):.0f} ms, the first included")

        self._view.moveCursor(QTextCursor.MoveOperation.End)
        _report("jump to the end", f"page checked in {self._until(self._page_is_checked):.2f} s")
        _report("checked by then", f"{self._checked.share_checked():.0%} of the manuscript")
        if whole:
            self._until(lambda: self._checked.share_checked() == 1, every=0.5, limit=3600)
            _report("all checked", f"{time.time() - launched:.0f} s after launch")
            _sleep(_IDLE_SECONDS)
            used = time.process_time()
            _sleep(_IDLE_SECONDS)
            share = (time.process_time() - used) / _IDLE_SECONDS
            _report("idle", f"{share:.2%} of one core over {_IDLE_SECONDS} s")

    def _time_underline(self, mistake: str) -> float:
        for key in "\n\n" + mistake + "\n\n":
            self._key(key, _SECONDS_BETWEEN_KEYS)
        line = self._view.caret().line - 2
        return self._until(lambda: bool(self._lines[line].findings))

    def _time_card(self, mark: Mark) -> float:
        asked = time.perf_counter()
        self._window.explainer.show_card(mark)
        self._app.processEvents()
        shown = time.perf_counter() - asked
        self._window.explainer.hide_card()
        return shown

    def _key(self, text: str, after: float = 0) -> float:
        """Seconds from when the key was due until it is painted, waiting included."""
        due = time.perf_counter() + after
        _sleep(after)
        key = Qt.Key.Key_Return if text == "\n" else Qt.Key.Key_unknown
        press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
        self._app.sendEvent(self._view, press)
        self._app.processEvents()
        return time.perf_counter() - due

    def _page_is_checked(self) -> bool:
        first, last = self._view.visible_range()
        return all(line.checked for line in self._lines[first.line : last.line + 1])

    def _until(self, done: Callable[[], bool], every: float = 0.01, limit: float = 60) -> float:
        start = time.perf_counter()
        while not done():
            if self._window.service.problem or time.perf_counter() - start > limit:
                print(self._window.service.problem or "Timed out.", file=sys.stderr, flush=True)
                end_process(2)
            _sleep(every)
        return time.perf_counter() - start


def _sleep(seconds: float) -> None:
    loop = QEventLoop()
    timer = QTimer(loop, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(round(seconds * 1000))
    loop.exec()


def _report(measure: str, result: str) -> None:
    print(f"{measure:27}{result}", flush=True)


def _report_keys(measure: str, seconds: list[float]) -> None:
    if times := sorted(1000 * each for each in seconds):
        p99 = times[int(0.99 * len(times))]
        figures = f"median {median(times):.0f} ms, p99 {p99:.0f} ms, worst {times[-1]:.0f} ms"
        _report(measure, f"{figures} ({len(times)} keys)")


if __name__ == "__main__":
    Typist(Path(sys.argv[1])).run(float(sys.argv[2]), whole=sys.argv[3] == "whole")
    end_process(0)
