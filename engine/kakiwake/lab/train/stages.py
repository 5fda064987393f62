"""A build in stages, each kept on disk until something that it was made from changes."""

import json
import shutil
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from kakiwake.check.homophones.tables import digest
from kakiwake.progress import Progress

_RECORD = "stage.json"


class Stages:
    """A change to the code is not noticed: name the stage in `redo`."""

    def __init__(self, cache: Path, redo: Collection[str], progress: Progress) -> None:
        self._cache, self._redo, self._progress = cache, redo, progress

    def run(self, name: str, inputs: Iterable[Path], make: Callable[[Path], object]) -> Path:
        """The folder that `make` has filled, now or earlier. An input may be another stage."""
        folder = self._cache / name
        made_from = sorted(stamp_of(path) if path.is_dir() else digest(path) for path in inputs)
        is_kept = name not in self._redo and (folder / _RECORD).exists()
        if is_kept and json.loads((folder / _RECORD).read_bytes())["inputs"] == made_from:
            return folder
        self._progress(f"Building: {name}", 0, 0)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        # Written last, so that a stage that was cut short is made again.
        record = {
            "inputs": made_from,
            "outputs": {path.name: digest(path) for path in files_of(folder)},
        }
        (folder / _RECORD).write_text(json.dumps(record))
        return folder


def stamp_of(stage: Path) -> str:
    """Changes with what the stage holds, or was made from."""
    return digest(stage / _RECORD)


def files_of(stage: Path) -> list[Path]:
    return sorted(path for path in stage.iterdir() if path.name != _RECORD)
