"""After changing a string, update the translations as docs/editor.md says."""

import ast
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtCore import QCoreApplication, QLocale
from PySide6.QtWidgets import QDialogButtonBox

import kakiwake_desktop
from kakiwake.errors import KakiwakeError
from kakiwake.messages import bilingual
from kakiwake_desktop.dialogs.manual import ManualDialog
from kakiwake_desktop.language import describe, install_language


@pytest.fixture
def japanese(qapp):
    before = QLocale()
    translators = install_language(qapp, "ja")
    yield translators
    for translator in translators:
        qapp.removeTranslator(translator)
    QLocale.setDefault(before)


def source_strings():
    for path in Path(kakiwake_desktop.__file__).parent.rglob("*.py"):
        for owner in ast.parse(path.read_text("utf-8")).body:
            for node in ast.walk(owner):
                if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "tr":
                    yield owner.name, ast.literal_eval(node.args[0])


def fields(text):
    return sorted(name for _, name, _, _ in Formatter().parse(text) if name is not None)


def test_every_string_has_its_japanese_with_the_same_fields(japanese):
    translations = {key: japanese[-1].translate(*key) for key in source_strings()}
    assert len(translations) > 100
    assert [key for key, text in translations.items() if not text] == []
    assert [key for key, text in translations.items() if fields(text) != fields(key[1])] == []


def test_the_window_qts_buttons_and_the_engines_errors_are_japanese(japanese, start):
    window = start().settle().window
    assert window.menuBar().actions()[0].text() == "ファイル(&F)"
    assert "GPU がありません" in window.status.device.toolTip()
    box = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    assert "キャンセル" in box.buttons()[0].text()
    assert "ファイル" in QCoreApplication.translate("QFileDialog", "Files of &type:")
    assert describe(KakiwakeError(bilingual("Full", "満杯"))) == "満杯"


@pytest.mark.parametrize(
    ("language", "guide", "keys"),
    [("en", "A red wave", "F8\nNext Finding"), ("ja", "赤い波線", "F8\n次の指摘\n")],
)
def test_f1_opens_the_manual_with_the_keys(request, start, language, guide, keys):
    if language == "ja":
        request.getfixturevalue("japanese")
    editor = start()
    editor.press("F1")
    manual = editor.window.findChild(ManualDialog)
    assert manual.isVisible()
    assert guide in manual.guide.toPlainText() and keys in manual.keys.toPlainText()
