"""A folder is one work."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from kakiwake_desktop.dialogs.files import FileDialogs

CHAPTERS = {
    "1.txt": "問題は以外と簡単だった。\n値段は以外と安い。\n",
    "2.md": "健康に感心がある。\n\n道は以外と近い。\n",
    "10.txt": "山を歩いた。\n",
}


@pytest.fixture
def novel(tmp_path):
    (folder := tmp_path / "novel").mkdir()
    for name, text in CHAPTERS.items():
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture
def work(start, novel):
    return start(novel).settle()


def tallies(editor):
    editor.settle()
    return [(each.name, each.tally) for each in editor.window.documents.listings]


def on_disk(folder):
    return {name: (folder / name).read_text("utf-8") for name in CHAPTERS}


def choose_first_row(editor):
    rows = editor.window.findings.list
    rows.setFocus()
    rows.setCurrentIndex(rows.model().index(0))


def test_every_document_is_checked_and_counted_without_a_tab(work):
    assert tallies(work) == [("1.txt", "2"), ("2.md", "2"), ("10.txt", "✓")]
    assert [tab.name for tab in work.window.tabs.all()] == ["1.txt"]
    assert work.window.status.state.text() == "Checked. Findings: 4"
    for _ in range(3):
        work.press("F8")
    assert (work.tab.name, work.view.selected_text()) == ("2.md", "感心")


def test_a_document_that_cannot_be_read_never_looks_clean(start, novel):
    (novel / "3.docx").write_bytes(b"PK\x03\x04 broken")
    editor = start(novel)
    assert ("3.docx", "!") in tallies(editor)
    assert editor.window.status.state.text().startswith("Partly checked")


def test_equal_findings_are_fixed_together_with_one_undo_in_each(work, novel):
    choose_first_row(work)
    assert work.window.findings.correct.text() == "Change All 3"
    work.press("Return")
    assert on_disk(novel) == CHAPTERS
    work.press("Ctrl+Alt+S")
    assert on_disk(novel) == {name: t.replace("以外", "意外") for name, t in CHAPTERS.items()}
    for tab in work.window.tabs.all():
        tab.view.undo()
        assert tab.buffer.text() == CHAPTERS[tab.name]


@pytest.mark.parametrize("scope", range(4))
def test_equal_findings_are_ignored_together(work, novel, scope):
    choose_first_row(work)
    work.window.findings.ignore.menu().actions()[scope].trigger()
    assert tallies(work) == [("1.txt", "✓"), ("2.md", "1"), ("10.txt", "✓")]
    assert (novel / "kakiwake.toml").exists() == (scope == 3)


def test_a_works_word_is_added_beside_the_users_comments(start, novel):
    (file := novel / "kakiwake.toml").write_text('# 用語\nwords = ["幻装"]  # 造語\n', "utf-8")
    editor = start(novel).settle()
    editor.press("F8")
    editor.press("Ctrl+Shift+A")
    assert file.read_text("utf-8") == '# 用語\nwords = ["幻装", "以外"]  # 造語\n'
    assert editor.words() == []


def test_a_mistake_in_the_works_file_is_shown_with_its_line(start, novel):
    (novel / "kakiwake.toml").write_text("version = 1\nwords = 3\n", "utf-8")
    assert "kakiwake.toml:2" in start(novel).settle().window.trouble_banner.label.text()


def test_the_filter_narrows_the_list_the_keys_and_the_copy(work):
    panel = work.window.findings
    panel.filter.words.setText("2.md")
    work.press("F8")
    assert work.tab.name == "2.md" and work.window.lists.tabText(0).endswith("2 / 4")
    panel.filter.words.setText("関心")
    panel.copy(everything=True)
    copied = "2.md, line 1\tHomophone\t感心 → 関心、歓心\t健康に感心がある。"
    assert QGuiApplication.clipboard().text() == copied


def test_search_goes_through_documents_that_have_no_tab(work, qtbot):
    work.press("Ctrl+Shift+F")
    work.window.search.wanted.setText("歩いた")
    qtbot.keyClick(work.window.search.wanted, Qt.Key.Key_Return)
    assert (work.tab.name, work.view.selected_text()) == ("10.txt", "歩いた")


def test_changes_on_disk_are_followed(work, novel, qtbot):
    (novel / "2.md").unlink()
    (novel / "10.txt").write_text("責任を追求した。", "utf-8")
    work.window.shelf.refresh()
    qtbot.waitUntil(lambda: len(work.window.shelf.members) == 2)
    assert tallies(work) == [("1.txt", "2"), ("10.txt", "1")]


def test_a_tab_closed_unsaved_leaves_the_file_in_the_work(work, dialogs):
    work.write("責任を追求した。")
    assert tallies(work)[0] == ("1.txt •", "3")
    dialogs.answers = ["Don't Save"]
    work.press("Ctrl+W")
    assert tallies(work)[0] == ("1.txt", "2")


def test_the_folder_and_its_tabs_come_back_at_the_next_start(work, start, novel):
    work.window.files.open([novel / "10.txt", novel / "2.md", novel / "10.txt"])
    work.window.close()
    (novel / "1.txt").unlink()
    again = start().settle()
    assert [tab.name for tab in again.window.tabs.all()] == ["10.txt", "2.md"]
    assert again.tab.name == "10.txt" and again.window.shelf.work.folder == novel


def test_the_message_takes_back_a_change_in_every_document(work):
    choose_first_row(work)
    work.press("Return")
    work.window.news_banner.button.click()
    assert {
        tab.name: tab.buffer.text() for tab in work.window.tabs.all()
    }.items() < CHAPTERS.items()
    assert not any(tab.manuscript.unsaved for tab in work.window.tabs.all())


def test_taking_a_change_back_spares_what_was_typed_since(work):
    choose_first_row(work)
    work.press("Return")
    text = work.write("続き").text
    work.window.news_banner.button.click()
    assert work.text == text and work.window.tabs.all()[1].buffer.text() == CHAPTERS["2.md"]
    assert "changed since: 1" in work.window.news_banner.label.text()


@pytest.mark.parametrize("in_a_tab", [False, True])
def test_a_grouped_change_leaves_a_file_that_another_program_changed(work, novel, in_a_tab):
    work.window.files.open([novel / "2.md", novel / "1.txt"] * in_a_tab)
    choose_first_row(work.settle())
    (novel / "2.md").write_text("書き直した。", "utf-8")
    work.press("Return")
    assert "reload them first: 2.md" in work.window.news_banner.label.text()
    work.press("Ctrl+Alt+S")
    assert on_disk(novel)["2.md"] == "書き直した。" and "意外" in on_disk(novel)["1.txt"]


def test_a_document_from_elsewhere_is_proofread_by_itself(work, tmp_path, qtbot):
    (letter := tmp_path / "letter.txt").write_text("駅は以外と遠い。\n川は以外と深い。", "utf-8")
    work.window.files.open([letter])
    assert [s.place_name for s in work.settle().window.findings.shown] == ["line 1", "line 2"]
    choose_first_row(work)
    work.press("Return")
    assert [tab.name for tab in work.window.tabs.all() if tab.manuscript.unsaved] == ["letter.txt"]
    work.window.tabs.step(1)
    assert len(work.settle().window.findings.shown) == 4


def test_places_follow_a_chapter_saved_under_another_name(work, tmp_path, monkeypatch):
    monkeypatch.setattr(FileDialogs, "path_to_save", lambda *_: tmp_path / "copy.txt")
    work.press("Ctrl+Shift+S")
    assert [s.place_name for s in work.settle().window.findings.shown] == ["line 1", "line 2"]


def test_search_goes_through_every_tab_without_a_folder(start, novel, qtbot):
    editor = start(novel / "10.txt", novel / "1.txt")
    editor.press("Ctrl+Shift+F")
    editor.window.search.wanted.setText("歩いた")
    qtbot.keyClick(editor.window.search.wanted, Qt.Key.Key_Return)
    assert (editor.tab.name, editor.view.selected_text()) == ("10.txt", "歩いた")


def test_cancelling_one_question_of_save_all_leaves_the_others_saved(work, novel, dialogs):
    choose_first_row(work)
    work.press("Return")
    (novel / "1.txt").write_text("書き直した。", "utf-8")
    dialogs.answers = ["Cancel"]
    work.press("Ctrl+Alt+S")
    assert on_disk(novel)["1.txt"] == "書き直した。" and "意外" in on_disk(novel)["2.md"]
    assert work.tab.name == "1.txt" and work.tab.manuscript.unsaved
    assert work.window.settings.values.recent_files == [str(novel)]


def test_a_works_word_can_be_taken_back_or_edited_out(work, novel):
    for keys in ("F8", "Ctrl+Shift+A"):
        work.press(keys)
    work.window.news_banner.button.click()
    assert not (novel / "kakiwake.toml").exists() and work.words() == ["以外", "以外"]
    work.press("Ctrl+Shift+A")
    work.window.files.open_work_file()
    work.tab.buffer.replace(work.tab.buffer.find("以外"), "幻装")
    work.press("Ctrl+S")
    work.press("Ctrl+W")
    assert work.settle().words() == ["以外", "以外"]


def test_the_caret_comes_back_and_a_crash_keeps_the_tabs(work, start, novel, qtbot):
    work.window.files.open([novel / "2.md"])
    work.put_caret(2, 3)
    qtbot.waitUntil(lambda: work.window.settings.values.front_file == str(novel / "2.md"))
    again = start()
    assert (again.tab.name, again.view.caret()) == ("2.md", (2, 3))
