"""The sentences of prose on each line. They are what the worker checks and what is cached."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from kakiwake.check.finding import Finding
from kakiwake.documents.passage import NOT_IN_SOURCE, Passage
from kakiwake.documents.prose import Markup, passages
from kakiwake.language.sentences import split_sentences


class Sentence(NamedTuple):
    """A sentence that Markdown wraps is listed on each of its lines."""

    # Its source is the sentence's own markup, so it pins no old copy of the whole document.
    prose: Passage
    # Where that source starts on the line; negative when it starts on an earlier line.
    column: int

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


def outline(
    lines: Sequence[str], markup: Markup, give_up: Callable[[], bool] = lambda: False
) -> list[tuple[Sentence, ...]]:
    """The sentences on each line; or nothing at all, once `give_up` says so."""
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    found: list[list[Sentence]] = [[] for _ in lines]
    for passage in passages("\n".join(lines), markup):
        if give_up():
            return []
        for start, end in split_sentences(passage.text):
            offsets = passage.offsets[start:end]
            present = [offset for offset in offsets if offset != NOT_IN_SOURCE]
            if not present:
                continue
            first, stop = present[0], present[-1] + 1
            prose = _cut(passage.text[start:end], offsets, passage.source[first:stop], first)
            for number in range(bisect_right(starts, first) - 1, bisect_right(starts, stop - 1)):
                found[number].append(Sentence(prose, first - starts[number]))
    return [tuple(sentences) for sentences in found]


def bare(text: str) -> Passage:
    """Prose whose markup is already gone, as its own source."""
    return Passage(text, 0, len(text), range(len(text)), text)


def _cut(text: str, offsets: Sequence[int], source: str, first: int) -> Passage:
    if source == text:
        return bare(text)
    moved = tuple(offset if offset == NOT_IN_SOURCE else offset - first for offset in offsets)
    return Passage(text, 0, len(source), moved, source)
