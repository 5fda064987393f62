"""`kakiwake annotate`: findings as tracked changes and comments in a copy of a .docx."""

from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.check import check_into
from kakiwake.cli.language import in_language
from kakiwake.cli.options import Device, SensitivityOption
from kakiwake.cli.output import refuse_to_overwrite, tell
from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.storage import write_atomically


def annotate(
    path: Annotated[
        Path, typer.Argument(metavar="IN.docx", help="The document, which is not changed.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT.docx", help="The copy to write.")
    ],
    author: Annotated[
        str, typer.Option(metavar="NAME", help="The name on the changes and comments.")
    ] = "Kakiwake",
    sensitivity: SensitivityOption = "normal",
    device: Device = "auto",
) -> None:
    """Copy a Word document, with each finding as a tracked change and a comment."""
    from kakiwake.check.work import Works
    from kakiwake.documents.files import open_document
    from kakiwake.documents.inputs import Input
    from kakiwake.documents.word_file import WordDocument
    from kakiwake.reports.report import Report
    from kakiwake.reports.word import annotated

    document = open_document(path)
    if not isinstance(document, WordDocument):
        raise KakiwakeError(
            Message(
                "{path} is not a Word document. `kakiwake check --format html` reports on any "
                "file.",
                path=path,
            )
        )
    refuse_to_overwrite([path], output)
    source = Input(str(path), document)
    (found,) = check_into(Report(), [(source, Works().open(source))], sensitivity, device)
    write_atomically(output, annotated(document, document.text, found, in_language, author))
    tell(Message("Wrote {path}. Findings: {count}.", path=output, count=len(found)))
