import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import kakiwake.model.runtime  # noqa: F401  (before Qt, as in the program)
from kakiwake.errors import KakiwakeError
from kakiwake.model.store import DEFAULT_MODEL, MODEL_FOLDER, Manifest
from kakiwake.model.store import model_folder as users_model_folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
USERS_MODEL = users_model_folder()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test sees the user's data, and none downloads a dictionary by accident."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("KAKIWAKE_HOME", str(folder))
    monkeypatch.setenv("KAKIWAKE_SOURCES", str(tmp_path_factory.mktemp("no-sources")))
    return folder


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the third-party data in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory):
    """The real default model: the one set-up has made, or else one exported for this run."""
    folder = Path(os.environ.get("KAKIWAKE_TEST_MODEL", USERS_MODEL))
    try:
        if Manifest.read(folder).name == DEFAULT_MODEL:
            return folder
    except KakiwakeError:
        pass
    from kakiwake.prepare.export import export_model

    folder = tmp_path_factory.mktemp("model")
    export_model(DEFAULT_MODEL, folder)
    return folder


@pytest.fixture
def ready_home(home, model_folder):
    (home / MODEL_FOLDER).symlink_to(model_folder, target_is_directory=True)
    return home


@pytest.fixture(scope="session")
def language_model(model_folder):
    from kakiwake.model.language_model import LanguageModel

    return LanguageModel("cpu", model_folder)


@pytest.fixture(scope="session")
def checker(language_model):
    from kakiwake import Checker

    return Checker(model=language_model)
