"""The real window around the `rules` double. test_real_model.py uses the real checker."""

import sys
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QMessageBox

from kakiwake_desktop.checking.service import CheckState
from kakiwake_desktop.menus import Menus
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.window import MainWindow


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
            ready = self.window.service.state is CheckState.READY
            shelf = self.window.shelf
            shares = (each.buffer.checked.share_checked() for each in shelf.to_check())
            return ready and shelf.complete and all(share == 1 for share in shares)

        self.qtbot.waitUntil(done, timeout=timeout)
        self.window.reporter.refresh()
        return self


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
        settings = SettingsStore()
        if not first_start:
            settings.update(sample_shown=True)
        window = MainWindow(settings, factory, [sys.executable, "-c", set_up])
        Menus(window)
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
