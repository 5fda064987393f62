"""Equal findings, gathered so that they can be fixed or ignored together."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from kakiwake.check.finding import Finding, Kind
from kakiwake.documents.differences import Edit

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class EqualFindings(Generic[Key]):
    """Those of one kind that have the same word and the same best suggestion."""

    kind: Kind
    word: str
    suggestion: str
    # Each with the key of its document.
    members: list[tuple[Key, Finding]]

    @property
    def likely(self) -> bool:
        return any(finding.likely for _, finding in self.members)

    def edits(self, suggestion: str | None = None) -> dict[Key, list[Edit]]:
        """For each document in the order of its text, so apply them from the last."""
        edits: dict[Key, list[Edit]] = {}
        replacement = self.suggestion if suggestion is None else suggestion
        for key, finding in self.members:
            edits.setdefault(key, []).append(Edit(finding.start, finding.end, replacement))
        return edits


def group_findings(findings: Mapping[Key, Iterable[Finding]]) -> list[EqualFindings[Key]]:
    """In the order in which each first appears. The keys are whatever names the documents."""
    groups: dict[tuple[Kind, str, str], list[tuple[Key, Finding]]] = {}
    for key, own in findings.items():
        for finding in own:
            alike = finding.kind, finding.word, finding.suggestions[0]
            groups.setdefault(alike, []).append((key, finding))
    return [EqualFindings(*alike, members) for alike, members in groups.items()]
