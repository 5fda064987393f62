"""The user's preferences, kept in one versioned file."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, get_args, get_origin, get_type_hints

from PySide6.QtCore import QObject, Signal

from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder
from kakiwake.storage import damage_error, read_versioned_json, write_versioned_json

VERSION = 1
FONT_SIZES = range(8, 49)
LINE_SPACINGS = range(130, 261)
_RANGES = {"font_size": FONT_SIZES, "line_spacing": LINE_SPACINGS}
_RECENT_FILES = 10


@dataclass(frozen=True)
class Settings:
    language: Literal["system", "ja", "en"] = "system"
    theme: Literal["system", "light", "dark"] = "system"
    sensitivity: Literal["low", "normal", "high"] = "normal"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    # Empty for the best Japanese font on this computer.
    font_family: str = ""
    font_size: int = 13
    # Per cent of the font size.
    line_spacing: int = 190
    hover: Literal["words", "marks"] = "words"
    show_findings: bool = True
    group_findings: bool = True
    sample_shown: bool = False
    geometry: str = ""
    recent_files: list[str] = field(default_factory=list)
    # What was open at the last exit.
    open_folder: str = ""
    open_files: list[str] = field(default_factory=list)
    open_carets: list[int] = field(default_factory=list)
    front_file: str = ""


class SettingsStore(QObject):
    """A file that cannot be read is left as it is, and `problem` says why."""

    changed = Signal()
    failed = Signal(object)  # the KakiwakeError

    def __init__(self) -> None:
        super().__init__()
        self._path = data_folder() / "settings.json"
        self.values = Settings()
        self.problem: KakiwakeError | None = None
        try:
            self.values = self._read()
        except KakiwakeError as error:
            self.problem = error

    def update(self, **changes: Any) -> None:
        updated = replace(self.values, **changes)
        if updated == self.values:
            return
        self.values = updated
        try:
            # Read again, to keep what another Kakiwake process has changed.
            stored = asdict(replace(self._read(), **changes))
            write_versioned_json(self._path, VERSION, stored, private=True)
        except KakiwakeError as error:
            if self.problem is None:
                self.problem = error
                self.failed.emit(error)
        self.changed.emit()

    def remember_file(self, path: str) -> None:
        others = [known for known in self.values.recent_files if known != path]
        self.update(recent_files=[path, *others][:_RECENT_FILES])

    def _read(self) -> Settings:
        stored = read_versioned_json(self._path, VERSION) or {}
        kinds = get_type_hints(Settings)
        known = {name: stored[name] for name in kinds if name in stored}
        for name, value in known.items():
            if not _is_a(value, kinds[name]) or (name in _RANGES and value not in _RANGES[name]):
                raise damage_error(self._path, f"{name}: {value!r}")
        return Settings(**known)


def _is_a(value: object, kind: Any) -> bool:
    if get_origin(kind) is Literal:
        return value in get_args(kind)
    if get_origin(kind) is list:
        return isinstance(value, list) and all(_is_a(item, *get_args(kind)) for item in value)
    return type(value) is kind
