"""The main window: it makes the parts and joins them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QMoveEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QSplitter, QVBoxLayout, QWidget

from kakiwake.check.ignores import Ignores
from kakiwake_desktop.checking.service import CheckerFactory, CheckService, CheckState
from kakiwake_desktop.controllers.explainer import Explainer
from kakiwake_desktop.controllers.file_commands import FileCommands
from kakiwake_desktop.controllers.find_bar import FindBar
from kakiwake_desktop.controllers.reporter import Reporter
from kakiwake_desktop.controllers.review import Review
from kakiwake_desktop.controllers.word_menu import WordMenu
from kakiwake_desktop.dialogs.about import AboutDialog
from kakiwake_desktop.dialogs.ignored import IgnoredDialog
from kakiwake_desktop.dialogs.log import LogDialog
from kakiwake_desktop.dialogs.settings import SettingsDialog
from kakiwake_desktop.language import describe
from kakiwake_desktop.panels.findings import FindingsPanel
from kakiwake_desktop.panels.status import StatusBar
from kakiwake_desktop.settings import FONT_SIZES, Settings, SettingsStore
from kakiwake_desktop.tabs import DocumentTab, Tabs
from kakiwake_desktop.text.view import dropped_files
from kakiwake_desktop.widgets.banner import Banner

_TROUBLES_SHOWN = 10


class MainWindow(QMainWindow):
    def __init__(self, settings: SettingsStore, factory: CheckerFactory, set_up: list[str]) -> None:
        super().__init__()
        self.settings = settings
        self.ignores = Ignores()
        self.service = CheckService(settings, factory, set_up, self)
        self.tabs = Tabs(settings, self.ignores)
        self.check_banner, self.trouble_banner = Banner(), Banner()
        self.findings = FindingsPanel()
        self.find_bar = FindBar(self.tabs)
        self.status = StatusBar()
        self._side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._dictionary_shown = False
        self._troubles: dict[str, None] = {}
        self.files = FileCommands(self.tabs, settings, self.ignores)
        self.explainer = Explainer(self.tabs, self.service, settings, self._side)
        self.review = Review(self.tabs, self.ignores, self.explainer)
        self.word_menu = WordMenu(self.tabs, self.review, self.explainer)
        self.reporter = Reporter(
            self.service, self.tabs, self.check_banner, self.findings, self.status
        )
        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)

    def begin(self, paths: list[Path]) -> None:
        """Show the window with its first documents, and start the checker."""
        self.files.new()
        if not paths and not self.settings.values.sample_shown:
            self.files.open_sample()
        self.show()
        self.files.open(paths)
        for problem in (self.settings.problem, self.ignores.problem):
            if problem:
                self.show_trouble(problem)
        self.service.start()
        self.files.offer_drafts()

    def zoom(self, steps: int) -> None:
        size = self.settings.values.font_size + steps
        self.settings.update(font_size=min(max(size, FONT_SIZES[0]), FONT_SIZES[-1]))

    def reset_zoom(self) -> None:
        self.settings.update(font_size=Settings.font_size)

    def focus_next_pane(self) -> None:
        panes: list[QWidget] = [self.tabs.front, self.findings.unchecked.list, self.findings.list]
        if self._dictionary_shown:
            panes.append(self.explainer.pane)
        panes = [pane for pane in panes if pane.isVisible()]
        focus = self.focusWidget()
        here = next((n for n, pane in enumerate(panes) if focus and pane.isAncestorOf(focus)), -1)
        panes[(here + 1) % len(panes)].setFocus(Qt.FocusReason.TabFocusReason)

    def show_trouble(self, error: BaseException) -> None:
        """Beside those that the user has not yet dismissed."""
        if self.trouble_banner.isHidden():
            self._troubles.clear()
        self._troubles[describe(error)] = None
        shown = list(self._troubles)[-_TROUBLES_SHOWN:]
        if earlier := len(self._troubles) - len(shown):
            shown.append(self.tr("Earlier problems: {count}").format(count=earlier))
        self.trouble_banner.tell("\n".join(shown), alarm=True)

    def show_log(self) -> None:
        _show(LogDialog(self))

    def show_settings(self) -> None:
        _show(SettingsDialog(self.settings, self))

    def show_ignored(self) -> None:
        dialog = IgnoredDialog(self.ignores, self)
        dialog.changed.connect(self.review.follow_ignores)
        _show(dialog)

    def show_about(self) -> None:
        checker = self.service.checker
        _show(AboutDialog(checker.model.name if checker else "", self))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if self.files.close_all():
            self.service.stop()
            self.settings.update(geometry=bytes(self.saveGeometry().toHex().data()).decode())
            event.accept()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.tabs.count():
            self.explainer.hide_card()
            if self.isActiveWindow():
                self.files.notice_changes_on_disk()
                # Another window may have changed the ignored words.
                self.review.follow_ignores()
            else:
                # Not every desktop warns its programs of a logout, but all take the focus first.
                self.files.drafts.write_due()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.explainer.hide_card()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.explainer.hide_card()
            self.find_bar.dismiss()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.files.open_later(dropped_files(event.mimeData()))

    def _lay_out(self) -> None:
        self._side.addWidget(self.findings)
        self._side.setMinimumWidth(240)
        across = QSplitter(childrenCollapsible=False, handleWidth=1)
        across.addWidget(_stack(self.tabs, self.find_bar))
        across.addWidget(self._side)
        across.setStretchFactor(0, 1)
        across.setSizes([800, 330])
        self.setCentralWidget(_stack(self.check_banner, self.trouble_banner, across))
        self.setStatusBar(self.status)
        self._arrange_side()
        if not self.restoreGeometry(QByteArray.fromHex(self.settings.values.geometry.encode())):
            self.resize(QSize(1140, 760).boundedTo(self.screen().availableSize() * 0.9))

    def _connect(self) -> None:
        self.tabs.added.connect(self._watch)
        self.tabs.front_changed.connect(self._retitle)
        self.tabs.currentChanged.connect(self._follow_front)
        self.service.state_changed.connect(self._note_first_check)
        self.findings.chosen.connect(self.review.select)
        self.findings.unchecked.chosen.connect(self.review.go_to)
        self.review.acted.connect(self.reporter.refresh)
        self.explainer.pane_toggled.connect(self._note_dictionary)
        self.settings.changed.connect(self._arrange_side)
        for part in (self.settings, self.files, self.review, self.explainer):
            part.failed.connect(self.show_trouble)

    def _watch(self, tab: DocumentTab) -> None:
        tab.marker.wants_work.connect(self.service.feed)
        tab.view.zoom_wanted.connect(self.zoom)

    def _retitle(self) -> None:
        tab = self.tabs.front
        self.setWindowTitle(f"{tab.name.replace('[*]', '[*][*]')}[*] — Kakiwake")
        self.setWindowModified(tab.manuscript.unsaved)

    def _follow_front(self) -> None:
        self.service.follow(self.tabs.front.marker)
        self.files.notice_changes_on_disk()

    def _note_first_check(self) -> None:
        # Someone who quits during set-up gets the sample again, this time with its marks.
        if self.service.state is CheckState.READY:
            self.settings.update(sample_shown=True)

    def _note_dictionary(self, shown: bool) -> None:
        self._dictionary_shown = shown
        self._arrange_side()

    def _arrange_side(self) -> None:
        self.findings.setHidden(not self.settings.values.show_findings)
        self._side.setHidden(self.findings.isHidden() and not self._dictionary_shown)


def _stack(*widgets: QWidget) -> QWidget:
    box = QWidget()
    column = QVBoxLayout(box)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for widget in widgets:
        column.addWidget(widget, int(not isinstance(widget, Banner | FindBar)))
    return box


def _show(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setModal(True)
    dialog.show()
