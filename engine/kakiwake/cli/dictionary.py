"""`kakiwake dictionary`."""

from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.options import Encoding
from kakiwake.cli.output import tell
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.errors import KakiwakeError

app = typer.Typer(help="List, install, import and remove dictionaries.", no_args_is_help=True)


@app.command("list")
def list_sources() -> None:
    """Show the dictionaries in use, with their credits and licences."""
    from kakiwake.dictionary.library import Library
    from kakiwake.dictionary.sources import BUILT_IN

    with Library() as library:
        installed, problems = library.sources(), library.problems()
    for source in installed:
        title = f"{source.key}: {source.name}" if source.key in BUILT_IN else source.name
        print(printable(title))
        for detail in filter(None, (source.credit, source.licence, source.url)):
            print(f"    {printable(detail)}")
    if missing := [source.name for source in BUILT_IN.values() if source not in installed]:
        print(f"\nNot installed: {', '.join(missing)}. See `kakiwake dictionary install --help`.")
    for problem in problems:
        tell(problem)


@app.command()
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

    with progress_bar() as progress:
        notes = build_dictionary(sources, progress, wlsp)
    for note in notes:
        tell(note)
    if notes:
        raise typer.Exit(2)
    list_sources()


@app.command("import")
def import_file(
    file: Annotated[
        Path, typer.Argument(help="A CSV or TSV file with word and definition columns.")
    ],
    encoding: Encoding = None,
) -> None:
    """Add a dictionary of your own, or update it."""
    from kakiwake.dictionary.user_dictionaries import import_dictionary

    source, senses = import_dictionary(file, encoding)
    print(printable(f"Imported {senses} sense{'s' * (senses != 1)} as “{source.name}”."))


@app.command()
def remove(name: Annotated[str, typer.Argument(help="A name that `list` shows.")]) -> None:
    """Remove a dictionary. The file that it was imported from is not touched."""
    from kakiwake.dictionary.install.build import remove_source
    from kakiwake.dictionary.library import Library
    from kakiwake.dictionary.sources import GUIDE

    with Library() as library:
        removable = [source for source in library.sources() if source != GUIDE]
    for source in removable:
        if name in (source.key, source.name, source.name_ja):
            remove_source(source)
            print(printable(f"Removed “{source.name}”."))
            return
    names = ", ".join(source.name for source in removable) or "none"
    raise KakiwakeError(f"Cannot remove “{name}”. Those that can be removed: {names}.")
