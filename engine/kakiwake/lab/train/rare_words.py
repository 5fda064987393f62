"""Correct uses of words that have a commoner homophone.

Plain text holds too few to show when 測度 or 態勢 is right, yet a thesis is full of such terms.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from kakiwake.check.homophones.screen import Sources
from kakiwake.lab.data.benchmark import Mistake
from kakiwake.lab.data.injection import Injector, mistyped
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import Analysis, split_words

# In log10 uses: the homophone is at least twice as common.
_LEAST_LEAD = 0.3
# The uses taken of one word, by how commonly it is confused: not known to be, then the tiers.
_USES = (1, 3, 12, 12)
_LONGEST_SENTENCE = 100


def rare_word_slips(
    lines: Iterable[str], injector: Injector, sources: Sources
) -> Iterator[Mistake]:
    """A few uses of each such word, mistyped as the commoner one."""
    lexicon, tier = sources.lexicon, sources.spellings.slip_tier

    @cache
    def commoner(word: str, analysis: Analysis) -> str | None:
        readiest = next(iter(injector.slips(word, analysis)), None)
        zipfs = (form.zipf for form in lexicon.forms(analysis.reading) if form.surface == readiest)
        lead = max(zipfs, default=0) - lexicon.zipf(analysis.base)
        return readiest if lead >= _LEAST_LEAD else None

    uses: dict[str, list[Mistake]] = defaultdict(list)
    short = {sentence for sentence in sentences_of(lines) if len(sentence) <= _LONGEST_SENTENCE}
    for sentence in sorted(short, key=lambda one: (zlib.crc32(one.encode()), one)):
        for word in split_words(sentence):
            if wrong := commoner(word.surface, word.analysis):
                uses[word.analysis.base].append(mistyped(sentence, word.start, word.end, wrong))
    for own in uses.values():
        pair = own[0].wrong, own[0].right
        yield from own[: _USES[max(tier(*pair), tier(*pair[::-1]))]]
