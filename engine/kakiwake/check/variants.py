"""Tells a rival word from another way to spell the same one."""

import json
from itertools import permutations
from pathlib import Path

import kakiwake_resources
from kakiwake.language.script import kanji_of

_VARIANTS = kakiwake_resources.FOLDER / "variants.txt"


class Spellings:
    """Pairs are kept as their kanji alone, so that one entry serves every inflection."""

    def __init__(self, guide_pairs: Path) -> None:
        guide = json.loads(guide_pairs.read_bytes())
        self._contrasted = {tuple(pair) for pair in guide["contrasted"]}
        self._accepted = {tuple(pair) for pair in guide["covered"]}
        for line in _VARIANTS.read_text(encoding="utf-8").splitlines():
            self._accepted.update(permutations(map(kanji_of, line.partition("#")[0].split()), 2))

    def are_contrasted(self, written: str, other: str) -> bool:
        """Whether the usage guide teaches the difference."""
        return (kanji_of(written), kanji_of(other)) in self._contrasted

    def is_variant(self, written: str, other: str, *, same_lemma: bool) -> bool:
        """Whether `written` is fine even where `other` is what was meant."""
        ours, theirs = kanji_of(written), kanji_of(other)
        # Okurigana, or a kanji spelt out in kana: 受付け, けん引.
        if set(ours) <= set(theirs) or set(theirs) <= set(ours):
            return True
        if (ours, theirs) in self._accepted:
            return True
        if not same_lemma or (ours, theirs) in self._contrasted:
            return False
        # UniDic merges 異字同訓 with variants, in compounds too: 打ち合う and 撃ち合う.
        differing = (
            "".join(kanji for kanji in ours if kanji not in theirs),
            "".join(kanji for kanji in theirs if kanji not in ours),
        )
        return differing in self._accepted or differing not in self._contrasted
