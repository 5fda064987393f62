"""Sorts names as people count: 第2話 before 第10話, and 第九章 before 第十章."""

import re
from pathlib import PurePath

_DIGITS = "〇一二三四五六七八九"
_UNITS = {"十": 10, "百": 100, "千": 1000}
_KANJI_NUMBER = f"[{_DIGITS}{''.join(_UNITS)}]{{1,20}}"
_NUMBER = re.compile(
    rf"(\d{{1,20}}|(?<=[第の]){_KANJI_NUMBER}|{_KANJI_NUMBER}(?=[章話部巻節幕回.]|\Z))"
)


def in_counting_order(name: str) -> list[tuple[list[str | int], str]]:
    """A key for sorting paths."""
    return [
        ([_value(part) if index % 2 else part for index, part in enumerate(parts)], step)
        for step in PurePath(name).parts
        for parts in [_NUMBER.split(step.casefold())]
    ]


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    total = digits = 0
    for character in number:
        if character in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[character], 0
        else:
            digits = 10 * digits + _DIGITS.index(character)
    return total + digits
