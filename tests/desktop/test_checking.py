"""What is checked when, and what the window says about it."""

import json
import random
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from rule_checker import RuleChecker

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.errors import KakiwakeError, SetupNeededError
from kakiwake.log import log_path
from kakiwake_desktop.checking.service import CheckState
from kakiwake_desktop.dialogs.log import LogDialog

PIECES = [
    *("問題は以外と簡単だった。", "健康に感心がある。", "体重を図《はか》った。", "責任の追求"),
    *("保障", "移動。", "異動", "講議。"),
    *("以外", "と", "。", "𠮟", "😀", "葛\U000e0100", "\ufe0f", "\xa0", "\u2028", "\u2029"),
    *("\n", "\n", "\n\n", "\n```\n", "`", "**", "\n# ", "以\n外と", "《", "》"),
]


def long_file(folder):
    path = folder / "long.txt"
    path.write_text("\n".join(f"これは{n}番目の段落で、以外と長い。" for n in range(600)), "utf-8")
    return path


@pytest.mark.parametrize("name", ["draft.txt", "draft.md"])
@pytest.mark.parametrize("seed", range(5))
def test_marks_end_equal_to_a_fresh_check(start, rules, qtbot, tmp_path, monkeypatch, name, seed):
    monkeypatch.setattr("kakiwake_desktop.checking.marker._PAUSE_MS", 0)
    chance = random.Random(seed)
    path = tmp_path / name
    path.write_text("".join(chance.choices(PIECES, k=150)), "utf-8", newline="")
    editor = start(path)
    buffer = editor.tab.buffer

    def position():
        line = chance.randrange(len(buffer.lines))
        column = chance.randint(0, len(buffer.lines[line].text))
        return buffer.select(line, column, column).position()

    for step in range(200):
        # A closed gate keeps a job in flight while its text is edited.
        chance.choice([rules.gate.set, rules.gate.set, rules.gate.clear])()
        act = chance.random()
        if act < 0.55:
            cursor = editor.view.textCursor()
            cursor.setPosition(position())
            if act < 0.02:
                cursor.setPosition(position(), QTextCursor.MoveMode.KeepAnchor)
            editor.view.setTextCursor(cursor)
            editor.write("".join(chance.choices(PIECES, k=chance.randint(1, 3))))
        elif act < 0.7:
            editor.press(chance.choice(["Backspace", "Del"]))
        elif act < 0.9:
            editor.press(chance.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]))
        elif marks := buffer.marks():
            mark = chance.choice(marks)
            editor.window.review.correct(mark, mark.finding.suggestions[0])
        assert editor.text == buffer.stand_ins.from_qt(buffer.document.toRawText())
        for line, finding in buffer.marks():
            assert buffer.lines[line].text[finding.start : finding.end] == finding.word
        qtbot.wait(chance.choice([0, 1, 3]))
        if step % 40 == 39:
            rules.gate.set()
            text, markup = editor.settle().text, editor.tab.manuscript.markup
            document = CheckedDocument(text, markup)
            document.check_with(RuleChecker().cache, "normal")
            findings = document.finish()
            assert [f for f in findings if f.kind == "homophone"] == rules.check(text, markup)
            fresh = [
                (text.count("\n", 0, f.start), f.start - text.rfind("\n", 0, f.start) - 1, f.word)
                for f in findings
            ]
            assert [(*mark.place, mark.finding.word) for mark in buffer.marks()] == fresh


def test_edited_then_visible_then_the_rest(start, rules, qtbot, tmp_path):
    rules.gate.clear()
    editor = start(long_file(tmp_path))
    qtbot.waitUntil(lambda: rules.asked == ["これは0番目の段落で、以外と長い。"])
    editor.put_caret(300, 0)
    editor.write("新しい文。")
    editor.press("Ctrl+End")
    rules.gate.set()
    editor.settle()
    edited = rules.asked.index("新しい文。")
    last, unseen = (rules.asked.index(f"これは{n}番目の段落で、以外と長い。") for n in (599, 100))
    assert edited < 30 and edited < last < edited + 60 and last < unseen
    assert len(editor.words()) == 600
    assert threading.main_thread() not in rules.threads


