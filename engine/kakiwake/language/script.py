"""Japanese character classes."""

import re

KANJI_CLASS = "々〆\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
JAPANESE_CLASS = f"{KANJI_CLASS}ぁ-ゖァ-ヺー「」『』（）"
KANJI = re.compile(f"[{KANJI_CLASS}]")
_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def has_kanji(text: str) -> bool:
    return KANJI.search(text) is not None


def kanji_of(text: str) -> str:
    return "".join(KANJI.findall(text))


def to_hiragana(text: str) -> str:
    return text.translate(_KATAKANA_TO_HIRAGANA)


def shares_kanji(one: str, other: str) -> bool:
    return not set(kanji_of(one)).isdisjoint(other)
