"""What was open at the last exit comes back at the next start."""

import os
from pathlib import Path

from kakiwake.documents.folder_search import absolute_path
from kakiwake_desktop.controllers.file_commands import FileCommands
from kakiwake_desktop.settings import SettingsStore
from kakiwake_desktop.shelf import Shelf
from kakiwake_desktop.tabs import Tabs


class Session:
    def __init__(
        self, settings: SettingsStore, tabs: Tabs, shelf: Shelf, files: FileCommands
    ) -> None:
        self._settings, self._tabs, self._shelf, self._files = settings, tabs, shelf, files

    def keep(self) -> None:
        paths = (tab.manuscript.path for tab in self._tabs.all())
        self._settings.update(
            open_folder=str(self._shelf.work.folder) if self._shelf.work else "",
            open_files=[str(path) for path in paths if path],
            front_file=str(self._tabs.front.manuscript.path or ""),
        )

    def begin(self, paths: list[Path]) -> None:
        """Those that were named. With none, or only the last folder, what was open before."""
        last = self._settings.values
        if paths and [str(absolute_path(path)) for path in paths] != [last.open_folder]:
            self._files.open(paths)
            return
        names = [last.open_folder, *last.open_files, last.front_file]
        # What has been moved or deleted since is no fault.
        self._files.open([Path(name) for name in names if os.path.exists(name)], remember=False)  # noqa: PTH110
