"""Qt's document, and beside it the user's exact text as lines that carry their marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from kakiwake.check.finding import Finding
from kakiwake_desktop.text.qt_text import StandIns, from_utf16, to_utf16
from kakiwake_desktop.text.sentences import Sentence
from kakiwake_desktop.text.spacing import SpacedLayout


@dataclass(eq=False, slots=True)
class Line:
    """Its text never changes: an edit makes a new Line, so no result can land on other text."""

    text: str
    # What is underlined, in order, with offsets in this line.
    marks: tuple[Finding, ...] = ()
    # None until they have been looked for.
    sentences: tuple[Sentence, ...] | None = None
    checked: bool = False
    # The characters a reader sees, without ruby and notes. None until they have been counted.
    length: int | None = None


class Place(NamedTuple):
    line: int
    column: int


class Mark(NamedTuple):
    line: int
    finding: Finding

    @property
    def place(self) -> Place:
        return Place(self.line, self.finding.start)


class Change(NamedTuple):
    old: list[Line]
    new: list[Line]
    # Where the first new line begins to differ.
    column: int


class TextBuffer(QObject):
    """Lines and columns count from zero, in code points. An edit costs only its own lines."""

    edited = Signal(object)  # a Change
    marks_changed = Signal()

    def __init__(self, text: str) -> None:
        super().__init__()
        self.lines = [Line(line) for line in text.split("\n")]
        self.revision = 0
        self.stand_ins = StandIns(text)
        self.document = QTextDocument(self)
        self.document.setDocumentMargin(1)
        self.layout = SpacedLayout(self.document)
        self.document.setDocumentLayout(self.layout)
        self.document.setPlainText(self.stand_ins.to_qt(text))
        self.document.setModified(False)
        self.document.contentsChange.connect(self._follow)

    def text(self) -> str:
        return "\n".join([line.text for line in self.lines])

    def marks(self) -> list[Mark]:
        return [
            Mark(number, finding)
            for number, line in enumerate(self.lines)
            if line.marks
            for finding in line.marks
        ]

    def mark_at(self, place: Place) -> Mark | None:
        """The mark that starts at or covers the place, or else the one that ends there."""
        touching = [f for f in self.lines[place.line].marks if f.start <= place.column <= f.end]
        return Mark(place.line, touching[-1]) if touching else None

    def place(self, position: int) -> Place:
        block = self.document.findBlock(position)
        number = block.blockNumber()
        return Place(number, from_utf16(self.lines[number].text, position - block.position()))

    def select(self, line: int, start: int, end: int) -> QTextCursor:
        block = self.document.findBlockByNumber(line)
        text = self.lines[line].text
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + to_utf16(text, start))
        cursor.setPosition(block.position() + to_utf16(text, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def replace(self, spans: Sequence[tuple[int, int, int]], text: str) -> None:
        """Put the text in place of each (line, start, end), given in order, as one undo step."""
        whole = QTextCursor(self.select(*spans[0]))
        whole.beginEditBlock()
        for span in reversed(spans):
            self.select(*span).insertText(self.stand_ins.to_qt(text))
        whole.endEditBlock()

    def _follow(self, position: int, _removed: int, added: int) -> None:
        document = self.document
        block = document.findBlock(position)
        first = block.blockNumber()
        last = document.findBlock(min(position + added, document.characterCount() - 1))
        texts = []
        for _ in range(last.blockNumber() - first + 1):
            texts.append(self.stand_ins.from_qt(block.text()))
            block = block.next()
        old = self.lines[first : first + len(texts) + len(self.lines) - document.blockCount()]

        # Qt reports more than has changed, and reports an input method's uncommitted text too.
        old_texts = [line.text for line in old]
        head = _shared(old_texts, texts)
        tail = _shared(old_texts[head:][::-1], texts[head:][::-1])
        old = old[head : len(old) - tail]
        new = [Line(text) for text in texts[head : len(texts) - tail]]
        if old or new:
            column = _carry_marks(old, new)
            self.lines[first + head : first + head + len(old)] = new
            self.revision += 1
            self.edited.emit(Change(old, new, column))


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """How many lines or characters the two begin with in common."""
    shorter = min(len(one), len(other))
    return next((n for n in range(shorter) if one[n] != other[n]), shorter)


def _carry_marks(old: list[Line], new: list[Line]) -> int:
    """Keep the marks on either side of an edit until its recheck, so that they do not blink."""
    before, after = ("\n".join(line.text for line in lines) for lines in (old, new))
    head = _shared(before, after)
    if not any(line.marks for line in old):
        return head
    tail = _shared(before[head:][::-1], after[head:][::-1])
    kept = []
    start = 0
    for line in old:
        for mark in line.marks:
            if start + mark.end <= head:
                kept.append((start + mark.start, mark))
            elif start + mark.start >= len(before) - tail:
                kept.append((start + mark.start + len(after) - len(before), mark))
        start += len(line.text) + 1
    start = 0
    for line in new:
        line.marks = tuple(
            replace(mark, start=at - start, end=at - start + mark.end - mark.start)
            for at, mark in kept
            if start <= at < start + len(line.text)
        )
        start += len(line.text) + 1
    return head
