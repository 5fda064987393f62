"""What is known of two spellings: rivals that people confuse, or variants of one word."""

import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import kakiwake_resources
from kakiwake.check.homophones.lexicon import Lexicon
from kakiwake.check.homophones.tables import SLIPS, VARIANT_KANJI, VARIANTS
from kakiwake.language.script import has_kanji, kanji_of

# A spelling this far below its word's usual one, in log10 uses, is no longer a normal choice.
RARER_SPELLING = 1.3
# 書かろう has the longest ending that the tagger leaves on a word.
_LONGEST_ENDING = 3


class Spellings:
    """Rivals are kept as their kanji alone, so that one entry serves a word's whole family.

    Variants are kept as words: 抑えつける may be 押さえつける, but 抑える is not 押さえる.
    """

    def __init__(self, guide_pairs: Path, lexicon: Lexicon) -> None:
        guide = json.loads(guide_pairs.read_bytes())
        self._lexicon = lexicon
        self._contrasted = {tuple(pair) for pair in guide["contrasted"]}
        self._accepted: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        variants = (pair for group in list_rows(VARIANTS) for pair in permutations(group, 2))
        for written, other in (*guide["covered"], *variants):
            self._accepted[kanji_of(written), kanji_of(other)].append((written, other))
        self._interchangeable = {
            pair for group in list_rows(VARIANT_KANJI) for pair in permutations(group, 2)
        }
        self._slips = {
            (kanji_of(wrong), kanji_of(right)): int(tier)
            for tier, wrong, right in sorted(list_rows(SLIPS))
        }

    def slip_tier(self, written: str, meant: str) -> int:
        """How often people make this mistake, from 0 (not known) to 3 (daily)."""
        return self._slips.get((kanji_of(written), kanji_of(meant)), 0)

    def are_contrasted(self, written: str, other: str) -> bool:
        """Whether the usage guide teaches the difference."""
        return (kanji_of(written), kanji_of(other)) in self._contrasted

    def is_variant(self, written: str, other: str, *, same_lemma: bool) -> bool:
        """Whether `written` is fine even where `other` is what was meant."""
        pair = ours, theirs = kanji_of(written), kanji_of(other)
        if ours == theirs or self._is_listed_variant(written, other, same_lemma=same_lemma):
            return True
        if self._is_confused(pair):
            return False
        # A kanji spelt out in kana: けん引.
        if set(ours) <= set(theirs) or set(theirs) <= set(ours):
            return True
        differing = (
            "".join(kanji for kanji in ours if kanji not in theirs),
            "".join(kanji for kanji in theirs if kanji not in ours),
        )
        if differing in self._interchangeable:
            return True
        if not same_lemma or self._is_misspelt(written, other, differing[0]):
            return False
        # UniDic's lemma merges 異字同訓 with variants, in compounds too: 打ち合う and 撃ち合う.
        return differing in self._accepted or differing not in self._contrasted

    def is_variant_within(self, before: str, written: str, other: str, after: str) -> bool:
        """The tagger cuts many a listed word in two: 無 and 気味 are 不気味."""
        return any(
            self._is_listed_variant(head + written + tail, head + other + tail, same_lemma=False)
            for head, tail in {(before, ""), ("", after), (before, after)} - {("", "")}
        )

    def _is_listed_variant(self, written: str, other: str, *, same_lemma: bool) -> bool:
        pair = kanji_of(written), kanji_of(other)
        if pair not in self._accepted:
            return False
        # 開く may stand for 明く, but 開け and 明け are more likely forms of 開ける and 明ける.
        stem = self._lexicon.verb_of(written)[:-1] if self._is_confused(pair) else ""
        return any(
            _is_form_of(written, word, same_lemma=same_lemma)
            and _is_form_of(other, variant, same_lemma=same_lemma)
            and word.startswith(stem)
            for word, variant in self._accepted[pair]
        )

    def _is_confused(self, pair: tuple[str, str]) -> bool:
        return pair in self._contrasted or pair in self._slips

    def _is_misspelt(self, written: str, usual: str, own_kanji: str) -> bool:
        """UniDic lists 還歴 under 還暦. Old spellings (聯絡) differ in having a rare kanji."""
        return (
            len(written) == len(kanji_of(written)) == len(kanji_of(usual)) > 1
            and len(own_kanji) == 1
            and self._lexicon.is_everyday(own_kanji)
            and self._lexicon.zipf(written) < self._lexicon.zipf(usual) - RARER_SPELLING
        )


def _is_form_of(surface: str, word: str, *, same_lemma: bool) -> bool:
    if has_kanji(word[-1]):
        # 元 may stand for 基, but 基づく is a word of its own.
        return surface.startswith(word) if same_lemma else surface == word
    stem = word[:-1]
    ending = len(surface) - len(stem)
    # Only a verb in る stands as its bare stem: 見 for 見る.
    return surface.startswith(stem) and (word[-1] != "る") <= ending <= _LONGEST_ENDING


def list_rows(name: str) -> Iterator[list[str]]:
    lines = (kakiwake_resources.FOLDER / name).read_text(encoding="utf-8").splitlines()
    return filter(None, (line.partition("#")[0].split() for line in lines))
