"""The main window: it makes the parts and joins them."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QMoveEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QSplitter, QTabWidget, QVBoxLayout, QWidget

from kakiwake.check.ignores import Ignores
from kakiwake_desktop.checking.service import CheckerFactory, CheckService, CheckState
from kakiwake_desktop.controllers.changes import Changes
from kakiwake_desktop.controllers.explainer import Explainer
from kakiwake_desktop.controllers.file_commands import FileCommands
from kakiwake_desktop.controllers.find_bar import FindBar
from kakiwake_desktop.controllers.hover import Hover
from kakiwake_desktop.controllers.reporter import Reporter
from kakiwake_desktop.controllers.review import Review
from kakiwake_desktop.controllers.search import SearchPanel
from kakiwake_desktop.controllers.sending import Sending
from kakiwake_desktop.controllers.session import Session
from kakiwake_desktop.controllers.spellings import Spellings
from kakiwake_desktop.controllers.word_menu import WordMenu
from kakiwake_desktop.dialogs.about import AboutDialog
from kakiwake_desktop.dialogs.ignored import IgnoredDialog
from kakiwake_desktop.dialogs.log import LogDialog
from kakiwake_desktop.dialogs.manual import ManualDialog
from kakiwake_desktop.dialogs.settings import SettingsDialog
from kakiwake_desktop.language import describe
from kakiwake_desktop.settings import FONT_SIZES, Settings, SettingsStore
from kakiwake_desktop.shelf import Shelf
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
        self.shelf = Shelf(self.tabs, self.ignores)
        self.reporter = Reporter(self.service, self.tabs, self.shelf, settings)
        self.check_banner, self.status = self.reporter.banner, self.reporter.status
        self.findings, self.documents = self.reporter.findings, self.reporter.documents
        self.trouble_banner, self.news_banner = Banner(), Banner()
        self.find_bar = FindBar(self.tabs)
        self.search = SearchPanel(self.tabs, self.shelf)
        self.lists = QTabWidget()
        self._side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._dictionary_shown = False
        self._troubles: dict[str, None] = {}
        self.files = FileCommands(self.tabs, self.shelf, settings, self.ignores)
        self.session = Session(settings, self.tabs, self.shelf, self.files)
        self.explainer = Explainer(self.tabs, self.service, self._side)
        self.hover = Hover(self.tabs, settings, self.explainer)
        self.changes = Changes(self.shelf, self.news_banner)
        self.review = Review(
            self.tabs, self.shelf, self.ignores, self.changes, self.hover, self.reporter.listed
        )
        self.word_menu = WordMenu(self.tabs, self.review, self.explainer, self.hover)
        self.spellings = Spellings(self.tabs, self.shelf, self.changes)
        self.sending = Sending(self.tabs, self.shelf, self.reporter, self.files)
        self._lay_out()
        self._connect()
        self.setAcceptDrops(True)

    def begin(self, paths: list[Path]) -> None:
        """Show the window with its first documents, and start the checker."""
        self.files.new()
        if not paths and not self.settings.values.sample_shown:
            self.files.open_sample()
        self.show()
        self.session.begin(paths)
        for problem in (self.settings.problem, self.ignores.problem):
            if problem:
                self.show_trouble(problem)
        self.service.start()
        self.session.offer_drafts()

    def zoom(self, steps: int) -> None:
        size = self.settings.values.font_size + steps
        self.settings.update(font_size=min(max(size, FONT_SIZES[0]), FONT_SIZES[-1]))

    def reset_zoom(self) -> None:
        self.settings.update(font_size=Settings.font_size)

    def focus_next_pane(self) -> None:
        panes: list[QWidget] = [self.tabs.front, self.findings.unchecked.list, self.findings.list]
        panes += self.spellings.panel, self.search
        if self._dictionary_shown:
            panes.append(self.explainer.pane)
        panes = [pane for pane in (*panes, self.documents.list) if pane.isVisible()]
        focus = self.focusWidget()
        here = next((n for n, pane in enumerate(panes) if focus and pane.isAncestorOf(focus)), -1)
        panes[(here + 1) % len(panes)].setFocus(Qt.FocusReason.TabFocusReason)

    def prepare_for_the_end(self) -> None:
        """For when the process is about to be ended from outside."""
        self.files.keep_drafts()
        self.session.keep()

    def show_list(self, panel: QWidget) -> None:
        self.settings.update(show_findings=True)
        self.lists.setCurrentWidget(panel)

    def show_spellings(self) -> None:
        self.show_list(self.spellings.panel)
        self.spellings.panel.setFocus()

    def search_all(self) -> None:
        self.show_list(self.search)
        self.search.begin()

    def show_trouble(self, error: BaseException) -> None:
        """Beside those that the user has not yet dismissed."""
        if self.trouble_banner.isHidden():
            self._troubles.clear()
        self._troubles[describe(error)] = None
        shown = list(self._troubles)[-_TROUBLES_SHOWN:]
        if earlier := len(self._troubles) - len(shown):
            shown.append(self.tr("Earlier problems: {count}").format(count=earlier))
        self.trouble_banner.tell("\n".join(shown), alarm=True)

    def show_manual(self) -> None:
        """It can stay open beside the text."""
        manual = self.findChild(ManualDialog) or ManualDialog(self)
        manual.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        manual.show()
        manual.activateWindow()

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
            self.shelf.stop()
            self.spellings.stop()
            self.hover.stop()
            self.session.keep()
            self.settings.update(geometry=bytes(self.saveGeometry().toHex().data()).decode())
            event.accept()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.tabs.count():
            self.hover.hide_card()
            if self.isActiveWindow():
                self.files.notice_changes_on_disk()
                self.shelf.refresh()
                # Another window may have changed the ignored words.
                self.review.follow_ignores()
            else:
                # Not every desktop warns its programs of a logout, but all take the focus first.
                self.files.drafts.write_due()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.hover.hide_card()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hover.hide_card()
            self.news_banner.hide()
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
        self.lists.setObjectName("lists")
        self.lists.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lists.addTab(self.findings, self.tr("Findings"))
        self.lists.addTab(self.spellings.panel, self.tr("Spellings"))
        self.lists.addTab(self.search, self.tr("Search"))
        self._side.addWidget(self.lists)
        self._side.setMinimumWidth(240)
        across = QSplitter(childrenCollapsible=False, handleWidth=1)
        across.addWidget(self.documents)
        across.addWidget(_stack(self.tabs, self.news_banner, self.find_bar))
        across.addWidget(self._side)
        across.setStretchFactor(1, 1)
        across.setSizes([170, 800, 350])
        self.setCentralWidget(_stack(self.check_banner, self.trouble_banner, across))
        self.setStatusBar(self.status)
        self._arrange_side()
        if not self.restoreGeometry(QByteArray.fromHex(self.settings.values.geometry.encode())):
            self.resize(QSize(1240, 780).boundedTo(self.screen().availableSize() * 0.9))

    def _connect(self) -> None:
        self.tabs.added.connect(self._watch)
        self.tabs.front_changed.connect(self._retitle)
        self.tabs.currentChanged.connect(self._follow_front)
        self.shelf.changed.connect(self._follow_shelf)
        self.documents.chosen.connect(lambda path: self.files.open([path], remember=False))
        self.documents.close_wanted.connect(self.shelf.close)
        self.search.chosen.connect(self.review.select)
        self.findings.correction_wanted.connect(self.review.correct_listed)
        self.findings.ignoring_wanted.connect(self.review.ignore_listed)
        self.findings.counted.connect(self._count_findings)
        self.spellings.panel.chosen.connect(self.review.select)
        self.sending.told.connect(lambda *news: self.news_banner.tell(*news))
        self.service.state_changed.connect(self._note_first_check)
        self.findings.chosen.connect(self.review.select)
        self.findings.unchecked.chosen.connect(self.review.go_to)
        self.review.acted.connect(self.reporter.refresh)
        self.explainer.pane_toggled.connect(self._note_dictionary)
        self.settings.changed.connect(self._arrange_side)
        parts = self.settings, self.files, self.shelf, self.review, self.changes
        for part in (*parts, self.explainer, self.hover):
            part.failed.connect(self.show_trouble)

    def _watch(self, tab: DocumentTab) -> None:
        tab.marker.wants_work.connect(self.service.feed)
        tab.buffer.edited.connect(self.news_banner.hide)
        tab.view.zoom_wanted.connect(self.zoom)

    def _retitle(self) -> None:
        tab = self.tabs.front
        self.setWindowTitle(f"{tab.name.replace('[*]', '[*][*]')}[*] — Kakiwake")
        self.setWindowModified(tab.manuscript.unsaved)

    def _follow_front(self) -> None:
        self._follow_shelf()
        self.files.notice_changes_on_disk()

    def _follow_shelf(self) -> None:
        work = [each.buffer.checked for each in self.shelf.to_check()]
        self.service.follow(self.tabs.front.marker, work)
        self.tabs.front.marker.show()

    def _count_findings(self, count: str) -> None:
        if (
            title := f"{self.findings.list.accessibleName()}  {count}".strip()
        ) != self.lists.tabText(0):
            self.lists.setTabText(0, title)

    def _note_first_check(self) -> None:
        # Someone who quits during set-up gets the sample again, this time with its marks.
        if self.service.state is CheckState.READY:
            self.settings.update(sample_shown=True)

    def _note_dictionary(self, shown: bool) -> None:
        self._dictionary_shown = shown
        self._arrange_side()

    def _arrange_side(self) -> None:
        self.lists.setHidden(not self.settings.values.show_findings)
        self._side.setHidden(self.lists.isHidden() and not self._dictionary_shown)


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
