"""The card is made during the pointer's pause, and shown only after it."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake_desktop.controllers import hover as module
from kakiwake_desktop.explain.card import Sheet
from kakiwake_desktop.text.buffer import LineColumn

MARK, STUDENT, COLLEGE = LineColumn(0, 3), LineColumn(1, 7), LineColumn(1, 2)


@pytest.fixture
def pointer(editor, qtbot, monkeypatch):
    """Its pauses last until the test ends them."""
    monkeypatch.setattr(module, "MARK_PAUSE_MS", 600_000)
    monkeypatch.setattr(module, "WORD_PAUSE_MS", 600_000)
    editor.write("健康に感心がある。\nこの大学には留学生が多い。").settle()
    hover = editor.window.hover

    def rest(place):
        editor.view.pointed.emit(place)
        qtbot.waitUntil(lambda: hover._ready is not None, timeout=60_000)

    def end_pause():
        assert hover._pause.isActive()
        hover._pause.stop()
        hover._pause.timeout.emit()

    move = editor.view.pointed.emit
    return SimpleNamespace(move=move, rest=rest, end_pause=end_pause, card=hover.card)


def change_mark(editor, **changes):
    line = editor.tab.buffer.lines[MARK.line]
    line.findings = tuple(replace(each, **changes) for each in line.findings)


@pytest.mark.parametrize(("place", "word"), [(MARK, "関心"), (STUDENT, "留学生")])
def test_only_showing_is_left_when_the_pause_ends(pointer, place, word):
    pointer.rest(place)
    assert pointer.card.isHidden()
    pointer.end_pause()
    assert pointer.card.isVisible() and word in pointer.card.text()


def test_a_passing_pointer_looks_nothing_up(pointer, monkeypatch):
    asked, look_up = [], Dictionary.lookup_at
    monkeypatch.setattr(Dictionary, "lookup_at", lambda *a: asked.append(a[2]) or look_up(*a))
    for column in range(STUDENT.column):
        pointer.move(LineColumn(1, column))
    pointer.rest(STUDENT)
    assert asked == [STUDENT.column]


def test_a_slow_look_up_shows_late_and_never_for_another_word(pointer, qtbot, monkeypatch):
    begun, gate, look_up = threading.Event(), threading.Event(), Dictionary.lookup_at

    def slow(*arguments):
        begun.set()
        gate.wait(60)
        return look_up(*arguments)

    monkeypatch.setattr(Dictionary, "lookup_at", slow)
    pointer.move(STUDENT)
    qtbot.waitUntil(begun.is_set)
    pointer.move(COLLEGE)
    pointer.end_pause()
    assert pointer.card.isHidden()
    gate.set()
    qtbot.waitUntil(pointer.card.isVisible, timeout=60_000)
    assert pointer.card.text().lstrip().startswith("大学")


def test_an_edit_drops_the_card_that_was_made(editor, pointer, qtbot):
    pointer.rest(STUDENT)
    editor.write("。")
    qtbot.waitUntil(lambda: len(pointer.card.findChildren(Sheet)) == 1)
    pointer.move(COLLEGE)
    pointer.end_pause()
    assert pointer.card.isHidden()


def test_a_mark_that_changes_during_the_pause_is_shown_as_it_is_now(editor, pointer, qtbot):
    pointer.rest(MARK)
    change_mark(editor, suggestions=("寒心",))
    pointer.end_pause()
    qtbot.waitUntil(pointer.card.isVisible)
    assert pointer.card.sheet.buttons[0].text() == "→ 寒心"


def test_a_drift_in_confidence_does_not_hold_the_card_up(editor, pointer):
    pointer.rest(MARK)
    change_mark(editor, confidence=0.987)
    pointer.end_pause()
    assert pointer.card.isVisible()


def test_a_mark_that_goes_during_the_pause_waits_as_a_plain_word(editor, pointer):
    pointer.rest(MARK)
    editor.tab.buffer.lines[MARK.line].findings = ()
    pointer.end_pause()
    assert pointer.card.isHidden()
    pointer.rest(MARK)
    pointer.end_pause()
    assert "感心" in pointer.card.text() and not pointer.card.sheet.buttons
