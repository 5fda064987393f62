"""A Word document is edited within its paragraphs."""

import docx
import pytest
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from kakiwake_desktop.text.word_gutter import WordGutter


@pytest.fixture
def path(tmp_path):
    document = docx.Document()
    document.add_heading("はじめに", 1)
    document.add_paragraph("問題は以").add_run("外と簡単だった。").bold = True
    document.add_paragraph("引用した文。", style="Quote")
    for cell in document.add_table(1, 2).rows[0].cells:
        cell.text = "簡単"
    document.save(tmp_path / "report.docx")
    return tmp_path / "report.docx"


@pytest.fixture
def word(start, path):
    return start(path).settle()


def test_opening_and_zooming_change_nothing(word):
    word.press("Ctrl++")
    assert not word.tab.manuscript.unsaved and not word.tab.buffer.document.isUndoAvailable()


def test_typing_and_replacing_are_saved_into_the_same_runs(word, path, qtbot):
    word.put_caret(1, 2)
    qtbot.keyClicks(word.view, "AB")
    for keys in ("Backspace", "Shift+Return", "Ctrl+R"):
        word.press(keys)
    word.window.find_bar.wanted.setText("簡単")
    word.window.find_bar.replacement.setText("容易")
    word.window.find_bar.replace_all()
    word.press("Ctrl+S")
    saved = docx.Document(path)
    runs = [(run.text, run.bold) for run in saved.paragraphs[1].runs]
    assert runs == [("問題A\nは以", None), ("外と容易だった。", True)]
    assert [cell.text for cell in saved.tables[0].rows[0].cells] == ["容易", "容易"]


@pytest.mark.parametrize(
    ("column", "keys"),
    [
        (3, "Return"),
        (3, "Enter"),
        (0, "Backspace"),
        (0, "Shift+Backspace"),
        (0, "Ctrl+Backspace"),
        (12, "Del"),
        (12, "Ctrl+Del"),
    ],
)
def test_no_key_splits_or_joins_paragraphs(word, column, keys):
    text = word.text
    word.put_caret(1, column)
    word.press(keys)
    assert word.text == text and "use Word" in word.tab.banner.label.text()


def test_nothing_replaces_a_selection_that_spans_paragraphs(word):
    text = word.text
    QGuiApplication.clipboard().setText("貼る")
    word.put_caret(1, 3)
    word.view.moveCursor(QTextCursor.MoveOperation.NextBlock, QTextCursor.MoveMode.KeepAnchor)
    for keys in ("A", "Del", "Backspace", "Ctrl+X", "Ctrl+V", "Shift+Return"):
        word.press(keys)
    QApplication.sendEvent(word.view, QInputMethodEvent("へんかん", []))
    assert word.text == text and word.tab.banner.isVisible()
    word.put_caret(0, 0)
    word.press("Ctrl+V")
    assert word.text == "貼る" + text


def test_pasted_lines_stay_in_their_paragraph(word):
    QGuiApplication.clipboard().setText("一\r\n二\n")
    word.press("Ctrl+V")
    assert word.tab.buffer.lines[0].text == "一\u2028二はじめに"


def test_parts_are_named_and_a_place_is_given_by_its_heading(word):
    labels = map(word.tab.findChild(WordGutter).label, range(5))
    assert list(labels) == ["Heading 1", "", "Quotation", "Table 1", "row 1, col. 2"]
    assert word.window.findings.shown[0].place_name == "“はじめに”, paragraph 1"


def test_a_footnotes_mark_stays_after_its_word(start, shared):
    editor = start(shared / "cases/works/report.docx")
    look, lines = editor.view.look, editor.tab.buffer.lines
    line = next(number for number in range(len(lines)) if look.of(number).marks)
    [(at, mark)] = look.marks(line, lines[line].text).items()
    editor.put_caret(line, 1)
    editor.write("𠮟る")
    assert look.marks(line, lines[line].text) == {at + 2: mark}
