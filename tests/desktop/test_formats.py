"""Every format opens, and what is not checked never looks like "no errors"."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QFileDialog

from kakiwake.documents.formats import FORMATS


def gaps(editor):
    shown = editor.window.findings.unchecked
    return [shown.list.item(n).text() for n in range(shown.list.count()) if shown.isVisible()]


def test_the_open_dialog_offers_every_format(editor, monkeypatch):
    asked = []
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *a: asked.append(a[3]) or ([], ""))
    editor.press("Ctrl+O")
    documents, *each, everything = asked[0].split(";;")
    for kind, own in zip(FORMATS, each, strict=True):
        assert all(f"*{suffix}" in documents and f"*{suffix}" in own for suffix in kind.suffixes)
    assert everything == "All files (*)"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.tex", "% 以外と\n問題は\\textbf{以外}\nと簡単だった\\cite{a}。\n"),
        ("a.html", "<!-- 以外と -->\n<p>問題は<b>以外</b>\nと簡単だった。</p>\n"),
        ("a.typ", "// 以外と\n問題は#strong[以外]\nと簡単だった。\n"),
        ("a.re", "#@# 以外と\n問題は@<b>{以外}\nと簡単だった。\n"),
    ],
)
def test_source_is_corrected_inside_its_markup(start, tmp_path, name, source):
    (path := tmp_path / name).write_text(source, "utf-8")
    editor = start(path).settle()
    assert editor.window.status.state.text() == "Checked. Findings: 1"
    for keys in ("F8", "Ctrl+Return", "Ctrl+S"):
        editor.press(keys)
    assert path.read_text("utf-8") == "意外".join(source.rsplit("以外", 1))


def test_an_included_file_is_not_taken_for_checked(start, tmp_path):
    (path := tmp_path / "main.tex").write_text("序文です。\n\\input{chapter}\n", "utf-8")
    [gap] = gaps(start(path).settle())
    assert gap.startswith("line 2: chapter.tex")


def test_a_pdf_gives_pages_and_takes_no_change(start, shared, tmp_path, qtbot):
    original = (shared / "cases/works/report.pdf").read_bytes()
    (path := tmp_path / "report.pdf").write_bytes(original)
    editor = start(path).settle()
    text, rows = editor.text, editor.window.findings.shown
    assert rows and all(row.place_name.startswith("page ") for row in rows)
    qtbot.keyClicks(editor.view, "typed")
    composed = QInputMethodEvent()
    composed.setCommitString("変換")
    QGuiApplication.sendEvent(editor.view, composed)
    for keys in ("F8", "Ctrl+Return", "Ctrl+S", "Ctrl+Shift+S"):
        editor.press(keys)
    editor.window.changes.make([(rows[0], "別")])
    assert editor.text == text and path.read_bytes() == original


@pytest.mark.parametrize("pasted", ["前の文。\0後の文。", "\0", "\x01\x02\x03", "縺繧繝"])
def test_what_was_pasted_and_saved_opens_again(editor, tmp_path, monkeypatch, dialogs, pasted):
    monkeypatch.setattr(editor.window.files, "_choose_new_path", lambda _: tmp_path / "a.txt")
    QGuiApplication.clipboard().setText(pasted)
    for keys in ("Ctrl+V", "Ctrl+S", "Ctrl+W"):
        editor.press(keys)
    editor.window.files.open([tmp_path / "a.txt"])
    assert editor.text == pasted and not dialogs.seen


def test_unchecked_prose_is_named_with_its_place_until_it_is_mended(start, tmp_path, qtbot):
    (path := tmp_path / "notes.md").write_text(
        "前置き。\n\n```\nx\n\n問題は以外と簡単だ。", "utf-8"
    )
    editor = start(path).settle()
    state, panel = editor.window.status.state, editor.window.findings.unchecked
    assert state.text() == "Partly checked. Findings: 0. Parts not checked: 1"
    [gap] = gaps(editor)
    assert gap.startswith("line 3: ") and "not closed" in gap and "not closed" in state.toolTip()
    middle = panel.list.visualItemRect(panel.list.item(0)).center()
    qtbot.mouseClick(panel.list.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    assert editor.view.caret() == (2, 0)
    editor.press("Ctrl+N")
    assert gaps(editor) == []
    editor.press("Ctrl+W")
    editor.put_caret(4, 0)
    assert editor.write("```").settle().words() == ["以外"]
    assert gaps(editor) == [] and state.text() == "Checked. Findings: 1"


def test_a_text_with_no_japanese_is_not_called_checked(editor):
    assert editor.write("????").settle().window.status.state.text() == "No Japanese prose to check"


def test_saving_under_another_suffix_changes_the_markup(editor, tmp_path, monkeypatch):
    assert editor.write("文です。`以外と`").settle().words() == ["以外"]
    monkeypatch.setattr(editor.window.files, "_choose_new_path", lambda _: tmp_path / "a.md")
    editor.press("Ctrl+S")
    assert editor.settle().words() == []
