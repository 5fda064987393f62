"""What counts and the context network say of each rival, without the language model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kakiwake.check.homophones import counts
from kakiwake.check.homophones.candidates import Site
from kakiwake.check.homophones.context_net import NEIGHBOURS, TOPIC_WORDS, ContextNet, surroundings
from kakiwake.check.homophones.encoding import EDGE_WORD, Hashes, encode_words
from kakiwake.check.homophones.tables import CONTEXT_NET, CORPUS_COUNTS, GUIDE_COUNTS
from kakiwake.language.script import has_kanji
from kakiwake.language.words import Analysis, Word

Features = NDArray[np.float32]

_NEIGHBOUR_KINDS = ("", "名詞", "固有名詞", "人名", "数詞", "助詞", "接尾辞", "補助記号", "動詞")
_GUIDE_COLUMNS = 14


class Evidence:
    def __init__(self, tables: Path) -> None:
        self._corpus = counts.Counts(tables / CORPUS_COUNTS)
        self._guide = counts.Counts(tables / GUIDE_COUNTS)
        self._net = ContextNet(tables / CONTEXT_NET)

    def features(self, sentence: str, words: Sequence[Word], sites: Sequence[Site]) -> Features:
        """A row for each rival of each site, in order."""
        padded = [EDGE_WORD, *((word.surface, word.analysis) for word in words), EDGE_WORD]
        encoded = encode_words(padded)
        first, last = np.array([(site.first + 1, site.last + 1) for site in sites]).T
        slots, topic = surroundings(encoded, first, last)
        around, content = encoded[slots], encoded["base"][topic]

        # From here a row is a spelling: each site's written one, then its rivals.
        sizes = np.array([len(site.rivals.words) for site in sites])
        site_of = np.repeat(np.arange(len(sites)), sizes)
        written = np.cumsum(sizes) - sizes
        heads = np.concatenate([site.rivals.words for site in sites], dtype=encoded.dtype)
        tails = heads.copy()
        tails[written] = encoded[last]
        surface, base = around["surface"][site_of], around["base"][site_of]
        near, after = content[site_of], NEIGHBOURS
        keys = np.stack(
            [
                counts.pair_key(surface[:, 0], heads["surface"]),
                counts.pair_key(tails["surface"], surface[:, after]),
                counts.triple_key(base[:, 1], base[:, 0], heads["base"]),
                counts.triple_key(base[:, 0], heads["base"], base[:, after]),
                counts.triple_key(tails["base"], base[:, after], base[:, after + 1]),
                counts.content_key(near[:, 0], heads["base"]),
                counts.content_key(near[:, 1], heads["base"]),
                counts.content_key(tails["base"], near[:, TOPIC_WORDS]),
                counts.content_key(tails["base"], near[:, TOPIC_WORDS + 1]),
                # 責任を追及 speaks for 追及する責任 too.
                counts.content_key(heads["base"], near[:, 0]),
                counts.content_key(near[:, TOPIC_WORDS], tails["base"]),
                *_compound_keys(sentence, sites, site_of),
                counts.word_key(heads["base"]),
            ],
            axis=1,
        )
        contexts = self._net.contexts(encoded, slots, topic)[site_of]
        fit = (self._net.targets(heads) * contexts).sum(axis=1)
        spellings = np.column_stack(
            [self._corpus.levels(keys), self._guide.levels(keys[:, :_GUIDE_COLUMNS]), fit]
        )

        # A count of zero means much only where the context itself is common.
        base = around["base"]
        context_keys = [
            counts.word_key(base[:, 0]),
            counts.word_key(base[:, after]),
            counts.word_key(content[:, 0]),
            counts.word_key(content[:, TOPIC_WORDS]),
            counts.pair_key(around["surface"][:, 1], around["surface"][:, 0]),
            counts.pair_key(around["surface"][:, after], around["surface"][:, after + 1]),
            counts.pair_key(encoded["surface"][first], encoded["surface"][last]),
        ]
        kinds = np.array([_kinds(*word) for word in padded])
        settings = np.column_stack(
            [
                self._corpus.levels(np.stack(context_keys, axis=1)),
                kinds[first - 1],
                kinds[last + 1],
                np.logaddexp.reduceat(fit, written),
                np.full(len(sites), np.log(len(words))),
            ]
        )

        rivals = np.delete(np.arange(len(site_of)), written)
        traits = np.concatenate([site.rivals.traits for site in sites])
        own = site_of[rivals]
        parts = [spellings[written[own]], spellings[rivals], settings[own], traits]
        return np.hstack(parts, dtype=np.float32)


def _kinds(surface: str, analysis: Analysis) -> list[bool]:
    return [has_kanji(surface), *(kind in analysis.pos for kind in _NEIGHBOUR_KINDS)]


def _compound_keys(sentence: str, sites: Sequence[Site], site_of: NDArray[np.intp]) -> list[Hashes]:
    """Each spelling joined to the characters beside it, for compounds the tagger cuts badly."""
    text = f"  {sentence}  "
    beside = np.array(
        [
            (
                counts.as_digits(text[site.start + 1])[0],
                counts.as_digits(text[site.start : site.start + 2])[0],
                *counts.as_digits(text[site.end + 2]),
                *counts.as_digits(text[site.end + 2 : site.end + 4]),
            )
            for site in sites
        ],
        dtype=np.uint64,
    )
    one_before, two_before, one_after, one_room, two_after, two_room = beside[site_of].T
    word, room = np.concatenate([site.rivals.digits for site in sites]).T
    compounds = [
        one_before * room + word,
        word * one_room + one_after,
        word,
        two_before * room + word,
        word * two_room + two_after,
        (one_before * room + word) * one_room + one_after,
    ]
    return [counts.compound_key(digits) for digits in compounds]
