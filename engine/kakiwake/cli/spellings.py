"""`kakiwake spellings`: words that a work spells in more than one way."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kakiwake.cli.check_output import write_output
from kakiwake.cli.language import in_language
from kakiwake.cli.options import Encoding, Exclude, Format, Paths
from kakiwake.cli.output import as_shown, readable_json, tell
from kakiwake.messages import Message

if TYPE_CHECKING:
    from kakiwake.check.spellings.survey import SpellingGroup, Use
    from kakiwake.documents.inputs import Input

_PLACES_SHOWN = 3


def spellings(
    paths: Paths,
    output_format: Format = "text",
    encoding: Encoding = None,
    exclude: Exclude = None,
    every_place: Annotated[
        bool, typer.Option("--all", help="Print every place, not just the first few.")
    ] = False,
) -> None:
    """List words that are spelt in more than one way. They are not errors, so it exits 0."""
    from kakiwake.check.own_words import OwnWords
    from kakiwake.check.spellings.survey import Survey
    from kakiwake.check.work import Works
    from kakiwake.documents.inputs import read_inputs
    from kakiwake.documents.prose import notices, stretches
    from kakiwake.reports.report import notices_of

    works = Works()
    inputs = read_inputs(paths, encoding, "-", exclude or (), works.exclusions)
    sources = {source.name: source for source in inputs.documents}
    for problem in inputs.problems():
        tell(problem)
    for source in inputs.documents:
        unchecked = notices(stretches(source.text, source.markup))
        for notice in notices_of(source.name, source.document, source.text, unchecked):
            tell(notice)
    words = {word for source in inputs.documents for word in works.of(source).settings.words}
    texts = {name: (source.text, source.markup) for name, source in sources.items()}
    groups = Survey().groups(texts, OwnWords(words))
    if output_format == "json":
        rows = [_as_row(group, sources) for group in groups]
        write_output(readable_json(lambda dumps: "[" + ",\n ".join(map(dumps, rows)) + "]\n"))
    elif sources:
        shown = None if every_place else _PLACES_SHOWN
        write_output("".join(_as_text(group, sources, shown) for group in groups))
        tell(Message("Words spelt in more than one way: {count}.", count=len(groups)))
    raise typer.Exit(2 if inputs.failures else 0)


def _as_row(group: "SpellingGroup[str]", sources: Mapping[str, "Input"]) -> dict[str, Any]:
    return {
        "spellings": [
            {
                "text": spelling.text,
                "count": spelling.count,
                "places": [_place(use, sources) for use in spelling.uses],
            }
            for spelling in group.spellings
        ]
    }


def _place(use: "Use[str]", sources: Mapping[str, "Input"]) -> dict[str, Any]:
    line, column = sources[use.document].line_and_column(use.span[0])
    return {"path": use.document, "line": line, "column": column}


def _as_text(group: "SpellingGroup[str]", sources: Mapping[str, "Input"], shown: int | None) -> str:
    lines = [" / ".join(f"{each.text} ({each.count})" for each in group.spellings)]
    for spelling in group.spellings:
        for use in spelling.uses[:shown]:
            source = sources[use.document]
            line, column = source.line_and_column(use.span[0])
            place = source.document.place(line, column)
            named = f" [{in_language(place.name)}]" if place else ""
            lines.append(f"  {source.name}:{line}:{column}: {spelling.text}{named}")
        if shown and spelling.count > shown:
            lines.append("  ...")
    return "".join(f"{as_shown(line)}\n" for line in lines)
