"""How the detector is shown a word or a gap, the same in training and in checking."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from kakiwake.language.script import has_kanji, kanji_of
from kakiwake.model.tokenizer import Tokenizer, Tokens

# Stands in a text for a word that is masked. No vocabulary has it, so it becomes the unknown token,
# together with any unknown character beside it.
GAP = "\ue000"
MOST_PIECES = 3


class Pieces(NamedTuple):
    """A word as the detector's head reads it."""

    # Its tokens that hold kanji: an ending says nothing of which word it is.
    ids: tuple[int, ...]
    # Finds its own trained vector, which its inflections share.
    key: int


def word_pieces(tokenizer: Tokenizer, word: str) -> Pieces:
    # After a gap, as inside a sentence: at the start, it would get the mark of a space.
    tokens = tokenizer.encode(text := GAP + word)
    own = [(id_, text[start:end]) for id_, (start, end) in zip(*tokens, strict=True) if end > 1]
    ids = [id_ for id_, piece in own if has_kanji(piece)] or [id_ for id_, _ in own]
    return Pieces(tuple(ids[:MOST_PIECES]), zlib.crc32((kanji_of(word) or word).encode()))


def with_masks(tokenizer: Tokenizer, text: str, mask: int) -> Tokens:
    """The text's tokens, with a mask for each gap."""
    ids, spans = tokenizer.encode(text)
    last = {end: at for at, (start, end) in enumerate(spans) if GAP in text[start:end]}.values()
    return Tokens(tuple(mask if at in last else id_ for at, id_ in enumerate(ids)), spans)


def tokens_over(spans: Sequence[tuple[int, int]], start: int, end: int) -> list[int]:
    return [at for at, (first, stop) in enumerate(spans) if first < end and stop > start]
