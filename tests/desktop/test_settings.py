import json

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QListView, QPlainTextEdit

from kakiwake_desktop.dialogs.about import AboutDialog
from kakiwake_desktop.settings import SettingsStore


def test_the_dialog_and_zoom_take_effect_and_are_remembered(editor):
    editor.press("Ctrl++")
    assert editor.view.font().pointSize() == 14
    editor.window.show_settings()
    editor.window.findChild(QComboBox, "sensitivity").setCurrentIndex(2)
    remembered = SettingsStore().values
    assert (remembered.sensitivity, remembered.font_size) == ("high", 14)


def test_two_processes_keep_each_others_changes():
    one, other = SettingsStore(), SettingsStore()
    one.update(theme="dark")
    other.update(font_size=20)
    assert (SettingsStore().values.theme, SettingsStore().values.font_size) == ("dark", 20)


@pytest.mark.parametrize(
    "content",
    [
        "{oops",
        json.dumps({"version": 2}),
        json.dumps({"version": 1, "font_size": 0}),
        json.dumps({"version": 1, "device": "tpu"}),
        json.dumps({"version": 1, "recent_files": [3]}),
    ],
)
def test_unreadable_settings_are_reported_and_never_overwritten(start, home, content):
    (home / "settings.json").write_text(content)
    window = start().settle().window
    window.zoom(1)
    assert "settings.json" in window.trouble_banner.label.text()
    assert window.close()
    assert (home / "settings.json").read_text() == content


def test_no_two_commands_share_a_key(editor):
    keys = [key.toString() for a in editor.window.findChildren(QAction) for key in a.shortcuts()]
    assert sorted(keys) == sorted(set(keys))


def test_every_control_has_a_name_for_screen_readers(editor):
    window = editor.window
    buttons = [b for b in window.findChildren(QAbstractButton) if b.objectName() == "flat"]
    fields = [
        w for kind in (QLineEdit, QListView, QPlainTextEdit) for w in window.findChildren(kind)
    ]
    assert buttons and fields
    assert all(widget.accessibleName() for widget in buttons + fields)


def test_about_credits_the_sources(editor):
    editor.window.show_about()
    credits = editor.window.findChild(AboutDialog).credits.toPlainText()
    assert all(name in credits for name in ("新納浩幸", "CC BY-NC-SA", "LGPL", "rules", "azooKey"))


def test_a_released_settings_file_opens_whole_and_is_kept(shared, home):
    for released in shared.glob("released/*/settings.json"):
        stored = json.loads(released.read_text("utf-8"))
        (home / "settings.json").write_text(json.dumps(stored))
        SettingsStore().update(open_files=["a.txt"])
        assert stored.items() <= json.loads((home / "settings.json").read_text("utf-8")).items()
    assert SettingsStore().values.open_files == ["a.txt"]
