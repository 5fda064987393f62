"""Puts the commands together, and turns their failures into exit code 2."""

import sys
import traceback

import typer

from kakiwake.cli import align, check, dictionary, doctor, evaluate, fit, lookup, setup
from kakiwake.cli.terminal import allow_japanese_output, printable
from kakiwake.errors import KakiwakeError

_HELP = "Finds Japanese homophone mistakes. `kakiwake FILE...` or no argument opens the editor."
_FAILURE = 2

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(help=_HELP)(allow_japanese_output)
app.command()(setup.setup)
app.command()(check.check)
app.command()(lookup.lookup)
app.command()(doctor.doctor)
app.add_typer(dictionary.app, name="dictionary")
app.add_typer(align.app, name="align")
app.add_typer(evaluate.app, name="evaluate")
app.add_typer(fit.app, name="fit")


def main(arguments: list[str]) -> int:
    try:
        app(arguments, prog_name="kakiwake")
    except SystemExit as stop:
        return int(stop.code or 0)
    except (KakiwakeError, OSError) as error:
        print("\n".join(map(printable, str(error).splitlines())), file=sys.stderr)
    except ModuleNotFoundError as error:
        print(
            f"This command needs {error.name}. Install Kakiwake from its source with "
            "`pip install '.[fit]'`.",
            file=sys.stderr,
        )
    except Exception:
        # Python's own exit code for a crash is 1, which here means "findings".
        traceback.print_exc()
    return _FAILURE
