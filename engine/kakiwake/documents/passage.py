"""A paragraph of prose that knows where each of its characters stands in the source."""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kakiwake.documents.differences import Edit, share_out

# The offset of a character that stands for something else, such as an entity or inline code.
NOT_IN_SOURCE = -1
# What the model reads where code or an address stood: a noun, so that the sentence still parses.
PLACEHOLDER = "X"
LINE_END = re.compile(r"\r\n?|\n")


class Correction(NamedTuple):
    """A span within one line of the source. Each suggestion replaces exactly that span."""

    start: int
    end: int
    word: str
    suggestions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    """Prose without markup or line breaks, taken from source[start:end]."""

    text: str
    start: int
    end: int
    offsets: Sequence[int] = field(repr=False)
    source: str = field(repr=False, compare=False)

    def source_span(self, start: int, end: int) -> tuple[int, int] | None:
        """Where text[start:end] stands, or None if markup or a line break interrupts it."""
        offsets = self.offsets[start:end]
        if not offsets or NOT_IN_SOURCE in offsets or offsets[-1] - offsets[0] >= len(offsets):
            return None
        return offsets[0], offsets[-1] + 1

    def corrections(self, start: int, end: int, suggestions: Sequence[str]) -> list[Correction]:
        """How to replace text[start:end] in the source while keeping all markup.

        An uninterrupted word gives one correction of the whole word. An interrupted one is
        narrowed to the parts that change, with one correction for each source line they are on;
        markup between two changed parts is repeated in the suggestions.
        """
        word = self.text[start:end]
        if span := self.source_span(start, end):
            return [Correction(*span, word, tuple(suggestions))]
        offsets = self.offsets[start:end]
        if not suggestions or not offsets or NOT_IN_SOURCE in offsets:
            return []
        shares = [share_out(word, suggestion) for suggestion in suggestions]
        lines: list[list[int]] = []
        for index in (index for index in range(len(word)) if shares[0][index] != word[index]):
            gap = self.source[offsets[lines[-1][-1]] : offsets[index]] if lines else "\n"
            if "\n" in gap or "\r" in gap:
                lines.append([])
            lines[-1].append(index)
        return [self._correction(offsets, shares, line[0], line[-1]) for line in lines]

    def edited(self, edits: Iterable[Edit]) -> "Passage":
        """The passage with spans of its text replaced. Of overlapping edits the first wins."""
        parts: list[str] = []
        offsets = array("i")
        done = 0
        for start, end, replacement in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
            if start >= done:
                parts += self.text[done:start], replacement
                offsets.extend(self.offsets[done:start])
                offsets.extend([NOT_IN_SOURCE] * len(replacement))
            done = max(done, end)
        if not parts:
            return self
        offsets.extend(self.offsets[done:])
        text = "".join(parts) + self.text[done:]
        return Passage(text, self.start, self.end, offsets, self.source)

    def part(self, start: int, end: int) -> "Passage":
        offsets = self.offsets[start:end]
        present = [offset for offset in offsets if offset != NOT_IN_SOURCE] or [self.start]
        return Passage(self.text[start:end], present[0], present[-1] + 1, offsets, self.source)

    def _correction(
        self, offsets: Sequence[int], shares: list[list[str]], first: int, last: int
    ) -> Correction:
        gaps = [self.source[offsets[i] + 1 : offsets[i + 1]] for i in range(first, last)] + [""]
        start, end = offsets[first], offsets[last] + 1
        best = shares[0]
        suggestions = (
            "".join(map(str.__add__, share[first : last + 1], gaps))
            for share in shares
            # Others would need a change outside this span as well.
            if share[:first] == best[:first] and share[last + 1 :] == best[last + 1 :]
        )
        return Correction(start, end, self.source[start:end], tuple(suggestions))
