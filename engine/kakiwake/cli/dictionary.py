"""`kakiwake dictionary`."""

from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.help import Command, Group
from kakiwake.cli.language import in_language
from kakiwake.cli.options import Encoding
from kakiwake.cli.output import show, tell
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.messages import Message

app = typer.Typer(cls=Group, help="List, install, import and remove dictionaries.")


@app.command("list", cls=Command)
def list_sources() -> None:
    """Show the dictionaries in use, with their credits and licences."""
    from kakiwake.dictionary.library import Library
    from kakiwake.dictionary.sources import BUILT_IN

    with Library() as library:
        installed, problems = library.sources(), library.problems()
    for source in installed:
        name = in_language(source.title)
        show(f"{source.key}: {name}" if source.key in BUILT_IN else name)
        for detail in filter(None, (source.credit, source.licence, source.url)):
            print(f"    {printable(detail)}")
    if missing := [in_language(each.title) for each in BUILT_IN.values() if each not in installed]:
        print()
        show(
            Message(
                "Not installed: {names}. See `kakiwake dictionary install --help`.",
                names=", ".join(missing),
            )
        )
    for problem in problems:
        tell(problem)


@app.command(cls=Command)
def install(
    sources: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Use this folder's files (default: KAKIWAKE_SOURCES)."),
    ] = None,
    wlsp: Annotated[
        bool | None,
        typer.Option(help="Include the non-commercial 分類語彙表 or not. The choice is kept."),
    ] = None,
) -> None:
    """Download the dictionaries that are missing, or read them from a folder."""
    from kakiwake.dictionary.install.build import build_dictionary

    remarks: list[Message] = []
    with progress_bar() as progress:
        notes = build_dictionary(sources, progress, wlsp, remarks.append)
    for note in remarks + notes:
        tell(note)
    if notes:
        raise typer.Exit(2)
    list_sources()


@app.command("import", cls=Command)
def import_file(
    file: Annotated[
        Path,
        typer.Argument(help="A Yomitan zip, or a CSV or TSV with word and definition columns."),
    ],
    encoding: Encoding = None,
) -> None:
    """Add a dictionary of your own, or update it."""
    from kakiwake.dictionary.user_dictionaries import import_dictionary

    source, senses = import_dictionary(file, encoding)
    count = Message("1 sense") if senses == 1 else Message("{count} senses", count=senses)
    show(Message("Imported {senses} as “{name}”.", senses=count, name=source.name))


@app.command(cls=Command)
def remove(name: Annotated[str, typer.Argument(help="A name that `list` shows.")]) -> None:
    """Remove a dictionary. The file that it was imported from is not touched."""
    from kakiwake.dictionary.install.build import remove_named

    show(Message("Removed “{name}”.", name=remove_named(name).title))


@app.command(cls=Command, hidden=True)
def pack_jmdict(database: Path, output: Path) -> None:
    """Rebuild the shipped JMdict table from jamdict's database."""
    from kakiwake.dictionary.install import jmdict_table

    print(printable(f"{jmdict_table.pack_jmdict(database, output):,} entries: {output}"))
