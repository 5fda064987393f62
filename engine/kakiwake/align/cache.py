"""Word vectors kept on disk, so that a second run, or a resumed one, computes only what is new."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from kakiwake.errors import KakiwakeError
from kakiwake.folders import data_folder
from kakiwake.model.detector import Floats
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.vectors import Occurrence, word_vectors
from kakiwake.progress import Progress, no_progress

_STEP = "Computing word vectors"
_SCHEMA = "CREATE TABLE IF NOT EXISTS vector (key BLOB, layer, data, PRIMARY KEY (key, layer))"
# An interruption loses at most this much work: a few seconds.
_CHARACTERS_A_COMMIT = 8_000


class VectorCache:
    """Keyed by model, text, span and layer. Holds digests of the texts, not the texts."""

    def __init__(
        self, model: LanguageModel, folder: Path | None = None, progress: Progress = no_progress
    ) -> None:
        self.model = model
        self.folder = folder or data_folder() / "align-cache"
        self.progress = progress
        self.model_key = _model_key(model.name)

    def vectors(self, occurrences: Sequence[Occurrence], layers: Sequence[int]) -> Floats:
        """[occurrence, layer, hidden]. Layers count from 1, and -1 is the last."""
        layers = [self._counted_from_one(layer) for layer in layers]
        keys = {
            each: digest(self.model_key, each.text, each.start, each.end) for each in occurrences
        }
        path = self.folder / "vectors-1.sqlite"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=60)) as database:
                database.execute(_SCHEMA)
                self._fill(database, keys, layers)
                query = "SELECT data FROM vector WHERE key = ? AND layer = ?"
                data = b"".join(
                    database.execute(query, (keys[occurrence], layer)).fetchone()[0]
                    for occurrence in occurrences
                    for layer in layers
                )
        except (OSError, sqlite3.Error) as error:
            raise KakiwakeError(
                f"Cannot use the cache {path} ({error}). Delete it, or give another with --cache."
            ) from error
        shape = (len(occurrences), len(layers), -1 if data else 0)
        return np.frombuffer(data, np.float16).reshape(shape).astype(np.float32)

    def _fill(
        self, database: sqlite3.Connection, keys: dict[Occurrence, bytes], layers: list[int]
    ) -> None:
        query = "SELECT layer FROM vector WHERE key = ?"
        missing = [
            occurrence
            for occurrence, key in keys.items()
            if set(layers) - {layer for (layer,) in database.execute(query, (key,))}
        ]
        done = 0
        for chunk in _chunks(missing):
            self.progress(_STEP, done, len(missing))
            computed = word_vectors(self.model, chunk, layers).astype(np.float16)
            rows = [
                (keys[occurrence], layer, vector.tobytes())
                for occurrence, vectors in zip(chunk, computed, strict=True)
                for layer, vector in zip(layers, vectors, strict=True)
            ]
            with database:
                database.executemany("INSERT OR IGNORE INTO vector VALUES (?, ?, ?)", rows)
            done += len(chunk)

    def _counted_from_one(self, layer: int) -> int:
        if not 1 <= abs(layer) <= self.model.layers:
            raise KakiwakeError(
                f"{self.model.name} has no layer {layer}: give 1 to {self.model.layers}, "
                "or count back from -1."
            )
        return layer if layer > 0 else self.model.layers + 1 + layer


def digest(*values: object) -> bytes:
    """Of bytes, and of anything that JSON can hold."""
    text = json.dumps(values, default=lambda data: hashlib.sha256(data).hexdigest())
    return hashlib.blake2b(text.encode(), digest_size=16).digest()


def _model_key(name: str) -> str:
    """A model in a folder may be retrained and keep its name."""
    files = sorted(Path(name).iterdir()) if Path(name).is_dir() else []
    return digest(name, [(file.name, file.stat().st_mtime_ns) for file in files]).hex()


def _chunks(occurrences: Sequence[Occurrence]) -> Iterator[list[Occurrence]]:
    """A text's words stay together, to share a pass; texts of like length fill the batches."""
    by_text = defaultdict(list)
    for occurrence in occurrences:
        by_text[occurrence.text].append(occurrence)
    chunk: list[Occurrence] = []
    size = 0
    for text in sorted(by_text, key=len):
        chunk += by_text[text]
        size += len(text)
        if size >= _CHARACTERS_A_COMMIT:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