def test_an_edit_sends_only_its_own_sentence_and_leaves_other_marks_up(editor, rules):
    editor.write("問題は以外と簡単だった。空は青い。健康に感心がある。").settle()
    rules.asked.clear()
    editor.put_caret(0, 14)
    editor.write("とても")
    assert [mark.finding.start for mark in editor.tab.buffer.marks()] == [3, 23]
    editor.settle()
    assert rules.asked == ["空はとても青い。"]


def test_an_edit_changes_marks_on_other_lines(editor):
    editor.write("人事移動。\n品質の保障。\n講議。\n講議。\n保障する。\n").settle()
    assert editor.words() == ["保障", "講議", "保障"]
    editor.write("異動の保障。").settle()
    assert editor.words() == ["移動", "講議"]
    editor.tab.buffer.replace([(2, 0, 2), (5, 0, 2)], "何か")
    marks = editor.settle().tab.buffer.marks()
    assert [(mark.line, mark.finding.word) for mark in marks] == [(3, "講議")]
    assert editor.window.findings.list.model().rowCount() == 1


def test_a_failed_look_up_is_shown_and_logged_and_checking_goes_on(editor, qtbot, monkeypatch):
    def broken(model, request):
        raise KeyError(request.lemma)

    monkeypatch.setattr("kakiwake_desktop.controllers.explainer.pick_sense", broken)
    editor.write("手が足りない。").settle().put_caret(0, 0)
    editor.press("Ctrl+D")
    qtbot.waitUntil(editor.window.trouble_banner.isVisible)
    assert "KeyError" in log_path().read_text("utf-8") and "手" not in log_path().read_text("utf-8")
    assert editor.write("問題は以外と簡単だった。").settle().words() == ["以外"]
    assert editor.window.check_banner.isHidden()


def test_a_fence_typed_above_unmarks_the_lines_below(start, tmp_path):
    path = tmp_path / "notes.md"
    path.write_text("\n\n問題は**以外**\nと簡単だ。", "utf-8")
    editor = start(path).settle()
    assert editor.words() == ["以外"]
    assert editor.write("```").settle().words() == []


def test_markdown_code_is_never_sent(start, rules, tmp_path):
    path = tmp_path / "notes.md"
    path.write_text("前置き。\n\n" * 50 + "```\ncode\n\n\n\ncode\n```\n\n", "utf-8")
    editor = start(path).settle()
    for line, text in ((103, "コードは以外と短い。"), (108, "本文は以外と長い。")):
        editor.put_caret(line, 0)
        editor.write(text)
    assert [mark.line for mark in editor.settle().tab.buffer.marks()] == [108]
    assert rules.asked == ["前置き。", "本文は以外と長い。"]


def test_sensitivity_applies_to_every_open_document(editor):
    editor.write("以外と責任の追求").settle()
    editor.window.files.new()
    editor.window.settings.update(sensitivity="low")
    editor.window.tabs.step(-1)
    assert editor.settle().words() == ["以外"]


def test_an_unfinished_check_does_not_say_no_findings(editor, rules):
    rules.gate.clear()
    editor.write("空は青い。").window.reporter.refresh()
    assert editor.window.status.state.text() == "Checking…"
    rules.gate.set()
    assert editor.settle().window.status.state.text() == "Checked. No findings"


def test_a_failure_is_shown_and_a_restart_mends_it(editor, rules, qtbot):
    rules.failure = RuntimeError("out of memory")
    editor.write("問題は以外と簡単だった。")
    banner = editor.window.check_banner
    qtbot.waitUntil(banner.isVisible)
    assert "out of memory" in banner.label.text()
    assert editor.window.status.state.text() == "Not being checked"
    editor.window.show_log()
    log = editor.window.findChild(LogDialog)
    assert "RuntimeError" in log.entries.toPlainText() and str(log_path()) in log.place.text()
    log.close()
    rules.failure = None
    banner.button.click()
    assert editor.settle().words() == ["以外"]
    assert banner.isHidden()


