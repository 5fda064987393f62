"""The real window around a small double of the checker. test_real_model.py uses the real one."""

import re
import sys
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QMessageBox

from kakiwake.check.finding import Finding
from kakiwake.documents.prose import Markup, passages
from kakiwake.messages import bilingual
from kakiwake_desktop.checking.service import State
from kakiwake_desktop.settings import Settings
from kakiwake_desktop.window import MainWindow

# Each depends on the words beside it, as real findings do.
RULES = [
    (re.compile("以外(?=と)"), ("意外",), True),
    (re.compile("感心(?=が)"), ("関心", "歓心"), True),
    (re.compile("(?<=体重を)図っ"), ("量っ", "測っ"), True),
    (re.compile("追求"), ("追及",), False),
]


class RuleChecker:
    """Records what it is asked, and waits at `gate` or raises `failure` when a test says so."""

    def __init__(self):
        self.sensitivity = "normal"
        self.notice = None
        device = SimpleNamespace(name="cpu", reason=bilingual("no GPU", "GPU がありません"))
        self.model = SimpleNamespace(name="rules", device=device)
        self.asked = []
        self.threads = set()
        self.failure = None
        self.gate = threading.Event()
        self.gate.set()

    def check_passages(self, given):
        for passage in given:
            self.asked.append(passage.text)
            self.threads.add(threading.current_thread())
            self.gate.wait()
            if self.failure:
                raise self.failure
            yield self._findings(passage)

    def check(self, text, markup=Markup.PLAIN):
        return [each for passage in passages(text, markup) for each in self._findings(passage)]

    def _findings(self, passage):
        found = [
            Finding(*correction, 0.9 if likely else 0.4, likely)
            for pattern, suggestions, likely in RULES
            if likely or self.sensitivity != "low"
            for match in pattern.finditer(passage.text)
            for correction in passage.corrections(*match.span(), suggestions)
        ]
        return sorted(found, key=lambda finding: finding.start)


class Editor:
    """What a test does to a window, and what it sees there."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def tab(self):
        return self.window.tabs.front

    @property
    def view(self):
        return self.tab.view

    @property
    def text(self):
        return self.tab.buffer.text()

    def words(self):
        return [mark.finding.word for mark in self.tab.buffer.marks()]

    def write(self, text):
        self.view.insertPlainText(self.tab.buffer.stand_ins.to_qt(text))
        return self

    def put_caret(self, line, column):
        self.view.setTextCursor(self.tab.buffer.select(line, column, column))

    def press(self, keys):
        self.qtbot.keySequence(self.window.focusWidget(), keys)

    def settle(self, timeout=20_000):
        def done():
            return self.window.service.state is State.READY and self.tab.marker.share_checked() == 1

        self.qtbot.waitUntil(done, timeout=timeout)
        self.window.reporter.refresh()
        return self


@pytest.fixture
def rules():
    checker = RuleChecker()
    yield checker
    checker.gate.set()


@pytest.fixture
def dialogs(monkeypatch):
    """Presses the buttons named in `answers`, in turn, and keeps the messages in `seen`."""
    script = SimpleNamespace(answers=[], seen=[])

    def answer(box):
        script.seen.append(box.text())
        wanted = script.answers.pop(0)
        next(button for button in box.buttons() if button.text() == wanted).click()

    monkeypatch.setattr(QMessageBox, "exec", answer)
    yield script
    assert not script.answers


@pytest.fixture
def start(qtbot, rules, dialogs):
    windows = []

    def start(*paths, factory=lambda _: rules, set_up="", first_start=False):
        settings = Settings()
        if not first_start:
            settings.update(sample_shown=True)
        window = MainWindow(settings, factory, [sys.executable, "-c", set_up])
        windows.append(window)
        window.begin(list(paths))
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return Editor(qtbot, window)

    yield start
    for window in windows:
        for tab in window.tabs.all():
            tab.buffer.document.setModified(False)
        window.close()
        window.deleteLater()


@pytest.fixture
def editor(start):
    return start().settle()
