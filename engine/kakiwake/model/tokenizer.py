"""Text to the model's tokens. Normalisation happens here, and offsets lead back through it."""

import re
from pathlib import Path
from typing import Any, NamedTuple

import tokenizers

from kakiwake.language.words import split_words
from kakiwake.model.store import TOKENIZER, Manifest

_SURROGATE = re.compile("[\ud800-\udfff]")


class Tokens(NamedTuple):
    ids: tuple[int, ...]
    spans: list[tuple[int, int]]


class Tokenizer:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._subwords = tokenizers.Tokenizer.from_str(
            (folder / TOKENIZER).read_text(encoding="utf-8")
        )
        # Its cache is for words that recur. Unspaced Japanese only fills it with whole sentences.
        if hasattr(self._subwords.model, "_resize_cache"):
            self._subwords.model._resize_cache(0)
        if manifest.splits_words:
            splitter = tokenizers.pre_tokenizers.PreTokenizer.custom(_WordSplitter())
            self._subwords.pre_tokenizer = splitter

    def encode(self, text: str) -> Tokens:
        """Tokens without the special ones; a "<mask>" in the text is only text."""
        encoding = self._subwords.encode(_SURROGATE.sub("\ufffd", text), add_special_tokens=False)
        return Tokens(tuple(encoding.ids), encoding.offsets)


class _WordSplitter:
    def pre_tokenize(self, text: Any) -> None:
        text.split(lambda _, part: [part[word.start : word.end] for word in split_words(str(part))])
