"""Works out once how every word of the text may be mistyped, and what it is to be told from."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray

from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.lab.data.injection import NON_WORD_SHARE, RECUT_SHARE, Injector
from kakiwake.lab.train.detector.course import RIVALS, Course, span_keys, span_types
from kakiwake.language.words import Word, split_words
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.model.word_pieces import MOST_PIECES, Pieces, word_pieces

# Far denser than in real text, since a clean word teaches little.
_CHARACTERS_A_MISTAKE, _CHARACTERS_A_MASK = 45, 22
_LARGEST_CHANCE = 0.35
# By their number of words: how many of the commonest spans may be cut elsewhere.
_RECUT_SPANS = {1: 100_000, 2: 250_000, 3: 120_000}
_MOST_RECUTS = 5
_VECTORS = 56_000

# By span key: what it is mistyped as, and how readily.
Channel = dict[int, dict[str, float]]


def plan_course(
    corpus: TaggedCorpus, chances: NDArray[np.float32], injector: Injector, tokenizer: Tokenizer
) -> Course:
    """Each use of a word has the same chance of a mistake, so only its context can betray one."""
    surfaces = [surface for surface, _ in corpus.types]
    sample = _one_round(corpus.words, chances)
    counts = np.bincount(sample, minlength=len(surfaces)) + 0.5
    characters = counts @ np.array([len(surface) for surface in surfaces])
    common = dict(_common_spans(sample))
    uses = dict(enumerate(counts.tolist())) | common
    channel = _mixed(_kinds(corpus, injector, common), uses, characters / _CHARACTERS_A_MISTAKE)
    spans = sorted(channel)
    rights = {key: "".join(surfaces[one] for one in span_types(key)) for key in spans}

    meant: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for key, wrongs in channel.items():
        for wrong, chance in wrongs.items():
            meant[wrong][rights[key]] += uses[key] * chance
    for word in corpus.types:
        # Last come the rivals that the text never uses.
        for wrong in injector.slips(*word):
            meant[word[0]][wrong] += 0

    answers = {Pieces((0,), 0): 0}
    pieces_of = cache(partial(word_pieces, tokenizer))

    def answer(word: str) -> int:
        return answers.setdefault(pieces_of(word), len(answers))

    lists: dict[tuple[int, ...], int] = {(): 0}

    @cache
    def rivals(written: str) -> int:
        own = tuple(map(answer, nlargest(RIVALS, meant[written], meant[written].__getitem__)))
        return lists.setdefault(own, len(lists))

    type_rivals = np.array([rivals(surface) for surface in surfaces], np.int32)
    masks = np.array([injector.proneness(*word) for word in corpus.types]) ** 0.4
    masks = np.minimum(masks * characters / _CHARACTERS_A_MASK / (masks @ counts), _LARGEST_CHANCE)
    type_answers = [answer(one) if mask else 0 for one, mask in zip(surfaces, masks, strict=True)]
    span_answers = [answer(rights[key]) for key in spans]
    span_chances = np.array([sum(channel[key].values()) for key in spans])
    every_wrong = [wrong for key in spans for wrong in channel[key]]
    wrong_rivals = [rivals(wrong) for wrong in every_wrong]
    shares = [np.cumsum(list(channel[key].values())) for key in spans]

    answer_uses = np.bincount(type_answers, counts * masks, len(answers))
    answer_uses += np.bincount(span_answers, span_chances * [uses[k] for k in spans], len(answers))
    keys, key_of = np.unique([one.key for one in answers], return_inverse=True)
    kept = np.union1d([0], np.argsort(-np.bincount(key_of, answer_uses))[:_VECTORS])
    return Course(
        words=corpus.words,
        sentence_chances=chances,
        surfaces=np.array(["\n", *surfaces[1:]]),
        mask_chances=masks.astype(np.float32),
        type_answers=np.array(type_answers, np.int32),
        type_rivals=type_rivals,
        spans=np.array(spans),
        span_chances=span_chances.astype(np.float32),
        span_answers=np.array(span_answers, np.int32),
        wrongs=np.array(every_wrong),
        wrong_limits=np.concatenate([at + own / own[-1] for at, own in enumerate(shares)]),
        wrong_rivals=np.array(wrong_rivals, np.int32),
        rivals=np.array([(*own, *[0] * (RIVALS - len(own))) for own in lists], np.int32),
        pieces=np.array([(*a.ids, *[-1] * (MOST_PIECES - len(a.ids))) for a in answers], np.int32),
        vectors=(np.searchsorted(kept, key_of) * np.isin(key_of, kept)).astype(np.int32),
        answer_uses=answer_uses.astype(np.float32),
        vector_keys=keys[kept].astype(np.uint32),
    )


def _one_round(words: NDArray[np.int32], chances: NDArray[np.float32]) -> NDArray[np.int32]:
    read = np.random.default_rng(0).random(len(chances)) < chances
    return words[1:][np.repeat(read, np.diff(np.flatnonzero(words == 0)))]


def _common_spans(words: NDArray[np.int32]) -> Iterator[tuple[int, float]]:
    for size, most in _RECUT_SPANS.items():
        is_whole = np.lib.stride_tricks.sliding_window_view(words, size).all(axis=1)
        keys, counts = np.unique(span_keys(words, size)[is_whole], return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:most]
        yield from zip(keys[commonest].tolist(), counts[commonest].tolist(), strict=True)


def _kinds(
    corpus: TaggedCorpus, injector: Injector, common: Mapping[int, float]
) -> list[tuple[float, Channel]]:
    """Each kind of mistake, with its share of them all."""
    slips: Channel = {}
    non_words: Channel = {}
    # By reading, which keeps the lexicon's caches warm.
    for key, word in sorted(enumerate(corpus.types), key=lambda pair: pair[1][1].reading):
        if own := injector.slips(*word):
            slips[key] = _scaled(own, injector.proneness(*word) / sum(own.values()))
        non_words[key] = injector.non_words(*word)
    spans = {
        key: [Word(surface, 0, 0, analysis) for surface, analysis in types]
        for key in common
        for types in [[corpus.types[one] for one in span_types(key)]]
    }
    recuts: Channel = {}
    for key, span in sorted(spans.items(), key=lambda pair: pair[1][0].analysis.reading):
        lemmas = [word.analysis.lemma for word in span]
        recuts[key] = {
            # As with words, a span that people type every day seldom goes wrong.
            wrong: weight / common[key] ** 0.3
            for weight, wrong in sorted(injector.recuts(span))[-_MOST_RECUTS:]
            if [word.analysis.lemma for word in split_words(wrong)] != lemmas
        }
    slips_share = 1 - NON_WORD_SHARE - RECUT_SHARE
    return [(slips_share, slips), (NON_WORD_SHARE, non_words), (RECUT_SHARE, recuts)]


def _mixed(
    kinds: list[tuple[float, Channel]], uses: Mapping[int, float], mistakes: float
) -> Channel:
    """With chances, so that the text gets about this many mistakes."""
    mixed: dict[int, Counter[str]] = defaultdict(Counter)
    for share, kind in kinds:
        total = sum(uses[key] * sum(own.values()) for key, own in kind.items())
        for key, own in kind.items():
            if own:
                mixed[key].update(_scaled(own, share * mistakes / total))
    return {key: _scaled(own, min(1, _LARGEST_CHANCE / own.total())) for key, own in mixed.items()}


def _scaled(weights: Mapping[str, float], factor: float) -> dict[str, float]:
    return {wrong: weight * factor for wrong, weight in weights.items()}
