"""Prepares the model and the dictionaries in the user's data folder."""

import errno
import shutil
from pathlib import Path

from filelock import FileLock, Timeout

from kakiwake.dictionary.install.build import build_dictionary
from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder
from kakiwake.messages import Message
from kakiwake.model.store import DEFAULT_MODEL, MODEL_FOLDER, model_folder, prepared_name
from kakiwake.progress import Progress, no_progress
from kakiwake.storage import system_cause

# The download and the export's scratch files at their peak, for a base-size model.
_SPACE_NEEDED_GB = 3
_STAGED, _RETIRED = f"{MODEL_FOLDER}.new", f"{MODEL_FOLDER}.old"


def set_up(
    model: str | None = None,
    sources: Path | None = None,
    progress: Progress = no_progress,
    *,
    wlsp: bool | None = None,
) -> list[Message]:
    """Returns notes for the user. With no model named, one that already works is kept,
    and one that is outdated or damaged is made again.
    """
    home = data_folder()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "setup.lock", timeout=0):
            _tidy(home)
            name = model or prepared_name(home / MODEL_FOLDER) or DEFAULT_MODEL
            notes = [] if model is None and _model_works() else _install(name, home, progress)
            missing = build_dictionary(sources, progress, wlsp, remark=notes.append)
            return notes + missing
    except Timeout:
        raise KakiwakeError(Message("Another set-up is running. Wait for it to finish.")) from None
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise _disk_full(home) from error
        raise KakiwakeError(
            Message(
                "Could not write to {home}: {cause}. Make it writable, or set KAKIWAKE_HOME to "
                "another folder.",
                home=home,
                cause=system_cause(error),
            )
        ) from error


def _model_works() -> bool:
    from kakiwake.model import runtime
    from kakiwake.model.language_model import LanguageModel

    try:
        manifest = LanguageModel("cpu").manifest
    except KakiwakeError:
        return False
    return not runtime.has_provider(runtime.CUDA) or manifest.has_float_graphs(model_folder())


def _install(name: str, home: Path, progress: Progress) -> list[Message]:
    try:
        from kakiwake.model.export.export import export_model
    except ImportError as error:
        raise KakiwakeError(
            Message(
                "Preparing a model needs {name}. From the source, run: pip install '.[export]'",
                name=error.name,
            )
        ) from error

    if shutil.disk_usage(home).free < _SPACE_NEEDED_GB * 1e9:
        raise _disk_full(home)
    try:
        (home / _STAGED).mkdir()
        export_model(name, home / _STAGED, progress)
        if (home / MODEL_FOLDER).exists():
            (home / MODEL_FOLDER).rename(home / _RETIRED)
        (home / _STAGED).rename(home / MODEL_FOLDER)
    finally:
        _tidy(home)
    return [Message("The model {name} is ready.", name=name)]


def _tidy(home: Path) -> None:
    """Undoes what a set-up that was cut short has left, even between its two renames."""
    if (home / _RETIRED).exists() and not (home / MODEL_FOLDER).exists():
        (home / _RETIRED).rename(home / MODEL_FOLDER)
    for folder in (home / _STAGED, home / _RETIRED):
        if folder.is_symlink():
            folder.unlink()
        shutil.rmtree(folder, ignore_errors=True)


def _disk_full(home: Path) -> KakiwakeError:
    return KakiwakeError(
        Message(
            "The disk holding {home} is too full. Free {needed} GB and run set-up again.",
            home=home,
            needed=_SPACE_NEEDED_GB,
        )
    )
