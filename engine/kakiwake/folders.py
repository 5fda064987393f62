"""Where Kakiwake keeps things."""

import os
import sys
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The user's model, dictionaries, settings, ignore lists and drafts."""
    if home := os.environ.get("KAKIWAKE_HOME"):
        return Path(home).expanduser().absolute()
    return platformdirs.user_data_path("kakiwake", appauthor=False)


def prepared_path(name: str) -> Path:
    """What set-up made under this name: the user's own, or else the standalone bundle's."""
    own = data_folder() / name
    if not own.exists() and (bundle := getattr(sys, "_MEIPASS", None)):
        return Path(bundle) / "prepared" / name
    return own
