"""The text area keeps the user's characters, and puts carets and underlines where they belong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QApplication

from kakiwake.check.checked_document import CheckedDocument
from kakiwake_desktop.text.buffer import TextBuffer
from kakiwake_desktop.text.qt_text import from_utf16, to_utf16

AWKWARD = "あ𠮟😀葛\U000e0100\ufe0f\xa0\u2028\u2029\ufdd0\ufdd1\ufdd2\ufeff\ufffe\ufffc\0\r\t\n"


@given(st.text(AWKWARD, max_size=12))
def test_offsets_survive_the_round_trip(text):
    for offset in range(len(text) + 1):
        assert to_utf16(text, offset) == sum(1 + (ord(each) > 0xFFFF) for each in text[:offset])
        assert from_utf16(text, to_utf16(text, offset)) == offset


@given(text=st.text(AWKWARD, max_size=20))
def test_an_edit_changes_no_other_character(qapp, text):
    buffer = TextBuffer(CheckedDocument(text))
    assert buffer.document.blockCount() == text.count("\n") + 1
    buffer.replace([(number, 0, 0) for number in range(len(buffer.lines))], "新")
    assert buffer.text() == "新" + text.replace("\n", "\n新")
    buffer.document.undo()
    assert buffer.text() == text


def test_cut_and_paste_keep_every_character(editor):
    text = "あ\xa0い\u2028う\u2029𠮟\nえ"
    editor.write(text)
    for keys in ("Ctrl+A", "Ctrl+X"):
        editor.press(keys)
    assert (editor.text, QGuiApplication.clipboard().text()) == ("", text)
    editor.press("Ctrl+V")
    assert editor.text == text


def test_pasted_line_ends_and_shift_enter_are_ordinary_line_ends(editor):
    QGuiApplication.clipboard().setText("一\r\n二\r三")
    editor.press("Ctrl+V")
    editor.press("Shift+Return")
    assert editor.text == "一\n二\n三\n"


@pytest.mark.parametrize(
    ("text", "characters", "sheets"),
    [
        ("", 0, 0),
        ("あ" * 400 + "\n", 400, 1),
        ("あ" * 401, 401, 2),
        ("あ\n" * 21, 21, 2),
        ("｜漢字《かんじ》を𠮟る葛\U000e0100", 6, 1),
    ],
)
def test_counts(qapp, text, characters, sheets):
    assert TextBuffer(CheckedDocument(text)).lengths.whole() == (characters, sheets)
    edited = TextBuffer(CheckedDocument("前の文"))
    edited.lengths.whole()
    edited.replace([(0, 0, 3)], text)
    assert edited.lengths.whole() == (characters, sheets)


def test_the_status_bar_counts_the_selection(editor):
    editor.write("一二三\n四《し》五\n六七").put_caret(0, 1)
    editor.press("Ctrl+Shift+End")
    assert editor.settle().window.status.counts.text().startswith("Selected: 6   Characters: 7")


def test_a_click_anywhere_in_a_row_lands_on_its_character(editor, qtbot):
    editor.window.settings.update(line_spacing=260)
    editor.write("あいうえお" * 30)
    editor.put_caret(0, 62)
    caret, pitch = editor.view.cursorRect(), editor.tab.buffer.layout.pitch
    assert pitch > caret.height() + 8
    for y in (caret.top() - 3, caret.center().y(), caret.bottom() + 3):
        editor.put_caret(0, 0)
        qtbot.mouseClick(editor.view.viewport(), Qt.LeftButton, pos=QPoint(caret.left(), y))
        assert editor.view.caret() == (0, 62)


@pytest.mark.parametrize(
    "paragraph", ["短い。\n", "長い。" * 50 + "\n", "続く。" * 15], ids=["short", "long", "endless"]
)
def test_the_row_being_typed_stays_in_full_view(editor, qtbot, paragraph):
    editor.write(paragraph * 60)
    view = editor.view
    for height in range(400, 440, 7):
        editor.window.resize(900, height)
        for keys in ("Ctrl+Home", "Ctrl+End", "Return", "Ctrl++"):
            editor.press(keys)
            qtbot.waitUntil(lambda: view.rect().contains(view.cursorRect()))


def test_an_underline_lies_under_its_word_after_wide_characters(editor):
    editor.write("𠮟😀問題は以外と簡単だった。").settle()
    [mark] = editor.tab.buffer.marks()
    [box] = editor.view.boxes(mark.span)
    edges = [editor.view.cursorRect(editor.tab.buffer.select(0, at, at)).left() for at in (5, 7)]
    assert [box.left(), box.right()] == pytest.approx(edges, abs=1.5)
    assert editor.view.character_under(box.center().toPoint() - QPoint(4, 0)) == mark.place
    assert editor.view.character_under(box.center().toPoint() + QPoint(200, 0)) is None


def test_likely_errors_and_doubts_are_drawn_differently(editor):
    editor.write("以外と\n責任の追求").settle()
    picture = editor.view.viewport().grab().toImage()
    hues = []
    for mark in editor.tab.buffer.marks():
        area = picture.copy(editor.view.boxes(mark.span)[0].toRect())
        pixels = (area.pixelColor(x, y) for x in range(area.width()) for y in range(area.height()))
        hues.append(max(pixels, key=lambda c: c.red() - c.blue()).hue())
    assert hues[0] < 20 < hues[1] < 60


def compose(editor, uncommitted, committed=""):
    event = QInputMethodEvent(uncommitted, [])
    event.setCommitString(committed)
    QApplication.sendEvent(editor.view, event)


def test_uncommitted_text_is_not_checked_or_counted_as_an_edit(editor, rules, qtbot):
    compose(editor, "問題は以外と簡単")
    qtbot.wait(450)
    assert (editor.text, rules.asked, editor.tab.manuscript.modified) == ("", [], False)
    compose(editor, "", "問題は以外と簡単")
    assert editor.settle().words() == ["以外"]


def test_an_underline_never_covers_uncommitted_text(editor):
    editor.write("問題は以外と簡単だった。").settle()
    [mark] = editor.tab.buffer.marks()
    [before] = editor.view.boxes(mark.span)
    editor.put_caret(0, 3)
    compose(editor, "あいう")
    [after] = editor.view.boxes(mark.span)
    assert after.left() == pytest.approx(before.left() + 1.5 * before.width(), abs=2)
    assert after.width() == pytest.approx(before.width(), abs=1)
    compose(editor, "")
    editor.put_caret(0, 4)
    compose(editor, "あいう")
    assert editor.view.boxes(mark.span) == []


def test_composing_takes_the_card_away(editor):
    editor.write("問題は以外と簡単だった。").settle()
    editor.press("F8")
    assert editor.window.hover.card.isVisible()
    editor.put_caret(0, 0)
    editor.window.hover.show_card(editor.tab.buffer.marks()[0])
    compose(editor, "あ")
    editor.window.hover.show_card(editor.tab.buffer.marks()[0])
    assert not editor.window.hover.card.isVisible()


def test_the_input_method_is_told_where_the_caret_is(editor):
    editor.window.resize(1600, 600)
    editor.write("一行目\n" * 80 + "ここ")
    editor.view.ensureCursorVisible()
    told = editor.view.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle)
    caret = editor.view.viewport().mapToGlobal(editor.view.cursorRect().center())
    assert (editor.view.mapToGlobal(told.center().toPoint()) - caret).manhattanLength() <= 2
