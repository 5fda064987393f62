"""What counts, the context network and topics say of each rival, without the language model."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from kakiwake.check.homophones import counts
from kakiwake.check.homophones.candidates import Site
from kakiwake.check.homophones.context_net import NEIGHBOURS, TOPIC_WORDS, ContextNet, surroundings
from kakiwake.check.homophones.encoding import EDGE_WORD, Hashes, Indices, Words, encode_words
from kakiwake.check.homophones.features import Features, side_by_side, stacked
from kakiwake.check.homophones.tables import CONTEXT_NET, PHRASE_COUNTS, TERM_COUNTS, TOPICS
from kakiwake.check.homophones.topics import Topics
from kakiwake.language.script import has_kanji
from kakiwake.language.words import Analysis, Word

_NEIGHBOUR_KINDS = ("名詞", "固有名詞", "人名", "数詞", "助詞", "接尾辞", "補助記号", "動詞")
_AFTER = NEIGHBOURS
# The dictionaries have too few phrases for each of these keys to earn a weight of its own.
_LISTED_KEYS = {
    "companion": ("content_before", "content_after"),
    "near": (
        *("second_content_before", "second_content_after"),
        *("content_before_reversed", "content_after_reversed"),
    ),
    "triple": ("triple_before", "triple_around", "triple_after"),
}


class Evidence:
    def __init__(self, tables: Path, corpus: counts.Counts) -> None:
        self._corpus = corpus
        self._listed = counts.Counts(tables / PHRASE_COUNTS)
        self._terms = counts.Counts(tables / TERM_COUNTS)
        self._net = ContextNet(tables / CONTEXT_NET)
        self._topics = Topics(tables / TOPICS)

    def features(self, sentence: str, words: Sequence[Word], sites: Sequence[Site]) -> Features:
        """A row for each rival of each site, in order."""
        padded = [EDGE_WORD, *((word.surface, word.analysis) for word in words), EDGE_WORD]
        encoded = encode_words(padded)
        first, last = np.array([(site.first + 1, site.last + 1) for site in sites]).T
        slots, topic = surroundings(encoded, first, last)
        around, content = encoded[slots], encoded["base"][topic]

        # From here a row is a spelling: each site's written one, then its rivals.
        sizes = np.array([len(site.rivals.ends) for site in sites])
        site_of = np.repeat(np.arange(len(sites)), sizes)
        written = np.cumsum(sizes) - sizes
        ends = np.concatenate([site.rivals.ends for site in sites], dtype=encoded.dtype)
        phrases = _phrase_keys(ends, around[site_of], content[site_of])
        compounds = _compound_keys(sentence, sites, site_of)
        contexts = self._net.contexts(encoded, slots, topic)[site_of]
        fit = (self._net.targets(ends[:, 2]) * contexts).sum(axis=1)
        own_keys = {"word": counts.word_key(ends["base"][:, 2])}
        places = np.arange(len(encoded))
        outside = (places < first[:, None]) | (places > last[:, None])
        topics = self._topics.features(
            encoded, outside[site_of], ends["base"][:, 2:], written[site_of]
        )
        spellings = side_by_side(
            _levels(self._corpus, phrases | compounds | own_keys).prefixed("corpus"),
            _listings(self._listed, phrases).prefixed("listed"),
            _levels(self._terms, compounds).prefixed("terms"),
            Features.from_columns({"context_fit": fit}),
            topics.prefixed("topic"),
        )

        # A count of zero means much only where the context itself is common.
        base, surface = around["base"], around["surface"]
        context_keys = {
            "word_before": counts.word_key(base[:, 0]),
            "word_after": counts.word_key(base[:, _AFTER]),
            "content_before": counts.word_key(content[:, 0]),
            "content_after": counts.word_key(content[:, TOPIC_WORDS]),
            "pair_before": counts.pair_key(surface[:, 1], surface[:, 0]),
            "pair_after": counts.pair_key(surface[:, _AFTER], surface[:, _AFTER + 1]),
            "first_pair": counts.pair_key(encoded["surface"][first], encoded["surface"][first + 1]),
            "last_pair": counts.pair_key(encoded["surface"][last - 1], encoded["surface"][last]),
        }
        content_words = np.cumsum(encoded["is_content"] & (encoded["surface"] != 0))
        others = content_words[-1] - content_words[last] + content_words[first - 1]
        settings = side_by_side(
            _levels(self._corpus, context_keys),
            Features.from_rows([_kinds(*padded[at]) for at in first - 1]).prefixed("before"),
            Features.from_rows([_kinds(*padded[at]) for at in last + 1]).prefixed("after"),
            Features.from_columns(
                {
                    "all_fits": np.logaddexp.reduceat(fit, written),
                    "other_content_words": np.log1p(np.minimum(others, 12)),
                }
            ),
        )

        rivals = np.delete(np.arange(len(site_of)), written)
        own = site_of[rivals]
        return side_by_side(
            spellings.take(written[own]).prefixed("written"),
            spellings.take(rivals).prefixed("rival"),
            settings.take(own).prefixed("site"),
            stacked(site.rivals.traits for site in sites),
        )


def _levels(table: counts.Counts, keys: Mapping[str, Hashes]) -> Features:
    levels = table.levels(np.stack(list(keys.values()), axis=1))
    return Features(tuple(keys), levels.astype(np.float32))


def _listings(table: counts.Counts, phrases: Mapping[str, Hashes]) -> Features:
    seen = _levels(table, {key: phrases[key] for keys in _LISTED_KEYS.values() for key in keys})
    columns = {name: seen.select(keys).values.any(axis=1) for name, keys in _LISTED_KEYS.items()}
    return Features.from_columns(columns)


def _kinds(surface: str, analysis: Analysis) -> dict[str, float]:
    kinds: dict[str, float] = {kind: kind in analysis.pos for kind in _NEIGHBOUR_KINDS}
    return {"edge": not surface, "kanji": has_kanji(surface), **kinds}


def _phrase_keys(ends: Words, around: Words, near: Hashes) -> dict[str, Hashes]:
    surface, base = around["surface"], around["base"]
    head, tail, first_core, last_core = ends["base"].T
    return {
        "pair_before": counts.pair_key(surface[:, 0], ends["surface"][:, 0]),
        "pair_after": counts.pair_key(ends["surface"][:, 1], surface[:, _AFTER]),
        "triple_before": counts.triple_key(base[:, 1], base[:, 0], head),
        "triple_around": counts.triple_key(base[:, 0], head, base[:, _AFTER]),
        "triple_after": counts.triple_key(tail, base[:, _AFTER], base[:, _AFTER + 1]),
        "content_before": counts.content_key(near[:, 0], first_core),
        "second_content_before": counts.content_key(near[:, 1], first_core),
        "content_after": counts.content_key(last_core, near[:, TOPIC_WORDS]),
        "second_content_after": counts.content_key(last_core, near[:, TOPIC_WORDS + 1]),
        # 責任を追及 speaks for 追及する責任 too.
        "content_before_reversed": counts.content_key(first_core, near[:, 0]),
        "content_after_reversed": counts.content_key(near[:, TOPIC_WORDS], last_core),
    }


def _compound_keys(sentence: str, sites: Sequence[Site], site_of: Indices) -> dict[str, Hashes]:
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
    compounds = {
        "alone": word,
        "with_one_before": one_before * room + word,
        "with_one_after": word * one_room + one_after,
        "with_two_before": two_before * room + word,
        "with_two_after": word * two_room + two_after,
        "with_one_each_side": (one_before * room + word) * one_room + one_after,
    }
    return {name: counts.compound_key(digits) for name, digits in compounds.items()}
