"""Loads a PyTorch model from the hub or a folder."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
# Otherwise transformers asks the hub to convert a model that has no safetensors file.
os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"

import transformers
from huggingface_hub.constants import HF_HUB_CACHE

from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.model.store import DEFAULT_MODEL, DEFAULT_REVISION
from kakiwake.progress import Progress, no_progress

_FAMILIES = {"bert", "roberta", "xlm-roberta", "camembert"}


def load_pretrained(name: str, progress: Progress = no_progress) -> tuple[Any, Any]:
    """The masked language model, ready for inference, and its tokenizer."""
    library: Any = transformers
    library.logging.set_verbosity_error()
    source = {"revision": DEFAULT_REVISION} if name == DEFAULT_MODEL else {}
    try:
        with _reporting_download(name, progress):
            config, _ = library.PretrainedConfig.get_config_dict(name, **source)
            if (family := config["model_type"]) not in _FAMILIES:
                raise KakiwakeError(
                    Message(
                        "{name} is a {family} model. Only BERT and RoBERTa models can be used.",
                        name=name,
                        family=family,
                    )
                )
            tokenizer = library.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False, **source
            )
            model, report = library.AutoModelForMaskedLM.from_pretrained(
                name,
                attn_implementation="eager",
                dtype="float32",
                output_loading_info=True,
                **source,
            )
            if report["missing_keys"]:
                raise KakiwakeError(
                    Message(
                        "{name} has no trained fill-mask head. Choose another model.", name=name
                    )
                )
    except KakiwakeError:
        raise
    except Exception as error:  # The hub client and the file readers raise many kinds.
        cause = str(error).strip().partition("\n")[0]
        raise KakiwakeError(
            Message(
                "Could not load the model {name}: {cause}\nCheck the name, the connection and the "
                "free disk space and run set-up again, or give a downloaded model with --model "
                "FOLDER.",
                name=name,
                cause=cause,
            )
        ) from error
    return model.eval(), tokenizer


@contextmanager
def _reporting_download(name: str, progress: Progress) -> Iterator[None]:
    """The hub client has no callback for bytes, so this watches its cache grow."""
    blobs = Path(HF_HUB_CACHE, "models--" + name.replace("/", "--"), "blobs")
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(1):
            with suppress(OSError):
                size = sum(blob.stat().st_size for blob in blobs.iterdir()) // 10**6
                step = Message("Fetching the model ({size} MB)", size=size)
                progress(step, 0, 0)

    progress(Message("Fetching the model"), 0, 0)
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
