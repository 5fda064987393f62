"""Every command, with its place in the menu bar and its keys."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from kakiwake.check.ignores import Scope
from kakiwake.documents.files import ENCODINGS
from kakiwake.documents.word_file import WordDocument
from kakiwake_desktop.tabs import DocumentTab
from kakiwake_desktop.widgets.plain import menu_text
from kakiwake_desktop.window import MainWindow

_Key = QKeySequence.StandardKey
_IGNORE_KEYS = {Scope.ONCE: "Ctrl+I", Scope.DOCUMENT: "Ctrl+Shift+I", Scope.ALWAYS: "Ctrl+Alt+I"}


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._tabs = window, window.tabs
        bar = window.menuBar()
        self._file_menu(bar.addMenu(self.tr("&File")))
        self._edit_menu(bar.addMenu(self.tr("&Edit")))
        self._review_menu(bar.addMenu(self.tr("&Review")))
        self._view_menu(bar.addMenu(self.tr("&View")))
        self._help_menu(bar.addMenu(self.tr("&Help")))

    def _file_menu(self, menu: QMenu) -> None:
        files, tabs = self._window.files, self._tabs
        _add(menu, self.tr("&New"), files.new, "Ctrl+N")
        _add(menu, self.tr("&Open…"), files.choose_and_open, "Ctrl+O")
        _add(menu, self.tr("Open &Folder…"), files.choose_and_open_folder, "Ctrl+Shift+O")
        self._recent = menu.addMenu(self.tr("Open &Recent"))
        self._recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self._changing = [
            _add(menu, self.tr("&Save"), lambda: files.save(tabs.front), "Ctrl+S"),
            _add(menu, self.tr("Save &As…"), lambda: files.save_as(tabs.front), "Ctrl+Shift+S"),
        ]
        _add(menu, self.tr("Save A&ll"), files.save_all, "Ctrl+Alt+S")
        self._encodings = menu.addMenu(self.tr("&Encoding"))
        self._reopen = self._encodings.addMenu(self.tr("Reopen As"))
        self._convert = self._encodings.addMenu(self.tr("Convert and Save As"))
        for name in ENCODINGS:
            _add(self._reopen, name, partial(self._with_encoding, files.reopen, name))
            _add(self._convert, name, partial(self._with_encoding, files.save, name))
        self._window.status.encoding.setMenu(self._encodings)
        tabs.front_changed.connect(self._enable_for_file)
        menu.addSeparator()
        settings = _add(menu, self.tr("Se&ttings…"), self._window.show_settings, "Ctrl+,")
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addSeparator()
        _add(menu, self.tr("&Close"), lambda: files.close(tabs.front), "Ctrl+W")
        shelf = self._window.shelf
        close_folder = _add(menu, self.tr("Close Fol&der"), shelf.close)
        shelf.changed.connect(lambda: close_folder.setEnabled(shelf.work is not None))
        leave = _add(menu, self.tr("&Quit"), self._window.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self, menu: QMenu) -> None:
        tabs, find = self._tabs, self._window.find_bar
        # While the text has the focus it takes these keys itself.
        self._undo = _add(menu, self.tr("&Undo"), lambda: tabs.front.view.undo(), _Key.Undo)
        self._redo = _add(menu, self.tr("&Redo"), lambda: tabs.front.view.redo(), _Key.Redo)
        menu.addSeparator()
        self._cut = _add(menu, self.tr("Cu&t"), lambda: tabs.front.view.cut(), _Key.Cut)
        self._copy = _add(menu, self.tr("&Copy"), lambda: tabs.front.view.copy(), _Key.Copy)
        self._paste = _add(menu, self.tr("&Paste"), lambda: tabs.front.view.paste(), _Key.Paste)
        _add(menu, self.tr("Select &All"), lambda: tabs.front.view.selectAll(), _Key.SelectAll)
        self._window.word_menu.last_actions = [self._cut, self._copy, self._paste]
        menu.addSeparator()
        _add(menu, self.tr("&Find…"), partial(find.open, replacing=False), "Ctrl+F")
        _add(menu, self.tr("Find &Next"), find.find_next, _Key.FindNext)
        _add(menu, self.tr("Find Pre&vious"), find.find_previous, _Key.FindPrevious)
        _add(menu, self.tr("R&eplace…"), partial(find.open, replacing=True), "Ctrl+R", _Key.Replace)
        _add(menu, self.tr("&Search All Documents…"), self._window.search_all, "Ctrl+Shift+F")
        tabs.added.connect(self._watch)
        tabs.front_changed.connect(self._enable_editing)

    def _review_menu(self, menu: QMenu) -> None:
        window, review = self._window, self._window.review
        following = _add(menu, self.tr("&Next Finding"), partial(review.go, 1), "F8")
        previous = _add(menu, self.tr("&Previous Finding"), partial(review.go, -1), "Shift+F8")
        menu.addSeparator()
        accept = _add(
            menu, self.tr("&Use Suggestion"), review.correct_and_go_on, "Ctrl+Return", "Ctrl+Enter"
        )
        _add(menu, self.tr("&Suggestions…"), lambda: self._tabs.front.view.ask_for_menu(), "Ctrl+.")
        for scope, keys in _IGNORE_KEYS.items():
            _add(menu, review.scope_names[scope], partial(review.ignore_and_go_on, scope), keys)
        _add(menu, review.scope_names[None], review.add_selection_to_work, "Ctrl+Shift+A")
        _add(menu, self.tr("Edit This &Work's Words"), window.files.open_work_file)
        _add(menu, self.tr("&Ignored Words…"), window.show_ignored)
        menu.addSeparator()
        _add(menu, self.tr("Spellin&gs"), window.show_spellings, "Ctrl+Shift+L")
        self._export_menu(menu.addMenu(self.tr("&Export Findings")))
        menu.addSeparator()
        _add(menu, self.tr("&Look Up This Word"), window.explainer.look_up_at_caret, "Ctrl+D")
        _add(menu, self.tr("Search the &Dictionary"), window.explainer.search, "Ctrl+Shift+D")
        _add(menu, self.tr("&Manage Dictionaries"), window.explainer.show_sources)
        self._changing.append(accept)
        window.findings.offer(previous, following, dict(review.scope_names.items()))

    def _export_menu(self, menu: QMenu) -> None:
        sending, findings = self._window.sending, self._window.findings
        self._annotate = _add(menu, self.tr("&Word Copy with Tracked Changes…"), sending.annotate)
        _add(menu, self.tr("&Report to Print (HTML)…"), partial(sending.report, "html"))
        _add(menu, self.tr("&Table for Excel (CSV)…"), partial(sending.report, "csv"))
        menu.addSeparator()
        _add(menu, self.tr("&Copy All Findings"), partial(findings.copy, everything=True))

    def _view_menu(self, menu: QMenu) -> None:
        window = self._window
        self._add_setting(menu, self.tr("&Findings"), "show_findings").setShortcut("Ctrl+1")
        self._add_setting(menu, self.tr("&Group Equal Findings"), "group_findings")
        dictionary = menu.addAction(self.tr("&Dictionary"))
        dictionary.setCheckable(True)
        dictionary.setShortcut("Ctrl+2")
        dictionary.triggered.connect(window.explainer.show_pane)
        window.explainer.pane_toggled.connect(dictionary.setChecked)
        _add(menu, self.tr("Next &Pane"), window.focus_next_pane, "F6")
        menu.addSeparator()
        _add(menu, self.tr("Zoom &In"), partial(window.zoom, 1), "Ctrl++", "Ctrl+=", "Ctrl+;")
        _add(menu, self.tr("Zoom &Out"), partial(window.zoom, -1), "Ctrl+-")
        _add(menu, self.tr("Default &Size"), window.reset_zoom, "Ctrl+0")
        menu.addSeparator()
        _add(menu, self.tr("&Next Document"), partial(self._tabs.step, 1), "Ctrl+PgDown")
        _add(menu, self.tr("Pre&vious Document"), partial(self._tabs.step, -1), "Ctrl+PgUp")

    def _help_menu(self, menu: QMenu) -> None:
        _add(menu, self.tr("&Manual"), self._window.show_manual, "F1")
        _add(menu, self.tr("Open the &Sample"), self._window.files.open_sample)
        _add(menu, self.tr("Failure &Log…"), self._window.show_log)
        about = _add(menu, self.tr("&About Kakiwake"), self._window.show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _add_setting(self, menu: QMenu, text: str, name: str) -> QAction:
        settings, action = self._window.settings, menu.addAction(text)
        action.setCheckable(True)
        action.setChecked(getattr(settings.values, name))
        action.toggled.connect(lambda checked: settings.update(**{name: checked}))
        settings.changed.connect(lambda: action.setChecked(getattr(settings.values, name)))
        return action

    def _list_recent(self) -> None:
        self._recent.clear()
        settings = self._window.settings
        for name in settings.values.recent_files:
            _add(self._recent, menu_text(name), partial(self._window.files.open, [Path(name)]))
        self._recent.addSeparator()
        clear = _add(self._recent, self.tr("Clear"), partial(settings.update, recent_files=[]))
        clear.setEnabled(bool(settings.values.recent_files))

    def _with_encoding(self, command: Callable[[DocumentTab, str], object], name: str) -> None:
        command(self._tabs.front, name)

    def _enable_for_file(self) -> None:
        manuscript = self._tabs.front.manuscript
        self._encodings.setEnabled(manuscript.editable)
        for action in self._changing:
            action.setEnabled(not manuscript.read_only)
        self._annotate.setEnabled(isinstance(manuscript.document, WordDocument))
        self._reopen.setEnabled(manuscript.path is not None)

    def _watch(self, tab: DocumentTab) -> None:
        for signal in (tab.view.undoAvailable, tab.view.redoAvailable, tab.view.selectionChanged):
            signal.connect(self._enable_editing)

    def _enable_editing(self) -> None:
        tab = self._tabs.front
        selected = tab.view.textCursor().hasSelection()
        self._undo.setEnabled(tab.buffer.document.isUndoAvailable())
        self._redo.setEnabled(tab.buffer.document.isRedoAvailable())
        self._copy.setEnabled(selected)
        self._cut.setEnabled(selected and not tab.view.isReadOnly())
        self._paste.setEnabled(not tab.view.isReadOnly())


def _add(menu: QMenu, text: str, run: Callable[[], object], *keys: str | _Key) -> QAction:
    action = menu.addAction(text)
    action.setMenuRole(QAction.MenuRole.NoRole)
    action.triggered.connect(lambda: run())
    bindings = [
        [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        for key in keys
    ]
    # A key listed twice would be ambiguous, and do nothing.
    action.setShortcuts(list({key.toString(): key for keys in bindings for key in keys}.values()))
    return action
