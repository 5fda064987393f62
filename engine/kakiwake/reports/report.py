"""What every kind of report is made from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.finding import Finding, Kind
from kakiwake.documents.document import Document, Place
from kakiwake.documents.prose import Unchecked
from kakiwake.messages import Message

# Puts a message in the reader's language: `str`, or `messages.in_japanese`.
Say = Callable[[str], str]

KINDS: dict[Kind, Message] = {
    "homophone": Message("homophone"),
    "slip": Message("slip"),
    "term": Message("preferred spelling"),
}


class Located(NamedTuple):
    path: str
    # In code points, from 1.
    line: int
    column: int
    place: Place | None
    # With offsets in `source`, its line as it is written.
    finding: Finding
    source: str
    # The same, with offsets in its sentence, which has no markup.
    in_prose: Finding
    sentence: str

    @property
    def where(self) -> Message:
        return self.place.name if self.place else Message("line {line}", line=self.line)

    @property
    def verdict(self) -> Message:
        """Only a homophone's has a chance, since no other is an estimate."""
        if self.finding.kind != "homophone":
            return KINDS[self.finding.kind]
        verdict = Message("likely error") if self.finding.likely else Message("worth a look")
        return Message(
            "{verdict}, {chance}", verdict=verdict, chance=f"{self.finding.confidence:.0%}"
        )


@dataclass
class Report:
    """Fill it on the documents' thread. Any thread may then write it out."""

    paths: list[str] = field(default_factory=list)
    findings: list[Located] = field(default_factory=list)
    # What was not checked. Put `Search.notices()` and files that could not be read here too.
    notices: list[str] = field(default_factory=list)
    # Whether some file could not be read.
    failed: bool = False

    def add(self, path: str, document: Document, checked: CheckedDocument) -> None:
        """`path` is the name to show. `checked` may have been edited since `document` was read."""
        self.paths.append(path)
        self.findings += locate(path, document, checked)
        self.notices += notices_of(path, document, checked.text(), checked.unchecked() or ())
        if checked.share_checked() < 1:
            self.notices.append(
                Message(
                    "{path}: the check had not finished, so findings may be missing.", path=path
                )
            )


def locate(path: str, document: Document, checked: CheckedDocument) -> Iterator[Located]:
    for number, line in enumerate(checked.lines, 1):
        if not line.findings:
            continue
        prose = {
            shown.start: (finding, sentence.prose.text)
            for sentence, finding in line.verdicts or ()
            for shown in sentence.on_line(finding, line.text)
        }
        for finding in line.findings:
            column = finding.start + 1
            in_prose = prose.get(finding.start, (finding, line.text))
            place = document.place(number, column)
            yield Located(path, number, column, place, finding, line.text, *in_prose)


def notices_of(
    path: str, document: Document, text: str, unchecked: Iterable[Unchecked]
) -> Iterator[Message]:
    """What may be prose in a document and was not checked, with its place."""
    for cause in document.unread:
        yield Message("{place}: {cause}", place=path, cause=cause)
    line, done = 1, 0
    for start, end, cause in sorted(unchecked):
        line, done = line + text.count("\n", done, start), start
        place = f"{path}:{line}" if start < end else path
        if start < end and (named := document.place(line)):
            place = Message("{path} [{place}]", path=place, place=named.name)
        yield Message("{place}: {cause}", place=place, cause=cause)
