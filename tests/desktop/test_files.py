"""Nothing is lost."""

import json
import subprocess
import sys

import docx
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

TEXT = "問題は以外と簡単だった。\r\n二行目\n"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "原稿 <b>&.txt"
    path.write_bytes(TEXT.encode("cp932"))
    return path


def drafts(home):
    return sorted((home / "drafts").glob("*.json"))


@pytest.mark.parametrize(
    ("codec", "shown", "text"),
    [
        ("cp932", "Shift_JIS", TEXT + "①髙"),
        ("euc_jp", "EUC-JP", TEXT),
        ("utf-16", "UTF-16 LE", TEXT + "𠮟\xa0"),
        ("utf-8-sig", "UTF-8 (BOM)", TEXT),
        ("utf-8", "UTF-8", "\xa0\u2028\u2029\ufdd0\ufffc\ufeff𠮟" + TEXT),
    ],
)
def test_a_correction_changes_only_its_own_bytes(start, path, codec, shown, text):
    path.write_bytes(text.encode(codec))
    editor = start(path).settle()
    assert editor.window.status.encoding.text() == shown
    editor.press("Ctrl+S")
    assert path.read_bytes() == text.encode(codec)
    for keys in ("F8", "Ctrl+Return", "Ctrl+S"):
        editor.press(keys)
    assert path.read_bytes() == text.replace("以外", "意外").encode(codec)
    assert not editor.window.isWindowModified()


def test_a_character_the_encoding_lacks_brings_an_offer_of_utf8(start, path, dialogs):
    editor = start(path).write("𠮟")
    dialogs.answers = ["Cancel", "Save as UTF-8"]
    editor.press("Ctrl+S")
    assert "𠮟" in dialogs.seen[0]
    assert path.read_bytes() == TEXT.encode("cp932") and editor.window.isWindowModified()
    editor.press("Ctrl+S")
    editor.write("😀").press("Ctrl+S")
    assert path.read_bytes() == f"𠮟😀{TEXT}".encode()
    assert editor.window.status.encoding.text() == "UTF-8"


def test_reopening_in_another_encoding_asks_before_losing_changes(start, path, dialogs):
    path.write_bytes("あいう".encode("euc_jp"))
    editor = start(path).write("未")
    dialogs.answers = ["Cancel", "Reopen"]
    editor.window.files.reopen(editor.tab, "Shift_JIS")
    assert editor.text.startswith("未")
    editor.window.files.reopen(editor.tab, "Shift_JIS")
    assert (editor.text, editor.window.tabs.count()) == ("､｢､､､ｦ", 1)


