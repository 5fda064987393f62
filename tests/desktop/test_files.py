"""Nothing is lost."""

import json
import shutil
import signal
import subprocess
import sys
from dataclasses import replace

import docx
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from kakiwake.documents import formats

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
    assert editor.settle().window.status.encoding.text() == "UTF-8"


@pytest.mark.parametrize("answer", ["Cancel", "Save as UTF-8 (BOM)", "Save Anyway"])
def test_a_text_that_would_be_misread_is_not_saved_unasked(start, path, dialogs, answer):
    editor = start(path)
    editor.press("Ctrl+A")
    editor.write("ﾃｩ")  # In Shift_JIS, the bytes of UTF-8's é.
    dialogs.answers = [answer]
    editor.press("Ctrl+S")
    saved = {"Cancel": TEXT.encode("cp932"), "Save Anyway": b"\xc3\xa9"}
    assert path.read_bytes() == saved.get(answer, "ﾃｩ".encode("utf-8-sig"))


def test_a_text_that_would_be_refused_is_not_saved_unasked(start, path, dialogs, monkeypatch):
    editor = start(path).write("序")
    monkeypatch.setattr("kakiwake.documents.formats.FORMATS", [])
    monkeypatch.setattr("kakiwake.documents.formats.TEXT", replace(formats.TEXT, limit=10))
    dialogs.answers = ["Cancel"]
    editor.press("Ctrl+S")
    assert "too large" in dialogs.seen[0] and path.read_bytes() == TEXT.encode("cp932")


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
    editor.tab.disk_banner.button.click()
    assert editor.text == "ほかの人の原稿です。"


def test_a_reload_keeps_the_encoding_that_was_chosen(start, path):
    path.write_bytes("問題は簡単だ。".encode("euc_jp"))
    editor = start(path)
    editor.window.files.reopen(editor.tab, "EUC-JP")
    path.write_bytes(b"\xc3\xa9")  # Also valid UTF-8.
    editor.window.files.notice_changes_on_disk()
    editor.tab.disk_banner.button.click()
    assert editor.text == b"\xc3\xa9".decode("euc_jp")


@pytest.mark.parametrize("quitting", [False, True])
def test_closing_asks_before_dropping_the_last_copy_of_a_deleted_file(
    start, path, dialogs, quitting
):
    editor = start(path)
    path.unlink()
    dialogs.answers = ["Cancel", "Save"]
    for _ in range(2):
        assert not path.exists()
        editor.window.close() if quitting else editor.press("Ctrl+W")
    assert "deleted or moved" in dialogs.seen[0]
    assert path.read_bytes() == TEXT.encode("cp932")


def test_a_moved_file_is_noticed_and_has_a_draft_until_it_is_back(start, path, home):
    editor = start(path)
    tab, files = editor.tab, editor.window.files
    moved = path.rename(path.with_name("moved.txt"))
    editor.press("Ctrl+N")
    assert "deleted or moved" in tab.disk_banner.label.text() and not tab.disk_banner.isHidden()
    assert editor.window.tabs.tabText(0).endswith("•")
    files.drafts.flush()
    assert json.loads(drafts(home)[0].read_bytes())["text"] == tab.buffer.text()
    moved.rename(path)
    editor.press("Ctrl+W")
    files.drafts.flush()
    assert tab.disk_banner.isHidden() and not editor.window.isWindowModified() and not drafts(home)


def test_a_file_whose_folder_is_gone_is_saved_elsewhere(start, tmp_path, dialogs, monkeypatch):
    (folder := tmp_path / "folder").mkdir()
    (folder / "a.txt").write_text("原稿", "utf-8")
    editor = start(folder / "a.txt")
    folder.rename(tmp_path / "moved")
    monkeypatch.setattr(editor.window.files, "_choose_new_path", lambda _: tmp_path / "b.txt")
    dialogs.answers = ["Save"]
    editor.press("Ctrl+W")
    assert (tmp_path / "b.txt").read_text("utf-8") == "原稿"


@pytest.mark.parametrize("answers", [[], ["Overwrite"], ["Cancel"]])
def test_saving_onto_an_open_file_leaves_one_tab_on_it(start, path, dialogs, monkeypatch, answers):
    editor = start(path).write("未保存" if answers else "")
    editor.press("Ctrl+N")
    monkeypatch.setattr(editor.window.files, "_choose_new_path", lambda _: path)
    dialogs.answers = list(answers)
    editor.write("新しい文").press("Ctrl+S")
    [tab] = [tab for tab in editor.window.tabs.all() if tab.manuscript.path]
    if answers == ["Cancel"]:
        assert tab.buffer.text().startswith("未保存") and path.read_bytes() == TEXT.encode("cp932")
    else:
        assert tab.buffer.text() == path.read_text("utf-8") == "新しい文"


