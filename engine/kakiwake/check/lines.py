"""A document's lines, each with what has been found out about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from kakiwake.check.finding import Finding
from kakiwake.check.sentence import Sentence
from kakiwake.documents.markup.pieces import Include
from kakiwake.documents.prose import Unchecked

if TYPE_CHECKING:
    from kakiwake.check.homophones.judge import Suspicion

Suspicions = tuple["Suspicion", ...]


class Said(NamedTuple):
    """What a sentence gives by itself."""

    suspicions: Suspicions
    # Terms and slips, which need no weighing. Of two that overlap the first counts.
    sure: tuple[Finding, ...]


Suspects = tuple[tuple[Sentence, Said], ...]
# Each finding has its offsets in the prose of the sentence beside it.
Verdicts = tuple[tuple[Sentence, Finding], ...]


@dataclass(eq=False, slots=True)
class Line:
    """Its text never changes: an edit makes a new Line, so no result can land on other text."""

    text: str
    # Whether the next three are up to date, as far as this line's own text goes.
    outlined: bool = False
    # Whether the text can be outlined afresh from here.
    opens_stretch: bool = False
    sentences: tuple[Sentence, ...] = ()
    # What starts here, may be prose and is in no sentence, with offsets from the line's start.
    unchecked: tuple[Unchecked | Include, ...] = ()
    # Whether the judge has seen all the sentences.
    checked: bool = False
    # What it said of them, while it has seen only some.
    partly: dict[str, Said] | None = None
    # Those in which something was found or is suspected.
    suspects: Suspects = ()
    # What the pass over the whole document made of those. None while `findings` are older.
    verdicts: Verdicts | None = None
    # The verdicts that the user has not ignored, in order, with offsets in this line.
    findings: tuple[Finding, ...] = ()

    def own_prose(self) -> list[str]:
        """The sentences that start on this line."""
        return [sentence.prose.text for sentence in self.sentences if sentence.column >= 0]

    def finding_in_prose(self, sentence: Sentence, offset: int) -> Finding | None:
        found = (finding for each, finding in self.verdicts or () if each == sentence)
        return next((finding for finding in found if finding.start <= offset < finding.end), None)

    def forget_check(self) -> None:
        """Its findings stay until the next check, so that they do not blink."""
        self.checked, self.partly, self.suspects, self.verdicts = False, None, (), None

    def take_suspicions(self, said: Mapping[str, Said]) -> None:
        known = {**self.partly, **said} if self.partly else said
        seen = [each for each in self.sentences if each.prose.text in known]
        self.checked = len(seen) == len(self.sentences)
        self.partly = None if self.checked else {s.prose.text: known[s.prose.text] for s in seen}
        self.suspects = tuple((s, known[s.prose.text]) for s in seen if any(known[s.prose.text]))


class Splice(NamedTuple):
    """What an edit did to the lines."""

    first: int
    old: list[Line]
    new: list[Line]
    # Where the first new line begins to differ.
    column: int


def splice(lines: list[Line], first: int, stop: int, texts: Sequence[str]) -> Splice | None:
    """Put the texts in place of lines[first:stop], keeping the lines that stay the same."""
    old_texts = [line.text for line in lines[first:stop]]
    head = _shared(old_texts, texts)
    tail = _shared(old_texts[head:][::-1], texts[head:][::-1])
    first, stop = first + head, first + len(old_texts) - tail
    old, new = lines[first:stop], [Line(text) for text in texts[head : len(texts) - tail]]
    if not old and not new:
        return None
    lines[first:stop] = new
    if not new:
        # A deletion leaves no new line to show where the outline has changed.
        lines[min(first, len(lines) - 1)].outlined = False
    return Splice(first, old, new, _carry_findings(old, new))


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """How many lines or characters the two begin with in common."""
    shorter = min(len(one), len(other))
    return next((n for n in range(shorter) if one[n] != other[n]), shorter)


def _carry_findings(old: list[Line], new: list[Line]) -> int:
    """Keep those on either side of an edit until its recheck, so that they do not blink."""
    before, after = ("\n".join(line.text for line in lines) for lines in (old, new))
    head = _shared(before, after)
    if not any(line.findings for line in old):
        return head
    tail = _shared(before[head:][::-1], after[head:][::-1])
    kept = []
    start = 0
    for line in old:
        for finding in line.findings:
            if start + finding.end <= head:
                kept.append((start + finding.start, finding))
            elif start + finding.start >= len(before) - tail:
                kept.append((start + finding.start + len(after) - len(before), finding))
        start += len(line.text) + 1
    start = 0
    for line in new:
        line.findings = tuple(
            replace(finding, start=at - start, end=at - start + finding.end - finding.start)
            for at, finding in kept
            if start <= at < start + len(line.text)
        )
        start += len(line.text) + 1
    return head
