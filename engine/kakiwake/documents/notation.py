"""What is not prose in any kind of file: ruby, editors' notes, addresses, invisible characters."""

import re
from collections.abc import Iterator

from kakiwake.documents.differences import Edit
from kakiwake.documents.passage import PLACEHOLDER

_KANJI = "々〆〇ヶ㐀-䶿一-鿿\uf900-\ufaff\U00020000-\U0003ffff"
_VARIATION_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_READING = "[ぁ-ゖ\u3099-ゞァ-ヾ／″＼ \u3000]"

# Groups are what is hidden. Every repeat is bounded, so unclosed brackets cost linear time.
_RUBY = re.compile(
    rf"""
      (《《) [^《》]{{1,200}} (》》)                          # カクヨム's emphasis dots
    | ([｜|]) (?=[《(（])                                     # a bar that says "no ruby follows"
      .
    | ([｜|]) [^｜|《》]{{1,50}} (《[^《》]{{1,100}}》)
    | ([｜|]) [^｜|《》(（]{{1,20}} ([(（]{_READING}{{1,20}}[)）])
    | (?<=[{_KANJI}{_VARIATION_SELECTORS}※〕0-9A-Za-z０-９Ａ-Ｚａ-ｚァ-ー])
      (《{_READING}{{1,50}}》)
    # なろう's parentheses. Only kana are taken for a reading, so no word to check is ever lost.
    | (?<=[{_KANJI}{_VARIATION_SELECTORS}]) ([(（]{_READING}{{1,20}}[)）])
    """,
    re.VERBOSE,
)
_HIDDEN = re.compile(
    r"""
      ［＃ (?: [^［］] | ［[^［］]{0,200}］ ){1,300} ］       # 青空文庫's notes, which may nest
    | <i\d{1,10}\|\d{1,10}>                                   # なろう's illustrations
    | [\u00ad\u200b\u2060\ufeff]
    """,
    re.VERBOSE,
)
# An address may hold Japanese, as Wikipedia's do, but hiragana after it resume the sentence.
_ADDRESS = re.compile(
    rf"(?:https?://|www\.)[!#-;=?-Z\\^_a-z~]+"
    rf"(?:(?<=[/=#_(])[{_KANJI}ァ-ー]+[!#-;=?-Z\\^_a-z~]*)*"
)
_BREAK_WITHIN_LINE = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")


def non_prose(text: str) -> Iterator[Edit]:
    """Edits that take out notes, addresses and characters that are not seen."""
    for pattern, replacement in ((_HIDDEN, ""), (_ADDRESS, PLACEHOLDER), (_BREAK_WITHIN_LINE, " ")):
        for match in pattern.finditer(text):
            yield Edit(*match.span(), replacement)


def ruby(text: str) -> Iterator[Edit]:
    """Edits that take out the ruby of 青空文庫, なろう and カクヨム, and leave its base text."""
    for match in _RUBY.finditer(text):
        for group, hidden in enumerate(match.groups(), 1):
            if hidden:
                yield Edit(*match.span(group), "")