ENDED_EDITOR = """
import os, sys
from PySide6.QtCore import QTimer
from kakiwake_desktop.app import Application
from kakiwake_desktop.files import drafts

drafts._DELAY_MS = 600_000
app = Application()
app.window.files.new()
app.window.tabs.front.view.insertPlainText("最後の一文")
if sys.argv[1] == "logout":
    app.commitDataRequest.emit(None)
    os._exit(0)
QTimer.singleShot(0, lambda: print(flush=True))
app.exec()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize("end", ["SIGTERM", "logout"])
def test_being_ended_from_outside_keeps_the_last_edit(home, end):
    command = [sys.executable, "-c", ENDED_EDITOR, end]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            if process.stdout.readline():
                process.terminate()
            assert process.wait(60) == -getattr(signal, end, 0)
        finally:
            process.kill()
    assert [json.loads(draft.read_bytes())["text"] for draft in drafts(home)] == ["最後の一文"]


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


def leave_draft(home, name="old", **fields):
    (home / "drafts").mkdir(exist_ok=True)
    draft = {"version": 1, "path": "", "encoding": "UTF-8", "digest": "", "text": "下書き"}
    (home / "drafts" / f"{name}.json").write_text(json.dumps(draft | fields))


def test_what_the_first_release_stored_opens_whole(start, dialogs, home, shared):
    shutil.copytree(shared / "released/aab6573", home, dirs_exist_ok=True)
    stored = json.loads((home / "ignores.json").read_bytes())["ignores"]
    dialogs.answers = ["Restore"]
    editor = start()
    assert editor.text == "大事な原稿" and editor.window.trouble_banner.isHidden()
    assert [entry.word for entry in editor.window.ignores.entries()] == [e["word"] for e in stored]


def test_a_draft_outlives_its_file(start, dialogs, home, tmp_path):
    leave_draft(home, path=str(tmp_path / "gone.txt"))
    dialogs.answers = ["Restore"]
    assert start().text == "下書き"


@pytest.mark.parametrize("lock", [b"", b"\0" * 40, b"1\npython\nanother-host\n"])
def test_a_draft_is_offered_whatever_its_lock_file_holds(start, dialogs, home, lock):
    leave_draft(home)
    (home / "drafts" / "old.lock").write_bytes(lock)
    dialogs.answers = ["Restore"]
    assert start().text == "下書き"


def test_two_drafts_of_one_file_both_come_back_on_one_path(start, path, dialogs, home):
    for name in ("a", "b"):
        leave_draft(home, name, path=str(path), encoding="Shift_JIS", text=name)
    dialogs.answers = ["Restore", "Restore"]
    tabs = start(path).window.tabs.all()
    assert [(tab.buffer.text(), tab.manuscript.path) for tab in tabs] == [("a", path), ("b", None)]


def test_every_problem_at_the_start_is_shown(start, home):
    leave_draft(home, version=2)
    for name in ("settings.json", "ignores.json"):
        (home / name).write_text("{")
    shown = start().window.trouble_banner.label.text().split("\n")
    assert [line.partition(" ")[0] for line in shown] == [
        str(home / name) for name in ("settings.json", "ignores.json", "drafts/old.json")
    ]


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


def test_a_word_document_takes_corrections(start, tmp_path, dialogs, monkeypatch):
    document = docx.Document()
    paragraph = document.add_paragraph("問題は以")
    paragraph.add_run("外と簡単だった。").bold = True
    document.save(path := tmp_path / "report.docx")
    editor = start(path).settle()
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


@pytest.mark.parametrize(
    ("answer", "tabs", "left"), [("Restore", 5, 5), ("Not Now", 1, 5), ("Discard", 1, 0)]
)
def test_many_drafts_are_one_question(start, dialogs, home, answer, tabs, left):
    for name in "一二三四五":
        leave_draft(home, str(ord(name)), text=name)
    dialogs.answers = [answer]
    assert (start().window.tabs.count(), len(drafts(home))) == (tabs, left)
    assert all(name in dialogs.seen[0] for name in "一二三四五")
