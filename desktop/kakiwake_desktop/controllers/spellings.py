"""Surveys a work's spellings while their panel is in view, and unifies one."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer

from kakiwake.check.own_words import OwnWords
from kakiwake.documents.prose import Markup
from kakiwake_desktop.controllers.changes import Changes
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.language import describe
from kakiwake_desktop.panels.spellings import SpellingsPanel, Variants
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import Tabs
from kakiwake_desktop.text.buffer import Span, Spot
from kakiwake_desktop.worker import Worker

if TYPE_CHECKING:
    from kakiwake.check.spellings.survey import SpellingGroup, Survey

_PAUSE_MS = 1000


class _Subject(NamedTuple):
    """What a survey was made of. Its offsets hold only while this is unchanged."""

    revisions: dict[Manuscript, tuple[int, Markup]]
    own_words: OwnWords | None
    # The documents that it lacks.
    unread: int


class Spellings(QObject):
    def __init__(self, tabs: Tabs, shelf: Shelf, changes: Changes) -> None:
        super().__init__(tabs)
        self._tabs, self._shelf, self._changes = tabs, shelf, changes
        self.panel = SpellingsPanel()
        self._worker: Worker | None = None
        self._survey: Survey | None = None
        self._subject: _Subject | None = None
        self._groups: dict[Hashable, SpellingGroup[Manuscript]] = {}
        self._busy = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.survey)
        self.panel.shown.connect(self.survey)
        self.panel.unifying_wanted.connect(self._unify)
        tabs.added.connect(lambda tab: tab.buffer.edited.connect(self._outdate))
        tabs.currentChanged.connect(self._outdate)
        shelf.changed.connect(self._outdate)

    def survey(self) -> None:
        self._pause.stop()
        if self._busy or not self.panel.isVisible() or self._is_current():
            return
        self.panel.outdate(self.tr("Comparing spellings…"))
        if not self._shelf.complete:
            return
        self._busy, subject = True, self._now()
        texts = {each: (each.buffer.text(), each.markup) for each in subject.revisions}
        self._worker = self._worker or Worker("comparing spellings", self)
        job = partial(self._compare, texts, subject.own_words)
        self._worker.submit(job, partial(self._take, subject), failed=self._fail)

    def stop(self) -> None:
        self._pause.stop()
        if self._worker:
            self._worker.stop()

    def _compare(
        self, texts: dict[Manuscript, tuple[str, Markup]], own_words: OwnWords | None
    ) -> list["SpellingGroup[Manuscript]"]:
        """On the worker's thread, which alone touches the survey."""
        from kakiwake.check.spellings.survey import Survey

        self._survey = self._survey or Survey()
        return self._survey.groups(texts, own_words)

    def _now(self) -> _Subject:
        """The work of the document in front."""
        shelf, work = self._shelf, self._shelf.front_work()
        revisions = {each: (each.buffer.checked.revision, each.markup) for each in shelf.in_view()}
        unread = len(shelf.members) - len(revisions) if work and work is shelf.work else 0
        return _Subject(revisions, work.own_words if work else None, unread)

    def _is_current(self) -> bool:
        return self._subject == self._now()

    def _outdate(self) -> None:
        if self.panel.isVisible() and not self._is_current():
            self.panel.outdate(self.tr("Comparing spellings…"))
            self._pause.start()

    def _take(self, subject: _Subject, groups: list["SpellingGroup[Manuscript]"]) -> None:
        self._busy = False
        if subject != self._now():
            self._pause.start()
            return
        words = list(map(self._variants, groups))
        self._subject = subject
        self._groups = {word.key: group for word, group in zip(words, groups, strict=True)}
        state = self.tr("No word was found spelt in more than one way.")
        if words:
            state = self.tr("Words spelt in more than one way: {count}. These are not errors.")
        if subject.unread:
            state += " " + self.tr("Some documents have not been read.")
        self.panel.show_words(words, state.format(count=len(words)))

    def _fail(self, error: Exception) -> None:
        self._busy = False
        self.panel.outdate(describe(error))

    def _variants(self, group: "SpellingGroup[Manuscript]") -> Variants:
        uses = {spelling.text: spelling.uses for spelling in group.spellings}

        def spots(text: str) -> Iterator[Spot]:
            spans: dict[Manuscript, list[tuple[int, int]]] = {}
            for use in uses[text] if self._is_current() else ():
                spans.setdefault(use.document, []).append(use.span)
            for manuscript, own in spans.items():
                yield from self._spots(manuscript, own)

        documents = {use.document for own in uses.values() for use in own}
        return Variants({text: len(own) for text, own in uses.items()}, len(documents), spots)

    def _spots(self, manuscript: Manuscript, spans: Sequence[tuple[int, int]]) -> Iterator[Spot]:
        """Of a word that is wrapped over two lines, the part on the first."""
        buffer = manuscript.buffer
        places = buffer.places([start for start, _ in spans])
        for (start, end), (line, column) in zip(spans, places, strict=True):
            stop = min(column + end - start, len(buffer.lines[line].text))
            yield self._shelf.spot(manuscript, Span(line, column, stop))

    def _unify(self, key: Hashable, preferred: str) -> None:
        if not self._is_current():
            return
        group, work = self._groups[key], self._shelf.front_work()
        changes: list[tuple[Spot, str]] = []
        for manuscript, edits in group.edits(preferred).items():
            spots = self._spots(manuscript, [edit[:2] for edit in edits])
            changes += zip(spots, (edit.replacement for edit in edits), strict=True)
        deed = self._changes.make(changes)
        if work:
            self._changes.record(
                deed, work, preferred, partial(work.prefer, preferred, group.texts)
            )
        else:
            deed.said.append(
                self.tr("The choice is not recorded, as the document has no file yet.")
            )
        self._changes.tell(deed)
        self.survey()
