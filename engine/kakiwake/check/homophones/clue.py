"""What a suspicion asks of the rest of its document."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from kakiwake.check.homophones.lexicon import Lexicon
from kakiwake.language.script import KANJI_CLASS
from kakiwake.language.words import PARTICLES_AND_MARKS, Word, split_words

_WORDS_A_CHARACTER = 0.6
_LETTER = re.compile(f"[{KANJI_CLASS}ぁ-ゖァ-ヺ]")
# Hiragana that only join nouns, as in a heading, make no sentence.
_SENTENCE_LIKE = re.compile("[。！？!?]|(?![のとや])[ぁ-ゖ]")
_LONGEST_HEADING = 8
# Up to the last kanji. A lone kanji keeps a kana too, or it would match every compound it is in.
_STEM = re.compile(f".*[{KANJI_CLASS}].*[{KANJI_CLASS}]|.*[{KANJI_CLASS}].?|.*")


class Phrases(NamedTuple):
    """A word as it is counted: alone, and reaching to the nearest content word on each side."""

    word: str
    # How often general text has it, per character.
    rate: float
    with_neighbours: tuple[str, ...]


class Clue(NamedTuple):
    written: Phrases
    rival: Phrases
    # What the word's own line offers: nothing, a heading's few nouns, or a sentence.
    context: Literal["none", "heading", "sentence"]


def clue_for(
    words: Sequence[Word], sentence: str, start: int, end: int, rival: str, lexicon: Lexicon
) -> Clue:
    content = [w for w in words if w.analysis.pos[0] not in PARTICLES_AND_MARKS]
    first = max((w.start for w in content if w.end <= start <= w.end + 1), default=start)
    stop = min((w.end for w in content if w.start - 1 <= end <= w.start), default=end)
    before, after = sentence[first:start], sentence[end:stop]

    def phrases(word: str) -> Phrases:
        zipf = min((lexicon.zipf(part.analysis.base) for part in split_words(word)), default=0)
        stem = _STEM.match(word)
        joined = [phrase for phrase in (before + word, word + after) if phrase != word]
        return Phrases(stem[0] if stem else word, _WORDS_A_CHARACTER * 10 ** (zipf - 9), (*joined,))

    rest = sentence[:start] + sentence[end:]
    is_heading = len(_LETTER.findall(sentence)) <= _LONGEST_HEADING and not _SENTENCE_LIKE.search(
        rest
    )
    return Clue(
        phrases(sentence[start:end]),
        phrases(rival),
        "none" if not _LETTER.search(rest) else "heading" if is_heading else "sentence",
    )
