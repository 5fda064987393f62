"""Going through the marks, by key, by mouse and in the panel."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from kakiwake.check.ignores import Ignores
from kakiwake_desktop.dialogs.ignored import IgnoredDialog
from kakiwake_desktop.text.buffer import Span

TEXT = "𠮟る問題は以外と簡単だった。\n健康に感心がある。\n値段は以外と安い。"


@pytest.fixture
def marked(editor):
    editor.window.settings.update(group_findings=False)
    editor.write(TEXT).settle().put_caret(0, 0)
    return editor


def right_click(editor, line, column):
    caret = editor.view.cursorRect(editor.tab.buffer.select(line, column, column))
    point = caret.translated(4, 0).center()
    viewport = editor.view.viewport()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    QApplication.sendEvent(viewport, event)
    return editor.view.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)[-1]


def test_next_and_previous_wrap_round(marked):
    places = []
    for keys in ("F8", "F8", "F8", "F8", "Shift+F8", "Shift+F8"):
        marked.press(keys)
        places.append(marked.view.caret())
    assert places == [(0, 5), (1, 3), (2, 3), (0, 5), (2, 3), (1, 3)]
    assert marked.window.findings.list.currentIndex().row() == 1


def test_correcting_by_key_moves_on_and_each_undo_takes_one_back(marked):
    for keys in ("F8", "Ctrl+Return", "Ctrl+Return"):
        marked.press(keys)
    assert marked.text == TEXT.replace("以外", "意外", 1).replace("感心", "関心")
    marked.press("Ctrl+Z")
    assert marked.text == TEXT.replace("以外", "意外", 1)
    marked.press("Ctrl+Z")
    assert marked.text == TEXT
    assert marked.settle().words() == ["以外", "感心", "以外"]


def test_right_click_applies_any_suggestion(marked):
    menu = right_click(marked, 1, 4)
    assert [action.text() for action in menu.actions()[:2]] == ["関心", "歓心"]
    menu.actions()[1].trigger()
    menu.close()
    assert marked.text == TEXT.replace("感心", "歓心")


def test_a_correction_keeps_ruby_and_its_card_explains_the_whole_word(editor):
    editor.write("体重を図《はか》った。").settle().press("F8")
    assert "量る" in editor.window.hover.card.text()
    editor.press("Ctrl+Return")
    assert editor.text == "体重を量《はか》った。"


def test_hovering_shows_the_card_without_taking_the_focus(marked, qtbot):
    card, viewport = marked.window.hover.card, marked.view.viewport()
    [box] = marked.view.boxes(marked.tab.buffer.marks()[1].span)
    qtbot.mouseMove(viewport, box.center().toPoint())
    qtbot.waitUntil(card.isVisible)
    assert "感心" in card.text() and "関心" in card.text()
    assert marked.window.focusWidget() is marked.view
    qtbot.mouseMove(viewport, viewport.rect().bottomLeft())
    qtbot.waitUntil(card.isHidden)


def test_the_card_can_be_entered_and_its_buttons_pressed(marked, qtbot):
    hover, card = marked.window.hover, marked.window.hover.card
    hover.show_card(marked.tab.buffer.marks()[1])
    qtbot.mouseMove(marked.view.viewport(), marked.view.viewport().rect().bottomLeft())
    card.entered.emit(True)
    qtbot.wait(400)
    assert card.isVisible()
    card.sheet.buttons[1].click()
    assert marked.text == TEXT.replace("感心", "歓心") and card.isHidden()
    hover.show_card(marked.tab.buffer.marks()[0])
    card.sheet.buttons[-1].click()
    assert marked.words() == [] and card.isHidden()


@pytest.mark.parametrize(("hover", "shown"), [("words", True), ("marks", False)])
def test_any_word_has_a_card_unless_the_setting_says_marks(editor, qtbot, hover, shown):
    editor.window.settings.update(hover=hover)
    editor.write("この大学には留学生が多い。").settle()
    [box] = editor.view.boxes(Span(0, 7, 8))
    qtbot.mouseMove(editor.view.viewport(), editor.view.viewport().rect().bottomLeft())
    qtbot.mouseMove(editor.view.viewport(), box.center().toPoint())
    qtbot.wait(700)
    card = editor.window.hover.card
    qtbot.waitUntil(lambda: card.isVisible() == shown, timeout=60_000)
    assert card.isVisible() == shown == ("留学生　りゅうがくせい" in card.text())


def test_right_click_offers_an_unmarked_words_homophones_inflected(editor):
    editor.write("本を読《よ》んだ。").settle()
    menu = right_click(editor, 0, 2)
    next(action for action in menu.actions() if action.text().startswith("呼ん\t")).trigger()
    menu.close()
    assert editor.text == "本を呼《よ》んだ。"


def test_any_word_opens_the_dictionary_by_mouse_or_key_before_the_model_is_loaded(start, rules):
    rules.gate.clear()
    editor = start(factory=lambda _: rules.gate.wait() and rules)
    editor.write("𠮟｜責任《せきにん》を追及した。距離を測った。")
    right_click(editor, 0, 11).close()
    pane = editor.window.explainer.pane
    assert pane.isVisible() and pane.search.text() == "追及"
    editor.put_caret(0, 19)
    editor.press("Ctrl+D")
    assert pane.search.text() == "測る"


def test_the_panel_works_from_the_keyboard(marked):
    for keys in ("F6", "Down", "Return"):
        marked.press(keys)
    assert marked.text == TEXT.replace("感心", "関心")
    marked.press("Del")
    assert [mark.line for mark in marked.tab.buffer.marks()] == [0]
    spoken = marked.window.findings.list.model().index(0).data(Qt.ItemDataRole.DisplayRole)
    assert spoken == "line 1: 以外 is probably a mistake for 意外"


@pytest.mark.parametrize(
    ("keys", "here", "elsewhere"),
    [
        ("Ctrl+I", ["感心", "以外"], ["以外", "感心", "以外"]),
        ("Ctrl+Shift+I", ["感心"], ["以外", "感心", "以外"]),
        ("Ctrl+Alt+I", ["感心"], ["感心"]),
    ],
)
def test_ignores_are_remembered_shared_and_reversible(
    marked, start, rules, tmp_path, monkeypatch, keys, here, elsewhere
):
    path, other = tmp_path / "one.txt", tmp_path / "other.txt"
    other.write_text(TEXT, "utf-8")
    marked.press("F8")
    marked.press(keys)
    assert marked.words() == here
    marked.put_caret(0, 0)
    marked.write("前置き。\n")
    monkeypatch.setattr(marked.window.files, "_choose_new_path", lambda _: path)
    marked.press("Ctrl+S")
    text = marked.text
    marked.window.close()
    assert [each.word for each in Ignores().filter(rules.check(text), text, path)] == here

    again = start(other).settle()
    assert again.words() == elsewhere
    again.window.files.open([path])
    assert again.settle().words() == here
    again.window.show_ignored()
    dialog = again.window.findChild(IgnoredDialog)
    assert dialog.table.topLevelItem(0).text(0) == "以外"
    dialog.table.selectAll()
    dialog.take_back.click()
    dialog.close()
    assert again.words() == ["以外", "感心", "以外"]


def test_a_damaged_ignore_list_is_reported_and_kept(start, home):
    (home / "ignores.json").write_text("{oops")
    editor = start().write(TEXT).settle()
    editor.press("F8")
    editor.press("Ctrl+Alt+I")
    assert "damaged" in editor.window.trouble_banner.label.text()
    assert (home / "ignores.json").read_text() == "{oops"
    assert len(editor.words()) == 3


def test_find_and_replace(editor, qtbot):
    text = "𠮟Cat\xa0cat\ncat."
    editor.write(text).put_caret(0, 0)
    bar = editor.window.find_bar
    editor.press("Ctrl+R")
    qtbot.keyClicks(bar.wanted, "cat")
    places = [editor.view.caret()]
    for keys in ("Return", "Return", "Return", "Shift+Return"):
        editor.press(keys)
        places.append(editor.view.caret())
    assert places == [(0, 1), (0, 5), (1, 0), (0, 1), (1, 0)]
    qtbot.waitUntil(lambda: bar.tally.text() == "3 / 3")
    assert len(editor.view.extraSelections()) == 3
    bar.replacement.setText(r"\1猫")
    bar.replace()
    assert editor.text == "𠮟Cat\xa0cat\n\\1猫."
    bar.replace_all()
    assert editor.text == "𠮟\\1猫\xa0\\1猫\n\\1猫."
    editor.press("Esc")
    editor.press("Ctrl+Z")
    assert editor.text == "𠮟Cat\xa0cat\n\\1猫."
    assert bar.isHidden() and not editor.view.extraSelections()
