"""Puts the commands together, and turns their failures into exit code 2."""

import traceback
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from typing import Annotated

import typer

from kakiwake.cli import align, annotate, check, dictionary, doctor, lookup, lsp, setup, spellings
from kakiwake.cli.help import Command, Group
from kakiwake.cli.language import in_language
from kakiwake.cli.output import tell
from kakiwake.errors import KakiwakeError
from kakiwake.log import log_failure, log_path
from kakiwake.messages import Message
from kakiwake.system_libraries import cure_for

_FAILURE = 2
# Their modules import the lab, which the bundle leaves out.
_LAB_COMMANDS = ("evaluate", "fit")

app = typer.Typer(
    cls=Group,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"kakiwake {version('kakiwake')}")
        raise typer.Exit


@app.callback()
def _kakiwake(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Finds Japanese homophone mistakes. `kakiwake FILE...` or no argument opens the editor."""


def _needs_the_source() -> None:
    raise KakiwakeError(
        Message(
            "This is a developer's command, which the standalone program leaves out. "
            "Install Kakiwake from its source with `pip install '.[fit]'`."
        )
    )


app.command(cls=Command)(check.check)
app.command(cls=Command)(spellings.spellings)
app.command(cls=Command)(annotate.annotate)
app.command(cls=Command)(lookup.lookup)
app.command(cls=Command)(setup.setup)
app.command(cls=Command)(doctor.doctor)
app.command(cls=Command)(lsp.lsp)
app.add_typer(dictionary.app, name="dictionary")
app.add_typer(align.app, name="align")
for _name in _LAB_COMMANDS:
    if find_spec("kakiwake.lab"):
        app.add_typer(import_module(f"kakiwake.cli.{_name}").app, name=_name)
    else:
        app.command(
            _name,
            help=Message("Not in the standalone program."),
            add_help_option=False,
            context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
        )(_needs_the_source)


def main(arguments: list[str]) -> int:
    try:
        app(arguments, prog_name="kakiwake")
    except SystemExit as stop:
        return int(stop.code or 0)
    except (KakiwakeError, OSError) as error:
        for line in in_language(error).splitlines():
            tell(line)
    except ModuleNotFoundError as error:
        tell(
            Message(
                "This command needs {name}. Install Kakiwake from its source with "
                "`pip install '.[fit]'`.",
                name=error.name,
            )
        )
    except Exception as error:
        tell((isinstance(error, ImportError) and cure_for(error)) or _reported(error))
    # Python's own exit code for a crash is 1, which here means "findings".
    return _FAILURE


def _reported(error: Exception) -> Message:
    traceback.print_exception(error)
    log_failure("running a command", error)
    return Message(
        "Kakiwake failed unexpectedly. For a bug report, {log} has the details and none of your "
        "text.",
        log=log_path(),
    )
