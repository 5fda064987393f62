"""Telling Japanese, and Japanese prose, from whatever else a file holds."""

import re

KANJI = "々〆〇ヶ㐀-䶿一-鿿\u2f00-\u2fd5\uf900-\ufaff\U00020000-\U0003ffff"
HIRAGANA = "ぁ-ゖ"
LETTERS = f"{KANJI}{HIRAGANA}ァ-ヺーｦ-ﾟ"
PUNCTUATION = "、。，．！？「」『』（）・…―"
JAPANESE = f"[{LETTERS}{PUNCTUATION}]"

_LETTER = re.compile(f"[{LETTERS}]")
_RUN = re.compile(f"[{LETTERS}、，][{LETTERS}、， ]{{3,}}")
_INFLECTED = re.compile(f"[{KANJI}] ?[{HIRAGANA}]")
_JAPANESE_LINE = re.compile(f"^[ \t\u3000]*+[「『{LETTERS}].*", re.MULTILINE)
_ENDED = re.compile(rf"(?:[。．！？!?」』]|[{LETTERS}] ?\.|。 ?[）)])\Z")
_HAS_SENTENCE = re.compile(rf"[。．！？]|[{LETTERS}\])] ?[.!?]|\A「.*」\Z")
# No line of a writer's own begins so.
_CONTINUES = re.compile("[、。，．」』）をんっゃゅょッャュョー々]")
_AFTER_A_QUOTATION = re.compile("[」』](?:[がの]|と(?![りてこう])|は(?![いじ]))")
# How a list's item or a speaker's line begins.
ITEM = re.compile(
    r"""[・•●○◯■□◆◇▼▽▲△★☆※◎→【①-⑳＊#＃|｜─-╋=＝] | [-*+－]\s | -{3}
      | [(（]?[0-9０-９]{1,3}(?:[)）]|[.．](?![0-9０-９])) | [(（][a-zア-ン][)）]
      | [^\s:：、。]{1,8}：""",
    re.VERBOSE,
)


def has_japanese(text: str) -> bool:
    return _LETTER.search(text) is not None


def has_prose(text: str) -> bool:
    """Whether there is a phrase of kanji and hiragana, as against a name or a label."""
    return any(_INFLECTED.search(run[0]) for run in _RUN.finditer(text))


def has_japanese_line(text: str) -> bool:
    """Whether a line of prose begins in Japanese, as no line of code does."""
    return any(has_prose(line[0]) for line in _JAPANESE_LINE.finditer(text))


def has_sentence(text: str) -> bool:
    return _HAS_SENTENCE.search(text) is not None


def ends_sentence(line: str) -> bool:
    return _ENDED.search(line[-3:]) is not None


def continues(line: str, following: str) -> bool:
    """Whether the following line can only be the rest of this one."""
    return bool(_CONTINUES.match(following) or _AFTER_A_QUOTATION.match(line[-1:] + following[:2]))
