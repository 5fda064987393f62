"""What is known of two spellings: rivals that people confuse, or variants of one word."""

import json
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import kakiwake_resources
from kakiwake.language.script import kanji_of


class Spellings:
    """Pairs are kept as their kanji alone, so that one entry serves every inflection."""

    def __init__(self, guide_pairs: Path) -> None:
        guide = json.loads(guide_pairs.read_bytes())
        self._contrasted = {tuple(pair) for pair in guide["contrasted"]}
        self._accepted = {tuple(pair) for pair in guide["covered"]}
        self._interchangeable: set[tuple[str, ...]] = set()
        for group in _rows("variants.txt"):
            self._accepted.update(permutations(map(kanji_of, group), 2))
        for group in _rows("variant-kanji.txt"):
            self._interchangeable.update(permutations(group, 2))
        self._slips = {
            (kanji_of(wrong), kanji_of(right)): int(tier)
            for tier, wrong, right in sorted(_rows("slips.txt"))
        }

    def slip_tier(self, written: str, meant: str) -> int:
        """How often people make this mistake, from 0 (not known) to 3 (daily)."""
        return self._slips.get((kanji_of(written), kanji_of(meant)), 0)

    def are_contrasted(self, written: str, other: str) -> bool:
        """Whether the usage guide teaches the difference."""
        return (kanji_of(written), kanji_of(other)) in self._contrasted

    def is_variant(self, written: str, other: str, *, same_lemma: bool) -> bool:
        """Whether `written` is fine even where `other` is what was meant."""
        ours, theirs = kanji_of(written), kanji_of(other)
        # Okurigana, or a kanji spelt out in kana: 受付け, けん引.
        if set(ours) <= set(theirs) or set(theirs) <= set(ours):
            return True
        pair = ours, theirs
        if pair in self._accepted:
            return True
        if pair in self._contrasted or pair in self._slips:
            return False
        differing = (
            "".join(kanji for kanji in ours if kanji not in theirs),
            "".join(kanji for kanji in theirs if kanji not in ours),
        )
        if differing in self._interchangeable:
            return True
        # UniDic's lemma merges 異字同訓 with variants, in compounds too: 打ち合う and 撃ち合う.
        return same_lemma and (differing in self._accepted or differing not in self._contrasted)


def _rows(name: str) -> Iterator[list[str]]:
    lines = (kakiwake_resources.FOLDER / name).read_text(encoding="utf-8").splitlines()
    return filter(None, (line.partition("#")[0].split() for line in lines))
