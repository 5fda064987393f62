"""Small widgets in the editor's style. All of them show the user's text as text, never as HTML."""

import html
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QInputDialog, QLabel, QMessageBox, QToolButton, QWidget

from kakiwake_desktop.theme import icon

_MOST_NAMED = 10


def plain_label(text: str = "", *, look: str = "", wrap: bool = False) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    label.setObjectName(look)
    return label


def flat_button(icon_name: str, name: str, action: Callable[[], object]) -> QToolButton:
    button = QToolButton()
    button.setObjectName("flat")
    button.setIcon(icon(icon_name))
    button.setToolTip(name)
    button.setAccessibleName(name)
    button.clicked.connect(lambda: action())
    return button


def as_rich_text(text: str) -> str:
    """For tooltips and the other places where Qt would guess whether a text is HTML."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def names_in_brief(names: Sequence[str]) -> list[str]:
    return [*names[:_MOST_NAMED], *["…"] * (len(names) > _MOST_NAMED)]


@contextmanager
def waiting() -> Iterator[None]:
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


def ask(
    parent: QWidget, text: str, *, accept: str = "", destroy: str = "", cancel: str = ""
) -> QMessageBox.ButtonRole:
    """The role of the button pressed. Enter never picks the one that destroys something."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Kakiwake", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    role = QMessageBox.ButtonRole
    if cancel:
        box.setDefaultButton(box.addButton(cancel, role.RejectRole))
    if destroy:
        box.addButton(destroy, role.DestructiveRole)
    if accept:
        box.setDefaultButton(box.addButton(accept, role.AcceptRole))
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton())


def choose(parent: QWidget, text: str, choices: Sequence[str]) -> str | None:
    choice, chosen = QInputDialog.getItem(parent, "Kakiwake", as_rich_text(text), choices, 0, False)
    return choice if chosen else None
