"""The short manual. Its keys are read from the menus, so they are always the real ones."""

from collections.abc import Iterator
from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMainWindow,
    QMenu,
    QTabWidget,
    QTextBrowser,
    QVBoxLayout,
)

from kakiwake_desktop.language import is_english
from kakiwake_desktop.theme import colours_of
from kakiwake_resources import FOLDER

_NATIVE = QKeySequence.SequenceFormat.NativeText


class ManualDialog(QDialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(self.tr("Manual"))
        self.resize(700, min(680, self.screen().availableSize().height() - 60))
        page = (FOLDER / "manual" / ("en.html" if is_english() else "ja.html")).read_text("utf-8")
        self.guide, self.keys = self._page(page), self._page("".join(self._key_tables(window)))
        pages = QTabWidget()
        pages.setObjectName("lists")
        pages.addTab(self.guide, self.tr("How to Use It"))
        pages.addTab(self.keys, self.tr("Keys"))
        for number, browser in enumerate((self.guide, self.keys)):
            browser.setAccessibleName(pages.tabText(number))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(pages)
        column.addWidget(buttons)

    def _page(self, html: str) -> QTextBrowser:
        colours, browser = colours_of(self.palette()), QTextBrowser(openLinks=False)
        browser.setFrameShape(QTextBrowser.Shape.NoFrame)
        browser.document().setDocumentMargin(18)
        classes = "".join(f".{name} {{color: {value}}}" for name, value in vars(colours).items())
        spacing = "h3 {margin: 16px 0 4px} p, li {margin: 3px 0; line-height: 115%}"
        browser.document().setDefaultStyleSheet(classes + spacing)
        browser.setHtml(html)
        return browser

    def _key_tables(self, window: QMainWindow) -> Iterator[str]:
        menus = [each.menu() for each in window.menuBar().actions()]
        tables = {
            _name(menu.menuAction()): [
                (each.shortcut().toString(_NATIVE), _name(each))
                for each in menu.actions()
                if not each.shortcut().isEmpty()
            ]
            for menu in menus
            if isinstance(menu, QMenu)
        }
        others = (
            ("Return", self.tr("Use the suggestion")),
            ("Del", self.tr("Ignore once")),
            ("Space", self.tr("Fold or unfold a group")),
            ("Ctrl+C", self.tr("Copy the finding")),
            ("Esc", self.tr("Return to the text")),
        )
        tables[self.tr("In the list of findings")] = [
            (QKeySequence(keys).toString(_NATIVE), name) for keys, name in others
        ]
        for title, rows in tables.items():
            cells = (f"<td width=160><b>{escape(k)}</b></td><td>{escape(n)}</td>" for k, n in rows)
            body = "".join(f"<tr>{row}</tr>" for row in cells)
            yield f"<h3>{escape(title)}</h3><table cellpadding=2>{body}</table>"


def _name(action: QAction) -> str:
    """Without its mnemonic, which Japanese has in brackets."""
    return action.text().partition("(&")[0].replace("&", "").removesuffix("…")
