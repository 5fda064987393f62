"""What changed between two versions of a text, quickly even for a whole manuscript."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, MatchingBlock

# Two stretches further apart than this count as rewritten: aligning them would take seconds.
_MOST_CHANGED_CHARACTERS = 20_000


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


def differences(old: str, new: str) -> Iterator[Edit]:
    """The edits that turn old into new, in order, with unchanged text between them."""
    old_lines, new_lines = old.splitlines(keepends=True), new.splitlines(keepends=True)
    old_starts = [0, *accumulate(map(len, old_lines))]
    numbers: dict[str, int] = {}
    old_numbers, new_numbers = (
        [numbers.setdefault(line, len(numbers)) for line in lines]
        for lines in (old_lines, new_lines)
    )
    blocks = Levenshtein.editops(old_numbers, new_numbers, score_hint=64).as_matching_blocks()
    for old_span, new_span in _gaps(blocks):
        base = old_starts[old_span.start]
        before, after = "".join(old_lines[old_span]), "".join(new_lines[new_span])
        for start, end, replacement in _character_differences(before, after):
            yield Edit(base + start, base + end, replacement)


def share_out(old: str, new: str) -> list[str]:
    """What each character of old, which is not empty, becomes. Joined, the shares give new."""
    shares = list(old)
    for start, end, replacement in differences(old, new):
        if start < end:
            shares[start:end] = [replacement[i : i + 1] for i in range(end - start)]
            shares[end - 1] += replacement[end - start :]
        elif start:
            shares[start - 1] += replacement
        else:
            shares[0] = replacement + shares[0]
    return shares


def _character_differences(old: str, new: str) -> Iterator[Edit]:
    limit = _MOST_CHANGED_CHARACTERS + abs(len(old) - len(new))
    if Levenshtein.distance(old, new, score_cutoff=limit, score_hint=64) > limit:
        yield Edit(0, len(old), new)
        return
    blocks = Levenshtein.editops(old, new, score_hint=64).as_matching_blocks()
    for old_span, new_span in _gaps(blocks):
        yield Edit(old_span.start, old_span.stop, new[new_span])


def _gaps(blocks: Sequence[MatchingBlock]) -> Iterator[tuple[slice, slice]]:
    old_done = new_done = 0
    for block in blocks:
        if (block.a, block.b) != (old_done, new_done):
            yield slice(old_done, block.a), slice(new_done, block.b)
        old_done, new_done = block.a + block.size, block.b + block.size
