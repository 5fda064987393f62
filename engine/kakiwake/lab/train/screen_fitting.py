"""Fits the screen on the corpus's held-out text. It never sees the benchmark."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from kakiwake.check.homophones.features import Features, stacked
from kakiwake.check.homophones.screen import Sources
from kakiwake.dictionary.guide import Example
from kakiwake.lab.data.benchmark import Mistake
from kakiwake.lab.data.corpus import Documents
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.train.guide_tables import guide_examples
from kakiwake.lab.train.network_training import train_network
from kakiwake.language.script import has_kanji
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import split_words
from kakiwake.progress import Progress

_MISTAKES = 90_000
_CLEAN_CHARACTERS = 3_200_000
# Clean words outnumber the mistakes many times over, so only a sample of them is looked at.
_ODD_SHARE, _VERY_ODD_SHARE = 0.16, 0.012
_RECUT_MISTAKES_SHARE = 0.2


def guide_mistakes(injector: Injector, examples: Iterable[Example]) -> list[Mistake]:
    return [slip for one in examples for slip in injector.within_guide(one.text, one.start)]


def gather_screen_examples(
    held_out: Documents, tables: Path, path: Path, progress: Progress
) -> None:
    sources, chance = Sources(tables), random.Random(0)
    injector = Injector(sources.lexicon, sources.spellings, seed=0)
    # The odd-numbered documents are left for the decision.
    lines = [line for genre in held_out.values() for document in genre[::2] for line in document]
    sentences = [sentence for sentence in sentences_of(lines) if has_kanji(sentence)]
    share = min(1, _CLEAN_CHARACTERS / sum(map(len, sentences)))
    sentences = chance.sample(sentences, round(share * len(sentences)))
    written = guide_examples("screen")
    sentences += [example.text for example in written]
    mistakes = injector.sample(sentences, _MISTAKES) + guide_mistakes(injector, written)
    tables_of_rows, labels = [], []
    total = len(sentences) + len(mistakes)
    examples = chain(_clean(sources, sentences, chance), _wrong(sources, mistakes, chance))
    for done, (features, mends) in enumerate(examples):
        progress("Gathering the screen's examples", done, total)
        tables_of_rows.append(features)
        labels += mends
    names, values = stacked(tables_of_rows)
    np.savez(path, names=names, values=values, labels=labels)


def fit_screen(examples: Path, path: Path) -> None:
    with np.load(examples) as stored:
        features, labels = (
            Features(tuple(stored["names"].tolist()), stored["values"]),
            stored["labels"],
        )
    weights = np.ones(len(labels))
    train_network(
        features, labels, weights, width=128, members=1, epochs=5, dropout=0, input_dropout=0
    ).save(path)


def _clean(
    sources: Sources, sentences: Sequence[str], chance: random.Random
) -> Iterator[tuple[Features, list[bool]]]:
    for sentence in sentences:
        words = split_words(sentence)
        draws = [chance.random() for _ in words]
        odd, very_odd = (
            {at for at, draw in enumerate(draws) if draw < share}
            for share in (_ODD_SHARE, _VERY_ODD_SHARE)
        )
        if sites := sources.candidates.sites(sentence, words, odd, very_odd):
            names, values = sources.evidence.features(sentence, words, sites)
            yield Features(names, values.astype(np.float16)), [False] * len(values)


def _wrong(
    sources: Sources, mistakes: Sequence[Mistake], chance: random.Random
) -> Iterator[tuple[Features, list[bool]]]:
    for mistake in mistakes:
        text, words = mistake.text, split_words(mistake.text)
        odd = {at for at, word in enumerate(words) if mistake.overlaps(word.start, word.end)}
        # Recutting is slow, so a mistake that needs none gets it only now and then.
        for very_odd in [odd] if chance.random() < _RECUT_MISTAKES_SHARE else [set(), odd]:
            sites = sources.candidates.sites(text, words, odd, very_odd)
            mends = [
                mistake.is_mended_by(site.start, site.end, rival)
                for site in sites
                for rival in site.rivals.surfaces
            ]
            if any(mends):
                names, values = sources.evidence.features(text, words, sites)
                yield Features(names, values.astype(np.float16)), mends
                break
