"""A Word document is edited within its paragraphs."""

from itertools import product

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


def test_a_restored_draft_is_still_unsaved(word, start, path, dialogs):
    text = word.write("序章").text
    word.window.files.keep_drafts()
    word.window.files.drafts.close()
    dialogs.answers = ["Restore", "Save"]
    again = start(path)
    assert again.text == text and again.tab.manuscript.unsaved
    again.press("Ctrl+W")
    assert docx.Document(path).paragraphs[0].text == "序章はじめに"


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


def test_no_editing_key_at_any_place_changes_the_number_of_paragraphs(start, tmp_path):
    document = docx.Document()
    for text in ("前の段落。", "山を、 go on ", "", "　後の段落"):
        document.add_paragraph(text)
    document.save(path := tmp_path / "spaces.docx")
    editor = start(path)
    buffer, text = editor.tab.buffer, editor.text
    keys = ("Backspace", "Del", "Ctrl+Backspace", "Ctrl+Del", "Ctrl+K", "Ctrl+U", "Meta+Return")
    crossed = []
    for line, own in enumerate(text.split("\n")):
        for column, key in product(range(len(own) + 1), keys):
            editor.put_caret(line, column)
            editor.press(key)
            crossed += [(line, column, key)] * (len(buffer.lines) != 4)
            editor.view.undo()
    assert not crossed and editor.text == text


@pytest.mark.parametrize(
    ("commit", "typed"), [(("一\n二",), "一\u2028二"), (("一", -2, 2), ""), (("一", 0, 20), "")]
)
def test_an_input_method_stays_in_its_paragraph(word, commit, typed):
    text, event = word.text, QInputMethodEvent()
    word.put_caret(1, 0)
    event.setCommitString(*commit)
    QApplication.sendEvent(word.view, event)
    assert word.text == text.replace("問題", f"{typed}問題")


def test_pasted_control_characters_do_not_stop_a_save(word, path):
    QGuiApplication.clipboard().setText("一\v二\f三\a\t")
    word.press("Ctrl+V")
    word.press("Ctrl+S")
    assert docx.Document(path).paragraphs[0].text == "一\n二\n三\tはじめに"
