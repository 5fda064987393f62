"""`kakiwake doctor`."""

import time
from importlib.metadata import version

import typer
from rich.cells import cell_len

from kakiwake.cli.language import in_language
from kakiwake.cli.options import Device
from kakiwake.cli.terminal import printable
from kakiwake.folders import data_folder
from kakiwake.log import log_path
from kakiwake.messages import Message
from kakiwake.model.store import model_folder

_SAMPLE = "問題は以外と簡単だった。"
_LABEL_CELLS = 14


def doctor(device: Device = "auto") -> None:
    """Show the model, device, dictionaries and folders in use, and run one real check."""
    from kakiwake.check.checker import Checker
    from kakiwake.dictionary.library import Library

    _show("Kakiwake", version("kakiwake"))
    _show(Message("Data folder"), str(data_folder()))
    log = log_path()
    _show(Message("Failure log"), str(log) if log.exists() else Message("{log} (empty)", log=log))
    with Library() as library:
        _show(Message("Dictionaries"), ", ".join(source.key for source in library.sources()))
        for problem in library.problems():
            _show(Message("Problem"), problem)
    _show(Message("Model folder"), str(model_folder()))
    checker = Checker(device=device)
    _show(Message("Model"), checker.model.name)
    used = checker.model.device
    _show(Message("Device"), f"{used.name} ({in_language(used.reason)})")
    _show(Message("Weights"), checker.notice or Message("fitted for this model"))
    began = time.perf_counter()
    findings = checker.check(_SAMPLE)
    milliseconds = 1000 * (time.perf_counter() - began)
    marks = ", ".join(f"{found.word} -> {found.suggestions[0]}" for found in findings)
    outcome = marks or in_language(Message("FAILED: nothing found"))
    _show(Message("Check"), f"{_SAMPLE} {outcome} ({milliseconds:.0f} ms)")
    if not findings:
        raise typer.Exit(2)


def _show(label: str, value: str) -> None:
    label = f"{in_language(label)}:"
    print(printable(label + " " * max(1, _LABEL_CELLS - cell_len(label)) + in_language(value)))
