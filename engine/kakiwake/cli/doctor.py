"""`kakiwake doctor`."""

import time
from importlib.metadata import version

import typer

from kakiwake.cli.options import Device
from kakiwake.cli.terminal import printable
from kakiwake.folders import data_folder
from kakiwake.model.store import model_folder

_SAMPLE = "問題は以外と簡単だった。"


def doctor(device: Device = "auto") -> None:
    """Show the model, device, dictionaries and folders in use, and run one real check."""
    from kakiwake.check.checker import Checker
    from kakiwake.dictionary.library import Library

    _show("Kakiwake", version("kakiwake"))
    _show("Data folder", data_folder())
    with Library() as library:
        _show("Dictionaries", ", ".join(source.key for source in library.sources()))
        for problem in library.problems():
            _show("Problem", problem)
    _show("Model folder", model_folder())
    checker = Checker(device=device)
    _show("Model", checker.model.name)
    _show("Device", f"{checker.model.device.name} ({checker.model.device.reason})")
    _show("Weights", checker.notice if checker.notice else "fitted for this model")
    began = time.perf_counter()
    findings = checker.check(_SAMPLE)
    marks = ", ".join(f"{found.word} -> {found.suggestions[0]}" for found in findings)
    milliseconds = 1000 * (time.perf_counter() - began)
    _show("Check", f"{_SAMPLE} {marks or 'FAILED: nothing found'} ({milliseconds:.0f} ms)")
    if not findings:
        raise typer.Exit(2)


def _show(label: str, value: object) -> None:
    print(printable(f"{label + ':':14}{value}"))
