"""The log of failures, to be read and copied into a bug report."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QVBoxLayout, QWidget

from kakiwake.log import log_path
from kakiwake.storage import reading_error
from kakiwake_desktop.language import describe
from kakiwake_desktop.widgets.plain import plain_label


class LogDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Failure Log"))
        self.resize(760, 480)
        about = self.tr("It holds none of your text or file names, so a bug report can carry it.")
        self.place = plain_label(f"{log_path()}\n{about}", wrap=True)
        self.place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.entries = QPlainTextEdit(readOnly=True)
        self.entries.setAccessibleName(self.windowTitle())
        self.entries.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        try:
            self.entries.setPlainText(log_path().read_text("utf-8", "replace"))
        except FileNotFoundError:
            self.entries.setPlaceholderText(self.tr("Nothing has failed."))
        except OSError as error:
            self.entries.setPlaceholderText(describe(reading_error(log_path(), error)))
        self.entries.moveCursor(QTextCursor.MoveOperation.End)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        copy = buttons.addButton(self.tr("Copy All"), QDialogButtonBox.ButtonRole.ActionRole)
        copy.setEnabled(not self.entries.document().isEmpty())
        copy.clicked.connect(self._copy)
        column = QVBoxLayout(self)
        for widget in (self.place, self.entries, buttons):
            column.addWidget(widget)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.entries.toPlainText())
