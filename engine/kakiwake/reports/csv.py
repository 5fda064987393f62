"""Findings as a table that Excel opens rightly."""

import csv
import io
import re

from kakiwake.messages import Message
from kakiwake.reports.explanations import explain, visible
from kakiwake.reports.report import KINDS, Report, Say

_HEADER = (
    *(Message("File"), Message("Place"), Message("Line"), Message("Column"), Message("Kind")),
    *(Message("Written"), Message("Suggestions"), Message("Verdict"), Message("Sentence")),
    Message("Meanings"),
)
# A spreadsheet would run these as formulas. Japanese Excel also takes the full-width signs.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")


def as_csv(report: Report, say: Say = str) -> bytes:
    """UTF-8 with the BOM that Excel needs. What was not checked follows in rows of its own."""
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(say, _HEADER))
    for each in report.findings:
        found = each.in_prose
        row = (
            *(each.path, say(each.where), each.line, each.column, say(KINDS[found.kind])),
            *(found.word, "、".join(found.suggestions), say(each.verdict), each.sentence),
            "\n".join(explain(each).lines),
        )
        writer.writerow(_as_text(str(cell)) for cell in row)
    for notice in report.notices:
        kind = say(Message("Not checked"))
        writer.writerow(["", "", "", "", kind, "", "", "", _as_text(say(notice)), ""])
    return output.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return "'" * bool(_FORMULA.match(cell)) + visible(cell)
