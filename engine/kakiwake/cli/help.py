"""The help and usage errors of a writer's commands, in the locale's language.

Their docstrings and `help=` texts are translated by `messages/help.toml`. Typer's own layout
cannot be translated, and takes a Japanese character for one column.
"""

import inspect
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import typer
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from typer.core import TyperCommand, TyperGroup

from kakiwake.cli import DEVELOPERS_COMMANDS
from kakiwake.cli.language import in_language, speaks_japanese
from kakiwake.cli.output import tell
from kakiwake.cli.terminal import allow_japanese_output
from kakiwake.messages import Message, from_catalogue

Row = tuple[str, str]


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _refusing_wrong_usage(ctx):
            return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        return _page(self, ctx, {})


class Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        allow_japanese_output()
        if not args:
            typer.echo(self.get_help(ctx), err=True)
            raise typer.Exit(2)
        with _refusing_wrong_usage(ctx):
            return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        with _refusing_wrong_usage(ctx):
            return super().resolve_command(ctx, args)

    def get_help(self, ctx: Any) -> str:
        writers, developers = Message("Commands"), Message("Commands for developers")
        sections: dict[str, list[Row]] = {writers: [], developers: []}
        for name, command in self.commands.items():
            heading = developers if name in DEVELOPERS_COMMANDS else writers
            if not command.hidden:
                sections[heading].append((name, _translated(command.help).partition("\n")[0]))
        return _page(self, ctx, sections)


@contextmanager
def _refusing_wrong_usage(ctx: Any) -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        tell(Message("Wrong usage: {cause}", cause=error.format_message()))
        tell(Message("See `{command} --help`.", command=ctx.command_path))
        raise typer.Exit(2) from error


def _page(command: TyperCommand | TyperGroup, ctx: Any, sections: dict[str, list[Row]]) -> str:
    page = io.StringIO()
    console = Console(
        file=page, width=Console().width, markup=False, emoji=False, color_system=None
    )
    arguments = list(_parameters(command, ctx, "argument"))
    operands = ["COMMAND ..."] if sections else [name for name, _ in arguments]
    usage = " ".join([ctx.command_path, "[OPTIONS]", *operands])
    console.print(in_language(Message("Usage: {usage}", usage=usage)))
    console.print(Padding(_translated(command.help), (1, 0, 0, 2)))
    parameters: dict[str, list[Row]] = {
        Message("Arguments"): arguments,
        Message("Options"): list(_parameters(command, ctx, "option")),
    }
    for heading, rows in (parameters | sections).items():
        if rows:
            console.print(f"\n{in_language(heading)}:")
            console.print(Padding(_table(rows), (0, 0, 0, 2)))
    return "\n".join(line.rstrip() for line in page.getvalue().splitlines())


def _parameters(command: TyperCommand | TyperGroup, ctx: Any, kind: str) -> Iterator[Row]:
    parameter: Any
    for parameter in command.get_params(ctx):
        if parameter.param_type_name != kind or not (record := parameter.get_help_record(ctx)):
            continue
        text = _translated(parameter.help)
        if parameter is command.get_help_option(ctx):
            text = Message("Show this help.")
        elif parameter.default not in (None, False):
            text = Message("{text} (default: {value})", text=text, value=parameter.default)
        name = record[0] if kind == "option" else parameter.metavar or parameter.name.upper()
        yield name, in_language(text)


def _table(rows: Iterable[Row]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(max_width=32, overflow="fold")
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _translated(text: str | None) -> str:
    english = inspect.cleandoc(text or "")
    return from_catalogue(english) if speaks_japanese() else english
