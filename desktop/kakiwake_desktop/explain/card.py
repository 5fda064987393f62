"""The card that sets a marked word beside its suggestions."""

from collections import Counter
from dataclasses import replace

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent, QTextDocument
from PySide6.QtWidgets import QFrame, QWidget

from kakiwake.check.finding import Finding
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.entry import Entry
from kakiwake.dictionary.guide import Example
from kakiwake.dictionary.senses import Category, Sense
from kakiwake.dictionary.sources import WLSP
from kakiwake_desktop.explain import rich_text as rich
from kakiwake_desktop.theme import Colours, colours_of

_MOST_COLUMNS = 3
_MOST_SENSES = 3
_COLUMN_EMS = 19
_LONGEST_TEXT = 70
_GAP = 4


class HoverCard(QFrame):
    """Never takes the focus, and never waits for the model."""

    def __init__(self, dictionary: Dictionary, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.ToolTip | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAccessibleName(self.tr("Homophones compared"))
        self._dictionary = dictionary
        self._document = QTextDocument(self)
        self._document.setDocumentMargin(1)

    def text(self) -> str:
        return self._document.toPlainText()

    def show_for(self, sentence: str, finding: Finding, anchor: QRect) -> None:
        """The finding's offsets are in `sentence`, and `anchor` is the word's place on screen."""
        screen = (QGuiApplication.screenAt(anchor.center()) or self.screen()).availableGeometry()
        column_width = self.fontMetrics().horizontalAdvance("語") * _COLUMN_EMS
        columns = max(2, min(_MOST_COLUMNS, screen.width() // column_width))
        entries = self._dictionary.compare(
            sentence, finding.start, finding.end, finding.suggestions[: columns - 1]
        )
        self._document.setDefaultFont(self.font())
        self._document.setTextWidth(min(column_width * len(entries), screen.width()))
        room = max(screen.bottom() - anchor.bottom(), anchor.top() - screen.top()) - _GAP
        for senses in range(_MOST_SENSES, 0, -1):
            self._document.setHtml(self._html(entries, finding, senses))
            if self._document.size().height() <= room:
                break
        size = self._document.size().toSize().boundedTo(screen.size())
        self.setGeometry(QRect(_position(size, anchor, screen), size))
        self.setAccessibleDescription(self.text())
        self.show()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = colours_of(QGuiApplication.palette())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.paper)
            self._document.drawContents(painter)
            edge = QColor(colours.faint)
            edge.setAlpha(130)
            painter.setPen(edge)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _html(self, entries: list[Entry], finding: Finding, senses: int) -> str:
        colours = colours_of(QGuiApplication.palette())
        marked = colours.likely if finding.likely else colours.doubtful
        cells: list[str] = []
        for entry in entries:
            if cells:
                title = self._title(self.tr("Suggestion"), entry, colours.accent, colours)
                rule = f"border-left:1px solid {colours.border};"
            else:
                # The pieces of a non-word say nothing of how its writer read it.
                named = entry if entry.senses else replace(entry, reading="")
                title, rule = self._title(self.tr("As written"), named, marked, colours), ""
            cells.append(
                f'<td width="{100 / len(entries):.3f}%" style="padding:10px 14px 12px; {rule}">'
                f"{title}{self._body(entry, senses, colours)}</td>"
            )
        rows = ["".join(cells)]
        across = f'<td colspan="{len(entries)}" style="padding:7px 14px"'
        tips = Counter(entry.tip for entry in entries if entry.tip)
        if tip := next((tip for tip, words in tips.items() if words > 1), ""):
            rows.append(f'{across} bgcolor="{colours.notice}">{rich.span(tip, colours.ink)}</td>')
        footer = rich.small(self._footer(entries, finding), colours.faint)
        rows.append(f'{across} bgcolor="{colours.chrome}">{footer}</td>')
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return (
            f'<table width="100%" cellspacing="0" style="border-collapse:collapse">{body}</table>'
        )

    def _title(self, role: str, entry: Entry, colour: str, colours: Colours) -> str:
        word = rich.span(entry.lemma, colour, "font-size:x-large; font-weight:bold")
        reading = rich.span(f"　{entry.reading}", colours.faint)
        return rich.paragraph(rich.small(role, colours.faint)) + rich.paragraph(word + reading)

    def _body(self, entry: Entry, most: int, colours: Colours) -> str:
        senses = _senses_of(entry)
        parts = []
        if not senses:
            text = self.tr("Not in the dictionaries.")
            parts.append(rich.paragraph(rich.span(text, colours.faint), 6))
        for number, sense in enumerate(senses[:most], 1):
            label = f"{number}. " if len(senses) > 1 else ""
            definition = rich.shorten(sense.definition, _LONGEST_TEXT)
            parts.append(rich.paragraph(rich.span(label + definition, colours.ink), 6))
            if example := _short_example(sense):
                parts.append(rich.paragraph(rich.example(example, colours.faint)))
            parts += [_category(category, colours) for category in sense.categories[:1]]
        if len(senses) > most:
            more = self.tr("{} more in the dictionary pane").format(len(senses) - most)
            parts.append(rich.paragraph(rich.small(more, colours.faint), 6))
        if len(entry.related) == 1 and not any(sense.categories for sense in senses):
            parts.append(_category(entry.related[0].category, colours))
        return "".join(parts)

    def _footer(self, entries: list[Entry], finding: Finding) -> str:
        sources = [sense.source for entry in entries for sense in _senses_of(entry)]
        if any(WLSP in entry.sources for entry in entries):
            sources.append(WLSP)
        notes = []
        if others := finding.suggestions[len(entries) - 1 :]:
            notes.append(self.tr("Other suggestions: {}").format("、".join(others)))
        if sources:
            names = " · ".join(map(rich.source_name, dict.fromkeys(sources)))
            notes.append(self.tr("From: {}").format(names))
        return "　".join(notes) or self.tr("Right-click the word for more.")


def _senses_of(entry: Entry) -> list[Sense]:
    """Without those of the same spelling's other readings."""
    leading = entry.leading_senses
    return [sense for sense in leading if sense.reading == leading[0].reading]


def _short_example(sense: Sense) -> Example | None:
    return next((each for each in sense.examples if len(each.text) <= _LONGEST_TEXT), None)


def _category(category: Category, colours: Colours) -> str:
    return rich.paragraph(rich.small(str(category), colours.accent), 1)


def _position(size: QSize, anchor: QRect, screen: QRect) -> QPoint:
    """Below the word if there is room, or else above it, and always on the screen."""
    top = anchor.bottom() + _GAP
    if top + size.height() > screen.bottom() + 1:
        top = anchor.top() - _GAP - size.height()
    left = min(anchor.left() - 14, screen.right() + 1 - size.width())
    top = min(top, screen.bottom() + 1 - size.height())
    return QPoint(max(left, screen.left()), max(top, screen.top()))