def test_a_failed_save_keeps_the_text_the_file_and_the_window(start, path, dialogs, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    editor = start(path).write("序")
    monkeypatch.setattr("os.fsync", full_disk)
    dialogs.answers = ["Save", "OK"]
    assert not editor.window.close()
    assert "No space left" in dialogs.seen[1]
    assert path.read_bytes() == TEXT.encode("cp932")
    assert editor.text.startswith("序") and editor.window.isWindowModified()


def test_cancelling_a_quit_keeps_every_document_and_draft(start, path, dialogs, home, qtbot):
    editor = start(path).write("一")
    editor.press("Ctrl+N")
    editor.write("二")
    qtbot.waitUntil(lambda: len(drafts(home)) == 2, timeout=10_000)
    dialogs.answers = ["Don't Save", "Cancel"]
    assert not editor.window.close()
    assert (editor.window.tabs.count(), len(drafts(home))) == (2, 2)
    dialogs.answers = ["Save", "Don't Save"]
    assert editor.window.close()
    assert path.read_bytes() == f"一{TEXT}".encode("cp932")
    assert not list((home / "drafts").iterdir())


def test_a_change_on_disk_is_noticed_before_it_is_overwritten(start, path, dialogs):
    editor = start(path).write("私")
    path.write_text("ほかの人の原稿です。", "utf-8")
    dialogs.answers = ["Cancel", "Overwrite"]
    editor.press("Ctrl+S")
    assert path.read_text("utf-8") == "ほかの人の原稿です。"
    editor.press("Ctrl+S")
    assert path.read_bytes() == f"私{TEXT}".encode("cp932")


def test_coming_back_to_a_changed_file_offers_to_reload_it(start, path):
    editor = start(path)
    editor.press("Ctrl+N")
    path.write_text("ほかの人の原稿です。", "utf-8")
    editor.press("Ctrl+W")
    editor.tab.banner.button.click()
    assert editor.text == "ほかの人の原稿です。"


KILLED_EDITOR = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from kakiwake_desktop.app import Application

app = Application()
app.window.files.new()
app.window.files.open([Path(sys.argv[1])])
typing = QTimer(interval=20)
typing.timeout.connect(lambda: app.window.tabs.front.view.insertPlainText("続"))
typing.start()
app.exec()
"""


def test_the_start_after_a_kill_offers_the_draft(start, path, dialogs, home, qtbot):
    with subprocess.Popen([sys.executable, "-c", KILLED_EDITOR, path]) as process:
        try:
            qtbot.waitUntil(lambda: bool(drafts(home)), timeout=60_000)
            # While its editor lives, a draft is not offered to another.
            assert start().text == ""
        finally:
            process.kill()
    dialogs.answers = ["Not Now", "Restore"]
    assert start().text == ""
    editor = start(path)
    assert editor.text.startswith("続") and editor.window.tabs.count() == 1
    assert editor.window.isWindowModified()
    editor.press("Ctrl+S")
    assert path.read_bytes().decode("cp932").lstrip("続") == TEXT
    assert not drafts(home)


def leave_draft(home, **fields):
    (home / "drafts").mkdir(exist_ok=True)
    draft = {"version": 1, "path": "", "encoding": "UTF-8", "digest": "", "text": "下書き"}
    (home / "drafts" / "old.json").write_text(json.dumps(draft | fields))


def test_a_draft_outlives_its_file(start, dialogs, home, tmp_path):
    leave_draft(home, path=str(tmp_path / "gone.txt"))
    dialogs.answers = ["Restore"]
    assert start().text == "下書き"


def test_a_draft_does_not_silently_overwrite_a_newer_file(start, path, dialogs, home):
    leave_draft(home, path=str(path), encoding="Shift_JIS", digest="of an older file")
    dialogs.answers = ["Restore", "Cancel"]
    start().press("Ctrl+S")
    assert path.read_bytes() == TEXT.encode("cp932")


@pytest.mark.parametrize("fields", [{"version": 2}, {"text": None}])
def test_an_unreadable_draft_is_reported_and_kept(start, home, fields):
    leave_draft(home, **fields)
    window = start().window
    assert "old.json" in window.trouble_banner.label.text()
    assert window.close() and drafts(home)


def test_a_word_document_takes_corrections_only(start, tmp_path, qtbot, dialogs, monkeypatch):
    document = docx.Document()
    paragraph = document.add_paragraph("問題は以")
    paragraph.add_run("外と簡単だった。").bold = True
    document.save(path := tmp_path / "report.docx")
    editor = start(path).settle()
    qtbot.keyClicks(editor.view, "typed")
    for keys in ("F8", "Ctrl+Return"):
        editor.press(keys)
    editor.press("Ctrl+Z")
    assert editor.text == "問題は以外と簡単だった。"
    editor.press("Ctrl+Shift+Z")
    editor.press("Ctrl+S")
    runs = docx.Document(path).paragraphs[0].runs
    assert [(run.text, run.bold) for run in runs] == [
        ("問題は意", None),
        ("外と簡単だった。", True),
    ]

    monkeypatch.setattr(editor.window.files, "_choose_new_path", lambda _: tmp_path / "report.txt")
    dialogs.answers = ["OK"]
    editor.press("Ctrl+Shift+S")
    assert not (tmp_path / "report.txt").exists()


def test_a_file_that_cannot_be_opened_is_named_and_the_next_one_opens(start, path, dialogs):
    dialogs.answers = ["OK"]
    editor = start(path.with_name("missing.txt"), path, path)
    assert "missing.txt" in dialogs.seen[0]
    assert [tab.name for tab in editor.window.tabs.all()] == [path.name]
    assert editor.window.settings.values.recent_files == [str(path)]


@pytest.mark.parametrize("onto_text", [True, False])
def test_a_dropped_file_opens_and_is_not_moved(editor, path, qtbot, onto_text):
    editor.write("そのまま")
    first = editor.tab
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest = (actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    target = editor.view.viewport() if onto_text else editor.window
    QApplication.sendEvent(target, QDragEnterEvent(QPointF(9, 9), *rest))
    QApplication.sendEvent(target, drop := QDropEvent(QPointF(9, 9), *rest))
    qtbot.waitUntil(lambda: editor.tab.name == path.name)
    assert drop.dropAction() == Qt.DropAction.CopyAction
    assert first.buffer.text() == "そのまま"
