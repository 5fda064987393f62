"""The Spellings panel."""

import tomllib

import pytest

CHAPTERS = {
    "1.txt": "泳ぐことが出来る。\n走ることも出来た。\n",
    "2.txt": "歌うことができる。\n",
    "3.txt": "𠮟ることは出来ない。\n",
}


def open_panel(editor):
    panel = editor.window.spellings.panel
    editor.press("Ctrl+Shift+L")
    editor.qtbot.waitUntil(lambda: bool(panel.list.rows), timeout=20_000)
    panel.list.setCurrentIndex(panel.list.model().index(0))
    return panel


@pytest.fixture
def work(start, tmp_path):
    for name, text in CHAPTERS.items():
        (tmp_path / name).write_text(text, "utf-8")
    return start(tmp_path).settle()


def test_a_word_unfolds_into_its_places_and_is_not_marked(work):
    panel = open_panel(work)
    assert panel.list.rows[0].spoken == "出来る 3　できる 1　In 3 documents"
    for keys in ("Space", "Down"):
        work.press(keys)
    assert (work.tab.name, work.view.selected_text()) == ("2.txt", "できる")
    assert work.window.findings.shown == []


def test_unifying_keeps_inflections_and_marks_the_other_from_then_on(work, tmp_path):
    panel = open_panel(work)
    panel.spelling.setCurrentIndex(1)
    panel.unify.click()
    work.press("Ctrl+Alt+S")
    for name, text in CHAPTERS.items():
        assert (tmp_path / name).read_text("utf-8") == text.replace("出来", "でき")
    recorded = tomllib.loads((tmp_path / "kakiwake.toml").read_text("utf-8"))
    assert recorded["prefer"] == {"できる": ["出来る"]}
    work.view.undo()
    assert work.text == CHAPTERS["1.txt"]
    assert [spot.finding.kind for spot in work.settle().window.findings.shown] == ["term"] * 2


def test_a_list_older_than_the_text_changes_nothing(work, qtbot):
    panel = open_panel(work)
    text = work.write("前置き。").text
    assert not panel.unify.isEnabled()
    panel.unifying_wanted.emit(panel.list.rows[0].key[0], "できる")
    assert work.text == text
    qtbot.waitUntil(panel.unify.isEnabled)


def test_an_untitled_text_is_unified_and_told_that_nothing_is_recorded(editor):
    open_panel(editor.write("サーバーとサーバーとサーバ。")).unify.click()
    assert editor.text == "サーバーとサーバーとサーバー。"
    assert "not recorded" in editor.window.news_banner.label.text()


def test_undo_takes_back_the_texts_and_the_preference(start, tmp_path):
    for name, text in CHAPTERS.items():
        (tmp_path / name).write_text(text, "utf-8")
    (file := tmp_path / "kakiwake.toml").write_bytes(own := "# 覚え書き\r\n".encode())
    work = start(tmp_path).settle()
    open_panel(work).unify.click()
    assert file.read_bytes() != own
    work.window.news_banner.button.click()
    assert all(tab.buffer.text() == CHAPTERS[tab.name] for tab in work.window.tabs.all())
    assert file.read_bytes() == own and work.settle().window.findings.shown == []
