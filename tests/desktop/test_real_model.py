"""The window on the real checker."""

from kakiwake_desktop.checking.service import load_checker


def test_the_sample_is_marked_and_its_corrections_are_not(start, ready_home, checker):
    editor = start(factory=load_checker, first_start=True).settle(timeout=120_000)
    findings = [mark.finding for mark in editor.tab.buffer.marks()]
    assert [each.word for each in findings] == [each.word for each in checker.check(editor.text)]
    assert [each.word[0] for each in findings] == ["以", "感", "図"]

    editor.press("F8")
    for _ in findings:
        editor.press("Ctrl+Return")
    assert "意外と" in editor.text and "関心が" in editor.text
    assert any(f"体重を{verb}った" in editor.text for verb in "量測計")
    assert editor.settle(timeout=60_000).words() == []
