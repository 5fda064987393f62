from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QFileDialog, QMessageBox

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.entry import Entry
from kakiwake.dictionary.install.build import build_dictionary
from kakiwake.dictionary.senses import Sense
from kakiwake.dictionary.sources import JMDICT, WORDNET
from kakiwake_desktop.explain import managing
from kakiwake_desktop.explain.pane import DictionaryPane
from kakiwake_desktop.explain.sense import SenseAnswer, pick_sense
from kakiwake_desktop.theme import colours_of

SOURCES = Path(__file__).parents[2] / "dictionary/sources"
MARK = "In this sentence"


@pytest.fixture
def pane(qtbot):
    pane = DictionaryPane(Dictionary())
    qtbot.addWidget(pane)
    pane.resize(360, 320)
    pane.show()
    pane.requests = []
    pane.sense_wanted.connect(pane.requests.append)
    return pane


def shown(pane):
    return pane.view.toPlainText()


def answer(request, index):
    senses = [replace(sense, in_context=i == index) for i, sense in enumerate(request.senses)]
    return SenseAnswer(request, replace(request, senses=tuple(senses)))


def test_senses_show_at_once_and_the_model_marks_one_later(pane, language_model):
    pane.show_word("かじかんだ手に息を吹きかけた。", 5)
    (request,) = pane.requests
    assert all(sense.definition in shown(pane) for sense in request.senses)
    assert MARK not in shown(pane)
    pane.show_sense(pick_sense(language_model, request))
    assert shown(pane).count(MARK) == 1


def test_the_marked_sense_is_in_view(pane):
    pane.show_word("手が足りない。", 0)
    pane.show_sense(answer(pane.requests[0], 5))
    label = pane.view.cursorRect(pane.view.document().find(MARK))
    assert pane.view.viewport().rect().contains(label)


def test_a_stale_answer_is_dropped(pane):
    pane.show_word("手が足りない。", 0)
    pane.show_word("手", 0)
    pane.show_sense(answer(pane.requests[0], 0))
    assert MARK not in shown(pane)
    pane.go_back()
    assert pane.requests[-1] is pane.requests[0]


def test_a_selection_is_looked_up_whole_with_its_parts_as_links(pane):
    pane.show_selection("来年から就職活動を始める。", 4, 8)
    assert shown(pane).startswith("就職活動　しゅうしょくかつどう")
    assert f'href="word:{quote("就職")}"' in pane.view.toHtml()


def test_english_finds_words_with_their_readings(pane):
    pane.look_up("library")
    assert "図書館　としょかん" in shown(pane) and "Not in the dictionaries" not in shown(pane)


def test_a_category_lists_its_words(pane):
    build_dictionary(SOURCES)
    category = Dictionary().lookup("追及").related[0].category
    pane.look_up("追及")
    assert shown(pane).index(category.name) < shown(pane).index(category.number)
    pane.view.anchorClicked.emit(QUrl(f"category:{category.number}"))
    assert shown(pane).startswith(category.name) and "thesaurus" in shown(pane)
    assert all(word in shown(pane) for word in Dictionary().category(category.number).paragraphs[0])


def test_wordnet_is_folded_until_asked_for(pane):
    glossed = Sense(JMDICT, "語", "ご", "word", gloss="word")
    pane.show_entry(
        Entry("語", "語", "ご", (glossed, Sense(WORDNET, "語", "", "単位", synset="1-n")))
    )
    assert "単位" not in shown(pane)
    pane.view.anchorClicked.emit(QUrl("fold:"))
    assert "単位" in shown(pane)


def test_a_cursor_just_after_a_word_finds_it(pane):
    pane.show_word("追及。", 2)
    assert shown(pane).startswith("追及")


def test_search_and_links_work_from_the_keyboard(pane, qtbot):
    pane.search.setText("追及")
    qtbot.keyClick(pane.search, Qt.Key.Key_Return)
    assert shown(pane).startswith("追及")
    qtbot.keyClick(pane.view, Qt.Key.Key_Tab)
    qtbot.keyClick(pane.view, Qt.Key.Key_Return)
    assert shown(pane).startswith(Dictionary().lookup("追及").homophones[0])
    pane.go_back()
    assert shown(pane).startswith("追及")
    assert pane.search.accessibleName()
    assert pane.view.accessibleName()


def test_a_dictionary_is_imported_shown_as_text_and_removed(pane, qtbot, tmp_path, monkeypatch):
    path = tmp_path / "own.csv"
    path.write_text("# name: <i>A/B 100%</i>\nword,definition\n回議,<img src=x>回す\n", "utf-8")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    pane.view.anchorClicked.emit(QUrl("import:"))
    qtbot.waitUntil(lambda: "Imported “<i>A/B 100%</i>”" in shown(pane))
    pane.look_up("回議")
    assert "<img src=x>回す" in shown(pane)
    pane.show_sources()
    monkeypatch.setattr(managing, "ask", lambda *_, **__: QMessageBox.ButtonRole.DestructiveRole)
    qtbot.keyClick(pane.view, Qt.Key.Key_Tab)
    qtbot.keyClick(pane.view, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: "Removed" in shown(pane))
    assert not any(source.is_users for source in Dictionary().sources())


def test_a_bad_file_is_explained(pane, qtbot, tmp_path):
    path = tmp_path / "own.csv"
    path.write_text("word,definition\n回議,\n", "utf-8")
    pane.managing.import_file(path)
    qtbot.waitUntil(lambda: "own.csv:2: the definition is missing" in shown(pane))


def test_missing_dictionaries_are_named_and_can_be_added(pane, qtbot, monkeypatch):
    monkeypatch.setenv("KAKIWAKE_SOURCES", str(SOURCES))
    pane.show_sources()
    assert "Not installed" in shown(pane)
    assert "CC BY-NC-SA" in shown(pane)
    pane.view.anchorClicked.emit(QUrl("download:"))
    qtbot.waitUntil(lambda: "国立国語研究所" in shown(pane))
    assert "Not installed" not in shown(pane)


def test_a_failed_download_looks_like_a_failure(pane, qtbot):
    pane.view.anchorClicked.emit(QUrl("download:"))
    qtbot.waitUntil(lambda: "Japanese WordNet is missing" in shown(pane))
    assert colours_of(pane.palette()).alarm in pane.view.toHtml()


def test_an_english_phrase_keeps_its_spaces(pane):
    pane.look_up("job hunting")
    assert pane.search.text() == "job hunting" and "就職活動" in pane.view.toPlainText()
