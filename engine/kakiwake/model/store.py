"""The files of a prepared model."""

import json
import zlib
from dataclasses import asdict, dataclass, field
from pathlib import Path

import kakiwake_resources
from kakiwake.errors import SetupNeededError
from kakiwake.folders import prepared_path
from kakiwake.messages import Message

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"
DEFAULT_REVISION = "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
# What turns the default model into the detector. Set-up merges them.
ADAPTERS = kakiwake_resources.FOLDER / "tables" / "detector.npz"
# Stands for them while checking, so that the bundle need not hold them.
ADAPTERS_CHECKSUM = ADAPTERS.with_suffix(".crc")
# After this many layers the detector has a first look, and leaves a sentence that looks sound.
GLANCE_LAYER = 6
MODEL_FOLDER = "model"
QUANTISED_GRAPH = "quantised.onnx"
FLOAT_GRAPH = "float.onnx"
# The detector's layers up to the glance, and those after it.
DETECTOR_GRAPHS = ("detector-lower.onnx", "detector-upper.onnx")
FLOAT_DETECTOR_GRAPHS = ("float-detector-lower.onnx", "float-detector-upper.onnx")
DETECTOR_HEAD = "detector-head.npz"
# Of all the quantised graphs.
WEIGHTS = "quantised.weights"
# For CUDA alone, so a model is whole without them.
FLOAT_GRAPHS = (FLOAT_GRAPH, *FLOAT_DETECTOR_GRAPHS)
TOKENIZER = "tokenizer.json"
_MANIFEST = "manifest.json"
_VERSION = 3


@dataclass(frozen=True)
class Manifest:
    name: str
    # Of the weights: the same whether they came from the hub or from a folder.
    fingerprint: str
    layers: int
    hidden: int
    tokens: int
    # Tokens the model takes at once, the two special ones included.
    longest: int
    start_id: int
    end_id: int
    mask_id: int
    unknown_id: int
    # Whether MeCab cuts the text into words before the subword tokenizer sees it.
    splits_words: bool
    # Where the tokens' embeddings start in `WEIGHTS`.
    table_offset: int = 0
    # The checksum of the adapters that its detector was made with; 0 if it has none.
    adapters: int = 0
    checksums: dict[str, int] = field(default_factory=dict)

    def verify(self, folder: Path) -> None:
        """A model with damaged weights still runs, and quietly finds less."""
        for name, expected in self.checksums.items():
            if name not in FLOAT_GRAPHS and checksum(folder / name) != expected:
                raise ValueError(Message("{name} is damaged", name=name))

    def has_float_graphs(self, folder: Path) -> bool:
        """Whether they are all there, and whole."""
        return all(
            (folder / name).exists() and checksum(folder / name) == expected
            for name, expected in self.checksums.items()
            if name in FLOAT_GRAPHS
        )

    def write(self, folder: Path) -> None:
        text = json.dumps({"version": _VERSION, **asdict(self)}, indent=1)
        (folder / _MANIFEST).write_text(text, encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            fields = json.loads((folder / _MANIFEST).read_bytes())
            if fields.pop("version") != _VERSION:
                raise _outdated(folder)
            manifest = cls(**fields)
            if manifest.adapters and manifest.adapters != int(ADAPTERS_CHECKSUM.read_bytes()):
                raise _outdated(folder)
            return manifest
        except FileNotFoundError:
            raise SetupNeededError(
                Message("No model has been prepared yet. Run `kakiwake setup`.")
            ) from None
        except (ValueError, KeyError, TypeError) as error:
            raise unusable(folder, error) from error


def prepared_name(folder: Path) -> str | None:
    """Which model the folder was made from, even if it is outdated or damaged."""
    try:
        return str(json.loads((folder / _MANIFEST).read_bytes())["name"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _outdated(folder: Path) -> SetupNeededError:
    return SetupNeededError(
        Message(
            "The model in {folder} was prepared for another release. Run `kakiwake setup`.",
            folder=folder,
        )
    )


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
