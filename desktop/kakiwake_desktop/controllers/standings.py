"""What has been found in each document, and what has not been checked."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QObject

from kakiwake.documents.prose import NO_JAPANESE, Unchecked
from kakiwake_desktop.files.manuscript import Manuscript
from kakiwake_desktop.language import in_language
from kakiwake_desktop.panels.unchecked import Gap
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.text.buffer import Span, Spot


@dataclass
class Standing:
    spots: list[Spot] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    no_japanese: bool = False
    share: float = 0
    # It has been checked whole, though an edit elsewhere in the work may be being weighed.
    settled: bool = False
    # What the spots and the gaps were worked out from.
    revisions: tuple[int, int] | None = None
    unchecked: list[Unchecked] | None = None
    name: str = ""


class Standings(QObject):
    """Works out again only what has changed, so a keystroke costs one document and not a work."""

    def __init__(self, shelf: Shelf) -> None:
        super().__init__(shelf)
        self._shelf = shelf
        self._known: dict[Manuscript, Standing] = {}
        self._names: object = None
        shelf.changed.connect(self._follow_names)

    def now(self) -> dict[Manuscript, Standing]:
        known = self._known
        self._known = {each: known.get(each) or Standing() for each in self._shelf.to_check()}
        for manuscript, standing in self._known.items():
            checked = manuscript.buffer.checked
            if (name := self._shelf.name_of(manuscript)) != standing.name:
                standing.name, standing.revisions, standing.unchecked = name, None, None
            standing.share = checked.share_checked()
            standing.settled = standing.share == 1 or (
                standing.settled and all(line.checked for line in checked.lines)
            )
            if (revisions := (checked.revision, checked.findings_revision)) != standing.revisions:
                standing.revisions = revisions
                standing.spots = [
                    self._shelf.spot(manuscript, mark.span)._replace(finding=mark.finding)
                    for mark in manuscript.buffer.marks()
                ]
            # Just after an edit they are not known, and the last ones stay so as not to blink.
            unchecked = checked.unchecked()
            if unchecked is not None and unchecked is not standing.unchecked:
                standing.unchecked, standing.gaps = unchecked, self._gaps(manuscript, unchecked)
                standing.no_japanese = any(each.cause is NO_JAPANESE for each in unchecked)
        return self._known

    def spots(self) -> list[Spot]:
        known = self.now()
        return [spot for each in self._shelf.in_view() for spot in known[each].spots]

    def gaps_of_the_folder(self) -> list[Gap]:
        unread = [each for each in self._shelf.members.values() if isinstance(each, str)]
        return list(map(Gap, [*unread, *self._shelf.notices]))

    def gaps_of_includes(self, manuscript: Manuscript) -> list[Gap]:
        return self._placed(manuscript, self._includes(manuscript))

    def _follow_names(self) -> None:
        """Places are named by their documents, and an included file may have become a member."""
        if (names := (self._shelf.work, list(self._shelf.members))) != self._names:
            self._names, self._known = names, {}

    def _gaps(self, manuscript: Manuscript, unchecked: list[Unchecked]) -> list[Gap]:
        shelf = self._shelf
        causes = [(at, in_language(why)) for at, _, why in unchecked if why is not NO_JAPANESE]
        unread = [
            Gap(self._at(shelf.name_of(manuscript), part) if shelf.holds(manuscript) else part)
            for part in map(in_language, manuscript.unread)
        ]
        return unread + self._placed(manuscript, sorted(causes + self._includes(manuscript)))

    def _includes(self, manuscript: Manuscript) -> list[tuple[int, str]]:
        """Those that the open folder does not hold, each as an offset and a cause."""
        cause = self.tr("{path} is a file of its own. Open it to check it.")
        return [
            (at, cause.format(path=path))
            for at, _, path in manuscript.buffer.checked.includes()
            if not self._is_member(manuscript, path)
        ]

    def _placed(self, manuscript: Manuscript, causes: list[tuple[int, str]]) -> list[Gap]:
        buffer, gaps = manuscript.buffer, []
        for (_, cause), place in zip(causes, buffer.places([at for at, _ in causes]), strict=True):
            spot = self._shelf.spot(manuscript, Span(*place, len(buffer.lines[place.line].text)))
            gaps.append(Gap(self._at(spot.place_name, cause), spot))
        return gaps

    def _at(self, place: str, cause: str) -> str:
        return self.tr("{place}: {cause}").format(place=place, cause=cause)

    def _is_member(self, manuscript: Manuscript, included: str) -> bool:
        if not (self._shelf.work and manuscript.path):
            return False
        folders = manuscript.path.parent, self._shelf.work.folder
        return any(
            Path(os.path.normpath(each / included)) in self._shelf.members for each in folders
        )
