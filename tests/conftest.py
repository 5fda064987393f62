import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"

import kakiwake.model.runtime  # noqa: F401  (before Qt, as in the program)
import kakiwake_resources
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


@pytest.fixture
def japanese_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    monkeypatch.delenv("LANGUAGE")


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
    from kakiwake.model.export.export import export_model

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
def checker(language_model, tmp_path_factory):
    from kakiwake import Checker

    # A session's fixtures are made before `home`, and the user may have refitted the weights.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KAKIWAKE_HOME", str(tmp_path_factory.mktemp("home")))
        return Checker(model=language_model)


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A random BERT with the tokenizer of Tohoku's Japanese models."""
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("山田 太郎")
    characters = sorted(set((kakiwake_resources.FOLDER / "calibration.txt").read_text("utf-8")))
    characters = [character for character in characters if character.strip()]
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "問題", "##ト", "アパ", "kg"]
    vocabulary = dict.fromkeys(vocabulary + characters + ["##" + c for c in characters])
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    transformers.BertJapaneseTokenizer(
        folder / "vocab.txt", word_tokenizer_type="mecab", mecab_kwargs={"mecab_dic": "unidic_lite"}
    ).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.2,
    )
    transformers.BertForMaskedLM(config).save_pretrained(folder)
    return folder
