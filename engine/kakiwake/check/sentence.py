"""A sentence of prose that knows where it stands on a line."""

from array import array
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kakiwake.check.finding import Finding
from kakiwake.documents.passage import NOT_IN_SOURCE, Passage
from kakiwake.language.sentences import split_sentences


class Sentence(NamedTuple):
    """A sentence that is wrapped is listed on each of its lines."""

    # Its source is the sentence's own markup, so it pins no old copy of the whole document.
    prose: Passage
    # Where that source starts on the line; negative when it starts on an earlier line.
    column: int
    # How many quotations its paragraph has open where it starts.
    quotations: int = 0

    def is_quoted(self, offset: int) -> bool:
        """Whether that place in its prose is in dialogue or a quotation."""
        return quotations_after(self.prose.text[:offset], self.quotations) > 0

    def on_line(self, finding: Finding, line: str) -> Iterator[Finding]:
        """A finding in the prose, as it stands in the line."""
        for part in self.prose.corrections(finding.start, finding.end, finding.suggestions):
            start, end = self.column + part.start, self.column + part.end
            if 0 <= start < len(line):
                yield replace(
                    finding, start=start, end=end, word=part.word, suggestions=part.suggestions
                )

    def offset_in_prose(self, column: int) -> int | None:
        offsets = self.prose.offsets
        wanted = column - self.column
        return offsets.index(wanted) if wanted >= 0 and wanted in offsets else None


def quotations_after(text: str, before: int) -> int:
    opened, closed = (sum(map(text.count, marks)) for marks in ("「『“｢", "」』”｣"))
    return max(before + opened - closed, 0)


def sentences_in(passage: Passage) -> Iterator[tuple[int, Passage]]:
    """Where each sentence starts in the source, and the sentence with a source of its own."""
    return filter(None, (_cut(passage, *span) for span in split_sentences(passage.text)))


def _cut(passage: Passage, start: int, end: int) -> tuple[int, Passage] | None:
    text, offsets = passage.text[start:end], passage.offsets[start:end]
    span = passage.source_span(start, end)
    if span and passage.source[slice(*span)] == text:
        return span[0], Passage(text, 0, len(text), range(len(text)), text)
    if not (present := [offset for offset in offsets if offset != NOT_IN_SOURCE]):
        return None
    first, stop = min(present), max(present) + 1
    moved = array("i", [each if each == NOT_IN_SOURCE else each - first for each in offsets])
    return first, Passage(text, 0, stop - first, moved, passage.source[first:stop])
