"""What is not prose in any kind of file: ruby, editors' notes, addresses and stray spaces."""

import re
from collections.abc import Iterator

from kakiwake.documents.differences import Edit
from kakiwake.documents.japanese import HIRAGANA, JAPANESE, KANJI, LETTERS
from kakiwake.documents.passage import NOT_IN_SOURCE, PLACEHOLDER, Passage

_VARIATION_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_READING = "[ぁ-ゖ\u3099-ゞァ-ヾ／″＼ \u3000]"

# Groups are what is hidden. Every repeat is bounded, so unclosed brackets cost linear time.
_RUBY = re.compile(
    rf"""
      (《《) [^《》]{{1,200}} (》》)                          # カクヨム's emphasis dots
    | (\[\[(?:rb|emphasismark|jumpuri):[ ]*) [^\[\]>＞]{{1,100}}?     # pixiv's ruby, dots and links
      ([ ]*(?:>|＞)[^\[\]]{{1,300}}\]\])
    | (\[(?:chapter|b|i):[ ]*) [^\[\]]{{1,200}} (\])           # pixiv's headings and styles
    | (\{{) [^{{}}|]{{1,50}} (?![^{{}}]{{0,100}}[{KANJI}][{HIRAGANA}])      # でんでん's ruby
      ((?:\|[^{{}}|]{{0,50}}){{1,20}}\}})
    | ([｜|]) (?=[《(（])                                     # a bar that says "no ruby follows"
      .
    | ([｜|]) [^｜|《》]{{1,50}} (《[^《》]{{1,100}}》)
    | ([｜|]) [^｜|《》(（]{{1,20}} ([(（]{_READING}{{1,20}}[)）])
    | (?<=[{KANJI}{_VARIATION_SELECTORS}※〕0-9A-Za-z０-９Ａ-Ｚａ-ｚァ-ー])
      (《{_READING}{{1,50}}》)
    # なろう's parentheses. Only kana are taken for a reading, so no word to check is ever lost.
    | (?<=[{KANJI}{_VARIATION_SELECTORS}]) ([(（]{_READING}{{1,20}}[)）])
    """,
    re.VERBOSE,
)
_HIDDEN = re.compile(
    r"""
      ［＃ (?: [^［］] | ［[^［］]{0,200}］ ){1,300} ］       # 青空文庫's notes, which may nest
    | <i\d{1,10}\|\d{1,10}>                                   # なろう's illustrations
    | \[(?:newpage|(?:pixivimage|uploadedimage|jump):[-\d]{1,20})\]   # pixiv's pages and pictures
    | [\u00ad\u200b\u2060\ufeff]
    """,
    re.VERBOSE,
)
# An address may hold Japanese, as Wikipedia's do, but hiragana after it resume the sentence.
_ADDRESS = re.compile(
    rf"(?:https?://|www\.)[!#-;=?-Z\\^_a-z~]+"
    rf"(?:(?<=[/=#_(])[{KANJI}ァ-ー]+[!#-;=?-Z\\^_a-z~]*)*"
)
_BREAK_WITHIN_LINE = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_SPACE_IN_JAPANESE = re.compile(f"(?<={JAPANESE}) +(?={JAPANESE})")
_UP_TO_A_FULL_STOP = re.compile(rf".*(?:[。．！？]|[{HIRAGANA}]\.)")
_SPACED_OUT = re.compile(r"(?<!\S)\S(?:[ \u3000]{1,2}\S(?!\S)){3,}")
_SPACE = re.compile(r"[ \u3000]+")
_LETTER = re.compile(f"[{LETTERS}]")
_HIRAGANA = re.compile(f"[{HIRAGANA}]")


def as_read(passage: Passage) -> Passage:
    # Notes go first: they may stand between a word and its ruby.
    passage = passage.edited(_non_prose(passage.text))
    if " " in passage.text or "\u3000" in passage.text:
        passage = passage.edited(_spacing(passage))
    return passage.edited(_ruby(passage.text))


def _spacing(passage: Passage) -> Iterator[Edit]:
    """Spaces that a PDF or a markup's syntax has left between the characters of a sentence.

    Those in a heading, a name or a row of words are the writer's, and keep the words apart.
    """
    text = passage.text
    for run in _SPACED_OUT.finditer(text):
        if _HIRAGANA.search(run[0]) and len(_LETTER.findall(run[0])) > 2:
            yield from (Edit(*space.span(), "") for space in _SPACE.finditer(text, *run.span()))
    if sentences := _UP_TO_A_FULL_STOP.match(text):
        for space in _SPACE_IN_JAPANESE.finditer(text, 0, sentences.end()):
            if passage.offsets[space.start()] != NOT_IN_SOURCE:
                yield Edit(*space.span(), "")


def _non_prose(text: str) -> Iterator[Edit]:
    """Edits that take out notes, addresses and characters that are not seen."""
    for pattern, replacement in ((_HIDDEN, ""), (_ADDRESS, PLACEHOLDER), (_BREAK_WITHIN_LINE, " ")):
        for match in pattern.finditer(text):
            yield Edit(*match.span(), replacement)


def _ruby(text: str) -> Iterator[Edit]:
    """Edits that take out ruby, and leave its base text."""
    for match in _RUBY.finditer(text):
        for group, hidden in enumerate(match.groups(), 1):
            if hidden:
                yield Edit(*match.span(group), "")
