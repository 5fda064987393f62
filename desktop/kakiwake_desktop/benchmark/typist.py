"""The benchmark's editor process: it starts as the program does, and types into its own window."""

# Before NumPy and Qt, as in the program.
import kakiwake.cli
import kakiwake.model.runtime  # noqa: F401

# isort: split
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QTextCursor

from kakiwake_desktop.app import Application, end_process
from kakiwake_desktop.benchmark.waiting import handle_events_for
from kakiwake_desktop.checking.service import CheckState
from kakiwake_desktop.controllers.hover import MARK_PAUSE_MS, WORD_PAUSE_MS
from kakiwake_desktop.text.buffer import LineColumn

_MISTAKES = ("問題は以外と簡単だった。", "健康に感心がある。", "体重を図った。")
# The verbs have the longest entries of the dictionary.
_PLAIN = "電話をかけて、授業を取って、駅を出て、宿題を見て、留学生と話した。"
_PLAIN_WORDS = ("かけ", "取っ", "出", "見", "留学生")
_BURSTS = 25
# Long enough for checking to resume, so that each burst begins while the worker is busy.
_SECONDS_BETWEEN_BURSTS = 0.45
_SECONDS_BETWEEN_KEYS = 0.04
_IDLE_SECONDS = 10


class Typist:
    def __init__(self, path: Path) -> None:
        self._app = Application()
        self._window = self._app.window
        # The real pointer would enter the cards, and cancel the next one.
        QCursor.setPos(self._window.screen().geometry().bottomRight())
        self._window.begin([path])
        self._until(lambda: not self._window.tabs.front.is_blank())
        self._tab = self._window.tabs.front
        self._view, self._lines = self._tab.view, self._tab.buffer.lines

    def start(self, launched: float, measure: str) -> None:
        self._key("あ")
        _report(measure, f"{time.time() - launched:.2f} s after launch")

    def run(self, launched: float, whole: bool) -> None:
        self.start(launched, "window takes typing")
        loading = []
        while self._window.service.state is CheckState.LOADING:
            loading.append(self._key("あ", _SECONDS_BETWEEN_KEYS))
        _report("model ready", f"{time.time() - launched:.2f} s after launch")
        _report_keys("keystrokes while loading", loading)
        self._key("\n")
        self._until(self._page_is_checked)

        self._view.reveal(len(self._lines) // 2, 0, 0)
        _report_keys("keystrokes while checking", self._bursts())
        waits = [self._time_underline(mistake) for mistake in _MISTAKES]
        _report("fresh mistake underlined", f"worst {max(waits):.2f} s after the last key")
        self._time_cards()

        self._view.moveCursor(QTextCursor.MoveOperation.End)
        _report("jump to the end", f"page checked in {self._until(self._page_is_checked):.2f} s")
        _report("checked by then", f"{self._share_checked():.0%} of the manuscript")
        if whole:
            self._until(lambda: self._share_checked() == 1, every=0.5, limit=3600)
            _report("all checked", f"{time.time() - launched:.0f} s after launch")
            _report_keys("keystrokes once checked", self._bursts())
            self._until(lambda: self._share_checked() == 1, every=0.5)
            handle_events_for(_IDLE_SECONDS)
            used = time.process_time()
            handle_events_for(_IDLE_SECONDS)
            share = (time.process_time() - used) / _IDLE_SECONDS
            _report("idle", f"{share:.2%} of one core over {_IDLE_SECONDS} s")
        if self._window.shelf.work:
            self._time_a_change_everywhere()

    def _bursts(self) -> list[float]:
        return [
            self._key(key, _SECONDS_BETWEEN_KEYS if number else _SECONDS_BETWEEN_BURSTS)
            for _ in range(_BURSTS)
            for number, key in enumerate("山を歩いた。\n")
        ]

    def _share_checked(self) -> float:
        shares = [each.buffer.checked.share_checked() for each in self._window.shelf.in_view()]
        return sum(shares) / len(shares)

    def _time_a_change_everywhere(self) -> None:
        """It leaves every chapter in a tab, for the next start to restore."""
        window, shelf = self._window, self._window.shelf
        self._until(lambda: shelf.complete)
        changes = [
            (shelf.spot(each, span), "，")
            for each in shelf.in_view()
            for span in each.buffer.find("、")[:5]
        ]
        for measure, command in (
            ("change every chapter", lambda: window.changes.make(changes)),
            ("save them all", window.files.save_all),
        ):
            asked = time.perf_counter()
            command()
            self._app.processEvents()
            _report(measure, f"{time.perf_counter() - asked:.2f} s")
        window.session.keep()

    def _time_underline(self, mistake: str) -> float:
        for key in "\n\n" + mistake + "\n\n":
            self._key(key, _SECONDS_BETWEEN_KEYS)
        line = self._view.caret().line - 2
        return self._until(lambda: bool(self._lines[line].findings))

    def _time_cards(self) -> None:
        caret = self._view.caret()
        marks = [mark for mark in self._tab.buffer.marks() if mark.line < caret.line]
        waits = [self._time_card(mark.place, MARK_PAUSE_MS) for mark in marks[-len(_MISTAKES) :]]
        _report("card of a mark", f"worst {1000 * max(waits):.0f} ms after the pause")
        self._view.insertPlainText(f"{_PLAIN}\n\n")
        self._until(lambda: self._lines[caret.line].checked)
        places = [LineColumn(caret.line, _PLAIN.index(word)) for word in _PLAIN_WORDS]
        waits = [self._time_card(place, WORD_PAUSE_MS) for place in places]
        _report("card of a plain word", f"worst {1000 * max(waits):.0f} ms after the pause")

    def _time_card(self, place: LineColumn, pause_ms: int) -> float:
        """Seconds from the end of the pointer's pause until the card is painted."""
        hover, due = self._window.hover, time.perf_counter() + pause_ms / 1000
        self._view.pointed.emit(place)
        self._until(hover.card.isVisible, every=0.002)
        self._app.processEvents()
        late = time.perf_counter() - due
        hover.hide_card()
        return late

    def _key(self, text: str, after: float = 0) -> float:
        """Seconds from when the key was due until it is painted, waiting included."""
        due = time.perf_counter() + after
        handle_events_for(after)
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
            handle_events_for(every)
        return time.perf_counter() - start


def _report(measure: str, result: str) -> None:
    print(f"{measure:27}{result}", flush=True)


def _report_keys(measure: str, seconds: list[float]) -> None:
    if times := sorted(1000 * each for each in seconds):
        p99 = times[int(0.99 * len(times))]
        figures = f"median {median(times):.0f} ms, p99 {p99:.0f} ms, worst {times[-1]:.0f} ms"
        _report(measure, f"{figures} ({len(times)} keys)")


if __name__ == "__main__":
    typist, launch_time, kind = Typist(Path(sys.argv[1])), float(sys.argv[2]), sys.argv[3]
    if kind == "again":
        typist.start(launch_time, "again, with every tab")
    else:
        typist.run(launch_time, whole=kind == "whole")
    end_process(0)
