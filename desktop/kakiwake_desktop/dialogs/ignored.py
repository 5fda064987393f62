"""The list of ignored words, from which any can be taken back."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from kakiwake.check.ignores import Ignore, Ignores, Scope
from kakiwake.errors import KakiwakeError
from kakiwake_desktop.language import describe
from kakiwake_desktop.widgets.plain import as_rich_text, plain_label


class IgnoredDialog(QDialog):
    changed = Signal()

    def __init__(self, ignores: Ignores, parent: QWidget) -> None:
        super().__init__(parent)
        self._ignores = ignores
        self._shown: list[Ignore] = []
        self.setWindowTitle(self.tr("Ignored Words"))
        self.resize(720, 400)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName(self.windowTitle())
        self.table.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.table.setHeaderLabels(
            [self.tr("Word"), self.tr("Where"), self.tr("Document"), self.tr("Context")]
        )
        self._remark = plain_label(look="faint", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.take_back = buttons.addButton(
            self.tr("Stop Ignoring"), QDialogButtonBox.ButtonRole.ActionRole
        )
        self.take_back.setAutoDefault(False)
        self.take_back.clicked.connect(self._take_back)
        self.table.itemSelectionChanged.connect(self._enable)
        column = QVBoxLayout(self)
        for widget in (self.table, self._remark, buttons):
            column.addWidget(widget)
        self._fill(ignores.problem)

    def _fill(self, problem: KakiwakeError | None) -> None:
        scopes = {
            Scope.ONCE: self.tr("One place"),
            Scope.DOCUMENT: self.tr("One document"),
            Scope.ALWAYS: self.tr("Everywhere"),
        }
        self._shown = self._ignores.entries()[::-1]
        self.table.clear()
        for ignore in self._shown:
            path = Path(ignore.document)
            document = path.name if path.is_absolute() else ignore.document and self.tr("Untitled")
            context = (
                ignore.before + ignore.word + ignore.after if ignore.scope is Scope.ONCE else ""
            )
            row = QTreeWidgetItem(
                self.table, [ignore.word, scopes[ignore.scope], document, context]
            )
            row.setToolTip(2, as_rich_text(ignore.document if path.is_absolute() else ""))
        remark = self.tr("The command “kakiwake check” ignores these words too.")
        self._remark.setText(describe(problem) if problem else remark)
        self._enable()

    def _enable(self) -> None:
        self.take_back.setEnabled(bool(self.table.selectedItems()))

    def _take_back(self) -> None:
        problem = None
        try:
            for index in self.table.selectionModel().selectedRows():
                self._ignores.remove(self._shown[index.row()])
        except KakiwakeError as error:
            problem = error
        self._fill(problem)
        self.changed.emit()
