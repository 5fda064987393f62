"""The open documents, one to a tab."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from kakiwake.check.ignores import Ignores
from kakiwake_desktop.checking.marker import Marker
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.text.column import TextColumn
from kakiwake_desktop.text.view import TextView
from kakiwake_desktop.text.word_gutter import WordGutter
from kakiwake_desktop.text.word_view import WordView
from kakiwake_desktop.theme import writing_font
from kakiwake_desktop.widgets.banner import Banner
from kakiwake_desktop.widgets.plain import as_rich_text, menu_text


class DocumentTab(QWidget):
    def __init__(self, manuscript: Manuscript, ignores: Ignores, untitled_name: str) -> None:
        super().__init__()
        self.manuscript = manuscript
        self.buffer = manuscript.buffer
        self._ignores, self._untitled_name = ignores, untitled_name
        # What kind of document it is, and what has happened to its file.
        self.banner, self.disk_banner = Banner(), Banner()
        self.view: TextView
        if manuscript.editable or manuscript.read_only:
            self.view, gutter = TextView(self.buffer), None
        else:
            self.view = view = WordView(self.buffer, manuscript.document)
            view.refused.connect(self._explain_refusal)
            self.buffer.edited.connect(self.banner.hide)
            gutter = WordGutter(view)
        self.marker = Marker(self.view)
        self.follow_ignores()
        self.column = TextColumn(self.view, gutter)
        self.setFocusProxy(self.view)
        stack = QVBoxLayout(self)
        stack.setContentsMargins(0, 0, 0, 0)
        stack.setSpacing(0)
        stack.addWidget(self.disk_banner)
        stack.addWidget(self.banner)
        stack.addWidget(self.column, 1)
        if manuscript.read_only:
            self.view.setTextInteractionFlags(
                Qt.TextInteractionFlag.TextSelectableByMouse
                | Qt.TextInteractionFlag.TextSelectableByKeyboard
            )
            self.banner.tell(
                self.tr(
                    "This file opens for reading only. Correct the document that it was made from."
                )
            )

    @property
    def name(self) -> str:
        return self.manuscript.path.name if self.manuscript.path else self._untitled_name

    def is_blank(self) -> bool:
        untouched = self.buffer.checked.revision == 0 and not self.manuscript.modified
        return untouched and self.manuscript.path is None and self.buffer.document.isEmpty()

    def follow_ignores(self) -> None:
        self.buffer.checked.ignore_with(self._ignores, self.manuscript.key)
        self.marker.show()

    def _explain_refusal(self) -> None:
        self.banner.tell(
            self.tr(
                "A Word document can be edited within each paragraph. "
                "To add, join or remove paragraphs, use Word."
            )
        )


class Tabs(QTabWidget):
    """Once the window is up there is always at least one tab."""

    added = Signal(object)  # the DocumentTab
    # The tab in front is another, or has another name, encoding or saved state.
    front_changed = Signal()
    # A tab has come or gone, or has been saved under another path.
    files_changed = Signal()

    def __init__(self, settings: SettingsStore, ignores: Ignores) -> None:
        super().__init__(tabsClosable=True, movable=True)
        self._settings, self._ignores = settings, ignores
        self.setObjectName("documents")
        self.setAccessibleName(self.tr("Open documents"))
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(self.front_changed)
        settings.changed.connect(self._set_type)

    @property
    def front(self) -> DocumentTab:
        tab = self.currentWidget()
        assert isinstance(tab, DocumentTab)
        return tab

    def all(self) -> list[DocumentTab]:
        widgets = map(self.widget, range(self.count()))
        return [tab for tab in widgets if isinstance(tab, DocumentTab)]

    def of(self, manuscript: Manuscript) -> DocumentTab | None:
        return next((tab for tab in self.all() if tab.manuscript is manuscript), None)

    def add(
        self, manuscript: Manuscript, name: str = "", index: int = -1, *, in_front: bool = True
    ) -> DocumentTab:
        tab = DocumentTab(manuscript, self._ignores, name or self._free_name())
        self.added.emit(tab)
        self.insertTab(index, tab, "")
        self._set_type()
        self.files_changed.emit()
        tab.buffer.document.modificationChanged.connect(self.retitle)
        if in_front:
            self.setCurrentWidget(tab)
            tab.setFocus()
        self.retitle()
        return tab

    def remove(self, tab: DocumentTab) -> None:
        if self.count() == 1:
            self.add(Manuscript.untitled())
        self.removeTab(self.indexOf(tab))
        tab.deleteLater()
        self.files_changed.emit()
        self.front.setFocus()

    def step(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def retitle(self) -> None:
        for index, tab in enumerate(self.all()):
            title = menu_text(tab.name) + (" •" if tab.manuscript.unsaved else "")
            # Each new title lays out the whole bar again.
            if title != self.tabText(index):
                self.setTabText(index, title)
            self.setTabToolTip(index, as_rich_text(str(tab.manuscript.path or "")))
        self.front_changed.emit()

    def _free_name(self) -> str:
        taken = {tab.name for tab in self.all()}
        name = self.tr("Untitled")
        names = [name, *(f"{name} {number}" for number in range(2, len(taken) + 2))]
        return next(name for name in names if name not in taken)

    def _set_type(self) -> None:
        values = self._settings.values
        font = writing_font(values.font_family, values.font_size)
        for tab in self.all():
            tab.column.set_type(font, values.line_spacing)
