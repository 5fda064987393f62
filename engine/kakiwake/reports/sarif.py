"""Findings as SARIF 2.1.0, which code-scanning services show on a pull request."""

import json
import os
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from kakiwake.reports.explanations import summary
from kakiwake.reports.report import KINDS, Located, Report, Say

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


def as_sarif(report: Report, say: Say = str) -> bytes:
    rules = [{"id": kind, "shortDescription": {"text": say(name)}} for kind, name in KINDS.items()]
    notices = [{"level": "warning", "message": _message(say(each))} for each in report.notices]
    run = {
        "tool": {"driver": {"name": "Kakiwake", "version": version("kakiwake"), "rules": rules}},
        "invocations": [
            {"executionSuccessful": not report.failed, "toolExecutionNotifications": notices}
        ],
        "columnKind": "unicodeCodePoints",
        "results": [_result(each, say) for each in report.findings],
    }
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    return (json.dumps(log, indent=2) + "\n").encode()


def _result(located: Located, say: Say) -> dict[str, Any]:
    finding, file = located.finding, {"uri": _uri(located.path)}
    region = {
        "startLine": located.line,
        "startColumn": located.column,
        "endColumn": located.column + len(finding.word),
        "snippet": {"text": finding.word},
    }
    location: dict[str, Any] = {"physicalLocation": {"artifactLocation": file, "region": region}}
    result = {
        "ruleId": finding.kind,
        "level": "warning" if finding.likely else "note",
        "message": _message(say(summary(located))),
        "locations": [location],
        "properties": {"confidence": finding.confidence},
    }
    # In a .docx or a PDF the lines are not the file's own, so a tool must not edit by them.
    if located.place:
        location["message"] = _message(say(located.place.name))
    else:
        edits = (
            {"deletedRegion": region, "insertedContent": {"text": each}}
            for each in finding.suggestions
        )
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": file, "replacements": [edit]}]}
            for edit in edits
        ]
    return result


def _message(text: str) -> dict[str, str]:
    """In a message, square brackets would make a link."""
    return {"text": text.replace("[", r"\[").replace("]", r"\]")}


def _uri(name: str) -> str:
    path = Path(name)
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
