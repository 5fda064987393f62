"""The dictionary pane."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QTextBrowser,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from kakiwake.dictionary.dictionary import MAX_WORD_LENGTH, Dictionary
from kakiwake.dictionary.entry import CategoryWords, Entry
from kakiwake_desktop.explain.managing import Managing
from kakiwake_desktop.explain.pages import Pages, title_of
from kakiwake_desktop.explain.rich_text import Action, read_link
from kakiwake_desktop.explain.sense import SenseAnswer
from kakiwake_desktop.theme import colours_of

_HISTORY = 50


class _SourcesPage(NamedTuple):
    message: str = ""
    failed: bool = False


_Page = Entry | CategoryWords | _SourcesPage


class DictionaryPane(QWidget):
    sense_wanted = Signal(object)

    def __init__(self, dictionary: Dictionary, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(self.tr("Dictionary"))
        self._dictionary = dictionary
        self._history: list[_Page] = []
        self._unfolded = False
        self.managing = Managing(self)
        self.managing.told.connect(lambda *told: self._open(_SourcesPage(*told)))

        self.search = QLineEdit(maxLength=MAX_WORD_LENGTH, clearButtonEnabled=True)
        self.search.setPlaceholderText(self.tr("Word, reading or English"))
        self.search.setAccessibleName(self.tr("Search the dictionaries"))
        self.search.returnPressed.connect(self._search)
        self._back = self._button("←", self.tr("Back"), self.go_back)
        self.view = QTextBrowser(openLinks=False)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setAccessibleName(self.tr("Dictionary entry"))
        self.view.document().setDocumentMargin(12)
        self.view.anchorClicked.connect(self._follow_url)
        sources = self._button(
            self.tr("Sources"), self.tr("Manage dictionaries"), self.show_sources
        )
        back = QShortcut(QKeySequence(QKeySequence.StandardKey.Back), self, self.go_back)
        back.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

        bar = QHBoxLayout()
        bar.setContentsMargins(6, 6, 6, 6)
        bar.setSpacing(4)
        for widget in (self._back, self.search, sources):
            bar.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.view)
        self.setFocusProxy(self.search)
        self._render()

    def show_word(self, sentence: str, offset: int) -> None:
        """The word at the offset, or else the one that ends there, as at a text cursor."""
        look_up = self._dictionary.lookup_at
        if entry := look_up(sentence, offset) or look_up(sentence, offset - 1):
            self._open(entry)

    def show_selection(self, sentence: str, start: int, end: int) -> None:
        if 0 < len(sentence[start:end].strip()) <= MAX_WORD_LENGTH:
            self._open(self._dictionary.lookup_span(sentence, start, end))

    def show_entry(self, entry: Entry) -> None:
        self._open(entry)

    def look_up(self, word: str) -> None:
        if word := word.strip()[:MAX_WORD_LENGTH]:
            self._open(self._dictionary.lookup(word))

    def show_sense(self, result: SenseAnswer) -> None:
        """Takes `pick_sense`'s answer. One for a word that is no longer shown changes nothing."""
        if self._history and self._history[-1] is result.asked:
            self._history[-1] = result.marked
            self._render(keep_place=True)

    def show_sources(self) -> None:
        self._open(_SourcesPage())

    def focus_search(self) -> None:
        self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.search.selectAll()

    def go_back(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._arrive()

    def follow(self, action: str, value: str) -> None:
        """A link, of its own or of the card."""
        match action:
            case Action.LOOK_UP:
                self.look_up(value)
            case Action.CATEGORY if listing := self._dictionary.category(value):
                self._open(listing)
            case Action.FOLD:
                self._unfolded = not self._unfolded
                self._render(keep_place=True)
            case Action.IMPORT:
                self.managing.choose_and_import()
            case Action.DOWNLOAD:
                self.managing.download()
            case Action.REMOVE:
                for source in self._dictionary.sources():
                    if source.key == value:
                        self.managing.remove(source)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._render(keep_place=True)

    def _button(self, text: str, name: str, action: Callable[[], None]) -> QToolButton:
        button = QToolButton()
        button.setObjectName("flat")
        button.setText(text)
        button.setToolTip(name)
        button.setAccessibleName(name)
        button.clicked.connect(action)
        return button

    def _search(self) -> None:
        self.look_up(self.search.text())

    def _open(self, page: _Page) -> None:
        if isinstance(page, _SourcesPage) and self._shows_sources():
            self._history.pop()
        self._history = [*self._history[-_HISTORY:], page]
        self._arrive()

    def _arrive(self) -> None:
        self._unfolded = False
        self._render()
        if isinstance(page := self._history[-1], Entry):
            self.search.setText(title_of(page))
            if page.needs_model:
                self.sense_wanted.emit(page)

    def _shows_sources(self) -> bool:
        return bool(self._history) and isinstance(self._history[-1], _SourcesPage)

    def _render(self, keep_place: bool = False) -> None:
        pages = self._pages()
        match self._history[-1:]:
            case [Entry() as entry]:
                html = pages.entry(entry, self._unfolded)
            case [CategoryWords() as listing]:
                html = pages.category(listing)
            case [_SourcesPage(message, failed)]:
                html = pages.message(message, failed) if message else ""
                html += pages.sources(self._dictionary.sources())
            case _:
                html = pages.welcome()
        place = self.view.verticalScrollBar().value() if keep_place else 0
        self.view.setHtml(html)
        self.view.verticalScrollBar().setValue(place)
        self._back.setEnabled(len(self._history) > 1)

    def _pages(self) -> Pages:
        return Pages(colours_of(QGuiApplication.palette()))

    def _follow_url(self, url: QUrl) -> None:
        self.follow(*read_link(bytes(url.toEncoded().data()).decode()))
