"""Cuts a tokenizer down to the tokens that Japanese text needs."""

import json
import re
from typing import Any

import tokenizers

from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message

# A vocabulary this small is one language's already.
_SMALL = 60_000
# Latin and other foreign pieces kept, commonest first; rarer words fall apart into them.
_FOREIGN_PIECES = 4_000
_WORD_START = re.compile("^(▁|##)")
_LATIN = re.compile("[A-Za-z]")


def splits_words(tokenizer: Any) -> bool:
    """Whether it is a BertJapaneseTokenizer, which has no `tokenizers` form of its own."""
    return getattr(tokenizer, "word_tokenizer_type", None) == "mecab"


def prune_tokenizer(tokenizer: Any) -> tuple[str, list[int]]:
    """The pruned tokenizer as JSON, and the old id of each of its tokens."""
    spec = json.loads(_backend(tokenizer).to_str())
    # Special tokens are put in by id, so that no text can spell one.
    spec.update(added_tokens=[], post_processor=None, truncation=None, padding=None)
    subwords = spec["model"]
    tokens = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    special = set(tokenizer.all_special_ids)
    if len(tokens) <= _SMALL or subwords["type"] == "BPE":
        kept = list(range(len(tokens)))
    else:
        # Ids up to the padding token's stay put: RoBERTa counts positions from it.
        kept = sorted(_useful(tokens) | special | set(range(tokenizer.pad_token_id)))
    if subwords["type"] == "Unigram":
        pieces = subwords["vocab"]
        subwords["vocab"] = [
            [f"\0{old}", 0.0] if old in special else pieces[old]
            for old in kept
            if old < len(pieces)
        ]
        subwords["unk_id"] = kept.index(subwords["unk_id"])
    elif subwords["type"] == "WordPiece":
        subwords["vocab"] = {tokens[old]: new for new, old in enumerate(kept)}
    return json.dumps(spec, ensure_ascii=False), kept


def _backend(tokenizer: Any) -> Any:
    if tokenizer.is_fast:
        return tokenizer.backend_tokenizer
    if not splits_words(tokenizer) or tokenizer.subword_tokenizer_type == "sentencepiece":
        name = type(tokenizer).__name__
        raise KakiwakeError(
            Message("This kind of {name} is not supported. Choose another model.", name=name)
        )
    prefix = "##" if tokenizer.subword_tokenizer_type == "wordpiece" else ""
    backend = tokenizers.Tokenizer(
        tokenizers.models.WordPiece(
            dict(tokenizer.vocab), unk_token=tokenizer.unk_token, continuing_subword_prefix=prefix
        )
    )
    lower = [tokenizers.normalizers.Lowercase()] if tokenizer.do_lower_case else []
    backend.normalizer = tokenizers.normalizers.Sequence([tokenizers.normalizers.NFKC(), *lower])
    return backend


def _useful(tokens: list[str]) -> set[int]:
    japanese, latin = [], []
    for index, token in enumerate(tokens):
        piece = _WORD_START.sub("", token)
        if piece.encode("euc_jis_2004", "ignore").decode("euc_jis_2004") != piece:
            continue
        is_foreign = _LATIN.search(piece) or any("\xc0" <= c < "\u2000" for c in piece)
        if len(piece) <= 1 or not is_foreign:
            japanese.append(index)
        elif piece.isascii():
            latin.append(index)
    return {*japanese, *latin[:_FOREIGN_PIECES]}
