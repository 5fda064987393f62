"""Findings as tracked changes in a copy of a Word document, each with a comment."""

from collections.abc import Iterable

from kakiwake.documents.word_file import WordDocument
from kakiwake.documents.word_revisions import Proposal, with_proposals
from kakiwake.reports.explanations import credit, explain, summary, visible
from kakiwake.reports.report import Located, Say

AUTHOR = "Kakiwake"


def annotated(
    document: WordDocument,
    text: str,
    findings: Iterable[Located],
    say: Say = str,
    author: str = AUTHOR,
) -> bytes:
    """`findings` are in `text`, the document's text as it is now. Edits to it are not tracked."""
    proposals = [_proposal(document, each, say) for each in findings]
    return with_proposals(document, text, proposals, visible(author))


def _proposal(document: WordDocument, located: Located, say: Say) -> Proposal:
    finding, explanation = located.finding, explain(located)
    opening = say(summary(located))
    if finding.kind == "homophone":
        opening += f" ({say(located.verdict)})"
    # Its comment stands elsewhere, in the main text.
    if document.look(located.line).role in ("box", "note", "margin"):
        opening = f"[{say(located.where)}] {opening}"
    lines = [opening, *explanation.lines, *map(say, filter(None, [credit([explanation])]))]
    comment = [visible(line) for line in lines]
    return Proposal(located.line - 1, finding.start, finding.end, finding.suggestions[0], comment)
