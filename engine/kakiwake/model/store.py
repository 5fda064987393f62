"""The files of a prepared model."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from kakiwake.errors import SetupNeededError
from kakiwake.folders import prepared_path
from kakiwake.messages import Message

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"
MODEL_FOLDER = "model"
QUANTISED_GRAPH = "quantised.onnx"
FLOAT_GRAPH = "float.onnx"
TOKENIZER = "tokenizer.json"
_MANIFEST = "manifest.json"
_VERSION = 1


@dataclass(frozen=True)
class Manifest:
    name: str
    # Of the weights: the same whether they came from the hub or from a folder.
    fingerprint: str
    layers: int
    # Tokens the model takes at once, the two special ones included.
    longest: int
    start_id: int
    end_id: int
    mask_id: int
    unknown_id: int
    # Whether MeCab cuts the text into words before the subword tokenizer sees it.
    splits_words: bool

    def write(self, folder: Path) -> None:
        text = json.dumps({"version": _VERSION, **asdict(self)}, indent=1)
        (folder / _MANIFEST).write_text(text, encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            fields = json.loads((folder / _MANIFEST).read_bytes())
            if fields.pop("version") != _VERSION:
                raise ValueError("it was prepared by another release")
            return cls(**fields)
        except FileNotFoundError:
            raise SetupNeededError(
                Message("No model has been prepared yet. Run `kakiwake setup`.")
            ) from None
        except (ValueError, KeyError, TypeError) as error:
            raise unusable(folder, error) from error


def unusable(folder: Path, cause: Exception) -> SetupNeededError:
    return SetupNeededError(
        Message(
            "The model in {folder} cannot be used ({cause}). Run `kakiwake setup` again.",
            folder=folder,
            cause=cause,
        )
    )


def model_folder() -> Path:
    return prepared_path(MODEL_FOLDER)
