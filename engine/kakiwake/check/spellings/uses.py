"""Where a word's spelling is a free choice, and how to write it in another."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import Postfix

from kakiwake.language.script import KANJI, has_kanji
from kakiwake.language.words import Word

HIRAGANA = re.compile("[ぁ-ゖ]+")
KATAKANA = re.compile("[ァ-ヺ][ァ-ヺー]*")
# By UniDic's headword. These are in kanji as things, and in either script after a modifier.
FORMAL_NOUNS = frozenset(["事", "時", "所", "物", "者", "方", "上", "内", "通り", "訳", "様"])
# These are in kanji as words of their own, and in either script after て.
_HELPERS = frozenset(["頂く", "欲しい"])
_HELPERS_IN_EVERY_USE = frozenset(["下さる", "貰う", "呉れる", "居る"])


def is_free_choice(words: Sequence[Word], index: int) -> bool:
    """Whether kanji or kana is a matter of taste here. It is not in 時が来た, or in 読んでみる."""
    analysis = words[index].analysis
    before = words[index - 1] if index else None
    if analysis.lemma in FORMAL_NOUNS:
        return before is not None and _modifies(before)
    after_te = before is not None and (
        before.surface in ("て", "で") and before.analysis.pos[1] == "接続助詞"
    )
    if analysis.lemma in _HELPERS:
        return after_te or (analysis.lemma == "頂く" and not (before and before.surface == "を"))
    if analysis.lemma == "言う":
        return not (before and before.surface in ("と", "って", "そう", "こう", "どう", "は"))
    if words[index].surface == "笑":
        # (笑) is a sign, and no spelling of 笑い.
        return False
    if analysis.lemma == "無い":
        return before is not None and before.surface in ("が", "の")
    helps = after_te and analysis.pos[1] == "非自立可能"
    return not helps or analysis.lemma in _HELPERS_IN_EVERY_USE


def heads_compound(words: Sequence[Word], index: int) -> bool:
    """Whether it is a noun whose okurigana custom may drop here, as 申込 does in 申込書."""
    word, after = words[index], words[index + 1 : index + 2]
    return bool(
        word.analysis.pos[0] == "名詞"
        and word.analysis.pos[2] != "副詞可能"
        and has_kanji(word.surface)
        and HIRAGANA.search(word.analysis.lemma)
        and after
        and after[0].start == word.end
        and after[0].analysis.pos[0] in ("名詞", "接尾辞")
        and KANJI.match(after[0].surface)
    )


def respell(written: str, reading: str, spelling: str, wanted: str) -> str:
    """A form of one spelling as that form of another: 分かっ, of 分かる, as わかっ."""
    if written == spelling:
        return wanted
    # The stem of 来る changes its sound.
    if HIRAGANA.fullmatch(wanted) and wanted.endswith("くる") and spelling.endswith("来る"):
        return reading
    ending = Postfix.similarity(spelling, wanted)
    return wanted[: len(wanted) - ending] + written[len(spelling) - ending :]


def _modifies(word: Word) -> bool:
    # The tagger confuses the two plain forms, which are spelt alike.
    plain = word.analysis.inflection.startswith(("連体形", "終止形"))
    return plain or word.surface == "の" or word.analysis.pos[0] == "連体詞"
