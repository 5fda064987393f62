"""Findings, and notices of what was not checked, as diagnostics."""

from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import DiagnosticSeverity as Severity

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.finding import Finding
from kakiwake.documents.prose import NO_JAPANESE
from kakiwake.messages import Message, bilingual, in_japanese
from kakiwake.server.client import Client
from kakiwake.server.open_document import OpenDocument

_SOURCE = "kakiwake"


def diagnostics(
    document: OpenDocument, client: Client, failure: str | None, problems: Iterable[str]
) -> list[types.Diagnostic]:
    """`failure` is why it cannot be checked, and `problems` are settings that cannot be read."""
    lines = document.checked.lines

    def at_the_top(said: str, severity: Severity, code: str) -> types.Diagnostic:
        place = client.range(0, lines[0].text, 0, 1)
        return _diagnostic(place, client.say(said), severity, code)

    if document.left_out:
        return [at_the_top(document.left_out, Severity.Hint, "unchecked")]
    found = [at_the_top(problem, Severity.Warning, "settings") for problem in problems]
    if failure:
        said = Message("Not checked: {cause}", cause=failure)
        found.append(at_the_top(said, Severity.Error, "unchecked"))
    found += [
        of_finding(number, line.text, finding, client)
        for number, line in enumerate(lines)
        for finding in line.findings
    ]
    return [*found, *_notices(document, client)]


def of_finding(number: int, line: str, finding: Finding, client: Client) -> types.Diagnostic:
    place = client.range(number, line, finding.start, finding.end)
    severity = Severity.Warning if finding.likely else Severity.Information
    diagnostic = _diagnostic(place, client.say(_verdict(finding)), severity, finding.kind)
    diagnostic.data = {
        "word": finding.word,
        "suggestions": list(finding.suggestions),
        "confidence": finding.confidence,
    }
    return diagnostic


def _verdict(finding: Finding) -> Message:
    shown = [each or Message("(delete)") for each in finding.suggestions]
    suggestions = bilingual(", ".join(shown), "、".join(map(in_japanese, shown)))
    if finding.kind == "term":
        reason = Message("this work prefers another spelling")
    elif finding.kind == "slip":
        reason = Message("looks like a slip in typing")
    else:
        reason = Message("likely error") if finding.likely else Message("worth a look")
    return Message(
        "{word} → {suggestions} ({reason})",
        word=finding.word,
        suggestions=suggestions,
        reason=reason,
    )


def _notices(document: OpenDocument, client: Client) -> Iterator[types.Diagnostic]:
    """Each on the first line of what it speaks of, so that pages are not underlined."""
    lines = document.checked.lines
    number = line_start = 0
    for start, end, cause, severity in sorted(_not_checked(document.checked)):
        while start > line_start + len(lines[number].text):
            line_start += len(lines[number].text) + 1
            number += 1
        place = client.range(number, lines[number].text, start - line_start, end - line_start)
        yield _diagnostic(place, client.say(cause), severity, "unchecked")


def _not_checked(checked: CheckedDocument) -> Iterator[tuple[int, int, Message, Severity]]:
    """What needs no mending is a hint, which editors keep out of their lists of problems."""
    if (unchecked := checked.unchecked()) is None:
        return
    for start, end, cause in unchecked:
        if cause is not NO_JAPANESE:
            yield start, end, cause, Severity.Information
        elif any(line.text.strip() for line in checked.lines):
            yield start, end, cause, Severity.Hint
    for start, end, path in checked.includes():
        cause = Message("{path} is a file of its own. Open it to check it.", path=path)
        yield start, end, cause, Severity.Hint


def _diagnostic(place: types.Range, text: str, severity: Severity, code: str) -> types.Diagnostic:
    return types.Diagnostic(range=place, message=text, severity=severity, code=code, source=_SOURCE)
