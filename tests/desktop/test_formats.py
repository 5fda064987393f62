"""Every format opens, and what is not checked never looks like "no errors"."""

from PySide6.QtCore import Qt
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


def test_unchecked_prose_is_named_with_its_place_until_it_is_mended(start, tmp_path, qtbot):
    (path := tmp_path / "notes.md").write_text(
        "前置き。\n\n```\nx\n\n問題は以外と簡単だ。", "utf-8"
    )
    editor = start(path).settle()
    state, panel = editor.window.status.state, editor.window.findings.unchecked
    assert state.text() == "Partly checked. Findings: 0. Parts not checked: 1"
    [gap] = gaps(editor)
    assert gap.startswith("Line 3: ") and "not closed" in gap and "not closed" in state.toolTip()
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
