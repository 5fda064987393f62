"""The quick fixes of a finding: its suggestions, and the ways to dismiss it."""

from collections.abc import Iterator

from lsprotocol import types

from kakiwake.check.finding import Finding
from kakiwake.check.ignores import Scope
from kakiwake.messages import Message
from kakiwake.server.client import Client
from kakiwake.server.diagnostics import of_finding
from kakiwake.server.open_document import OpenDocument

IGNORE = "kakiwake.ignore"
ADD_WORD = "kakiwake.addWord"


def actions_in(
    document: OpenDocument, span: types.Range, client: Client
) -> Iterator[types.CodeAction]:
    """For each finding that the span touches, as a caret just after a word does."""
    lines = document.checked.lines
    for number in range(span.start.line, min(span.end.line + 1, len(lines))):
        if findings := document.findings_on(number):
            text = lines[number].text
            start = client.column(text, span.start) if number == span.start.line else 0
            end = client.column(text, span.end) if number == span.end.line else len(text)
            for finding in findings:
                if finding.start <= end and start <= finding.end:
                    yield from _actions(document, number, finding, client)


def _actions(
    document: OpenDocument, number: int, finding: Finding, client: Client
) -> Iterator[types.CodeAction]:
    diagnostic = of_finding(number, document.checked.lines[number].text, finding, client)

    def action(title: Message) -> types.CodeAction:
        return types.CodeAction(client.say(title), types.CodeActionKind.QuickFix, [diagnostic])

    word = finding.word
    for rank, suggestion in enumerate(finding.suggestions):
        fix = action(
            Message("Change {word} to {suggestion}", word=word, suggestion=suggestion)
            if suggestion
            else Message("Delete {word}", word=word)
        )
        fix.edit = _edit(document, types.TextEdit(diagnostic.range, suggestion), client)
        fix.is_preferred = rank == 0 and finding.likely
        yield fix
    for title, command, arguments in _dismissals(document, number, finding):
        dismissal = action(title)
        dismissal.command = types.Command(
            title=dismissal.title, command=command, arguments=[document.uri, *arguments]
        )
        yield dismissal


def _dismissals(
    document: OpenDocument, number: int, finding: Finding
) -> Iterator[tuple[Message, str, list[object]]]:
    word = finding.word
    for scope, title in (
        (Scope.ONCE, Message("Ignore {word} here", word=word)),
        (Scope.DOCUMENT, Message("Ignore {word} in this document", word=word)),
        (Scope.ALWAYS, Message("Always ignore {word}", word=word)),
    ):
        yield title, IGNORE, [scope.value, number, finding.start, word]
    if document.work and finding.kind != "slip" and (found := document.in_prose(number, finding)):
        whole = found[1].word
        yield Message("Add {word} to this work's words", word=whole), ADD_WORD, [whole]


def _edit(document: OpenDocument, edit: types.TextEdit, client: Client) -> types.WorkspaceEdit:
    if not client.checks_versions:
        return types.WorkspaceEdit(changes={document.uri: [edit]})
    named = types.OptionalVersionedTextDocumentIdentifier(
        uri=document.uri, version=document.version
    )
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(named, [edit])])