def test_the_status_bar_names_the_device_and_a_missing_one_is_an_error(start, rules, qtbot):
    def factory(settings):
        if settings.device == "cuda":
            raise KakiwakeError("CUDA cannot be used")
        return rules

    window = start(factory=factory).settle().window
    assert window.status.device.text() == "CPU" and "no GPU" in window.status.device.toolTip()
    window.settings.update(device="cuda")
    qtbot.waitUntil(lambda: "CUDA cannot be used" in window.check_banner.label.text())
    assert window.status.device.text() == ""
    window.settings.update(device="cpu")
    qtbot.waitUntil(lambda: window.service.state is CheckState.READY)


def test_saving_and_quitting_do_not_wait_for_the_worker(start, rules, qtbot, tmp_path):
    rules.gate.clear()
    path = long_file(tmp_path)
    editor = start(path)
    qtbot.waitUntil(lambda: bool(rules.asked))
    editor.write("序").press("Ctrl+S")
    assert path.read_text("utf-8").startswith("序これは")
    assert editor.window.close()


def test_an_idle_editor_has_no_running_timer(editor, qtbot):
    editor.press("Ctrl+F")
    editor.write("問題は以外と簡単だった。").settle()
    timers = editor.window.findChildren(QTimer)
    assert any(timer.isActive() for timer in timers)
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers), timeout=10_000)
    qtbot.wait(200)
    assert not any(timer.isActive() for timer in timers)


def set_up_script(*messages, then):
    lines = [f"print({json.dumps(message)!r}, flush=True)" for message in messages]
    return "\n".join(["import pathlib, sys, time", "print('noise')", *lines, then])


@pytest.fixture
def needs_model(home, rules):
    def factory(_):
        if not (home / "model").exists():
            raise SetupNeededError("No model has been prepared yet.")
        return rules

    return factory


def test_the_first_start_sets_up_and_then_marks_the_sample(start, needs_model, home, qtbot):
    script = set_up_script(
        {"step": {"en": "Exporting", "ja": "変換"}, "done": 1, "total": 4},
        {"note": {"en": "WordNet is missing", "ja": "辞書"}},
        then=f"while not pathlib.Path({str(home / 'model')!r}).exists(): time.sleep(0.02)",
    )
    editor = start(factory=needs_model, set_up=script, first_start=True)
    banner = editor.window.check_banner
    qtbot.waitUntil(lambda: "Exporting" in banner.label.text(), timeout=20_000)
    assert banner.progress.value() / banner.progress.maximum() == 0.25
    assert not editor.window.settings.values.sample_shown
    (home / "model").mkdir()
    assert editor.settle().words() == ["以外", "感心", "図っ"]
    assert banner.label.text() == "WordNet is missing"
    assert start(first_start=True).text == ""
    assert not log_path().exists()


def test_a_damaged_model_is_logged(start, home, qtbot):
    def factory(_):
        raise SetupNeededError("The model cannot be used.") from ValueError("damaged")

    (home / "model").mkdir(parents=True)
    window = start(factory=factory).window
    qtbot.waitUntil(lambda: window.service.state is CheckState.NEEDS_SET_UP)
    assert "ValueError" in log_path().read_text("utf-8")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (set_up_script({"error": {"en": "Disk full", "ja": "満杯"}}, then="exit(2)"), "Disk full"),
        (set_up_script(then="raise ImportError('no torch')"), "no torch"),
        (set_up_script(then="pass"), "No model has been prepared"),
    ],
)
def test_a_failed_set_up_says_why(start, needs_model, qtbot, script, cause):
    window = start(factory=needs_model, set_up=script).window
    qtbot.waitUntil(lambda: window.service.state is CheckState.NEEDS_SET_UP, timeout=20_000)
    assert cause in window.check_banner.label.text()
    assert window.check_banner.button.text() == "Run Set-up"


def test_set_up_can_be_cancelled(start, needs_model, qtbot):
    window = start(factory=needs_model, set_up="import time; time.sleep(60)").window
    qtbot.waitUntil(lambda: window.service.state is CheckState.SETTING_UP)
    window.check_banner.button.click()
    qtbot.waitUntil(lambda: window.service.state is CheckState.NEEDS_SET_UP)
    assert window.status.state.text() == "Not being checked"
