"""Fits the screen on the corpus's held-out text. It never sees the benchmark."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from kakiwake.check.homophones.candidates import Candidates, Site
from kakiwake.check.homophones.evidence import Evidence, Features
from kakiwake.check.homophones.tables import SCREEN
from kakiwake.lab.data.benchmark import Mistake
from kakiwake.lab.data.corpus import genres, read_lines
from kakiwake.lab.data.injection import Injector
from kakiwake.lab.train.guide_tables import guide_examples
from kakiwake.lab.train.network_training import train_network
from kakiwake.language.sentences import sentences_of
from kakiwake.language.words import split_words
from kakiwake.progress import Progress

_STEP = "Fitting the screen"
_MISTAKES = 90_000
# The floor lets this many sites through per 1,000 characters, and so sets the checker's speed.
_SITES_PASSED = 6.0
# Clean sites outnumber the mistakes many times over, so only a sample of them is kept.
_CLEAN_SHARE = 0.25


def held_out_sentences(corpus: Path) -> dict[str, list[str]]:
    return {
        genre: sentences_of(list(read_lines(path, held_out=True)))
        for genre, path in genres(corpus).items()
    }


def guide_mistakes(injector: Injector) -> list[Mistake]:
    examples = guide_examples(held_out=True)
    return [slip for one in examples for slip in injector.within_guide(one.text, one.start)]


def touched(sites: Sequence[Site], mistake: Mistake) -> list[Site]:
    return [site for site in sites if mistake.overlaps(site.start, site.end)]


def fit_screen(corpus: Path, tables: Path, progress: Progress) -> None:
    candidates, evidence = Candidates(tables), Evidence(tables)
    injector, chance = Injector(candidates, seed=0), random.Random(0)
    sentences = [sentence for genre in held_out_sentences(corpus).values() for sentence in genre]
    sentences += [example.text for example in guide_examples(held_out=True)]
    mistakes = injector.sample(sentences, _MISTAKES) + guide_mistakes(injector)

    def clean_rows(sample: Sequence[str], share: float) -> Iterator[tuple[Features, list[Site]]]:
        for sentence in sample:
            words = split_words(sentence)
            if sites := [s for s in candidates.sites(sentence, words) if chance.random() < share]:
                yield evidence.features(sentence, words, sites), sites

    rows = [features for features, _ in clean_rows(sentences, _CLEAN_SHARE)]
    labels = [False] * sum(map(len, rows))
    weights = [1 / _CLEAN_SHARE] * len(labels)
    for done, mistake in enumerate(mistakes):
        progress(_STEP, done, len(mistakes))
        text, words = mistake.text, split_words(mistake.text)
        sites = touched(candidates.sites(text, words), mistake)
        mends = [
            mistake.is_mended_by(site.start, site.end, rival)
            for site in sites
            for rival in site.rivals.surfaces
        ]
        if any(mends):
            rows.append(evidence.features(text, words, sites))
            labels += mends
            weights += [1] * len(mends)
    network = train_network(
        np.concatenate(rows),
        np.array(labels),
        np.array(weights),
        width=128,
        members=1,
        epochs=6,
        dropout=0.0,
    )

    sample = chance.sample(sentences, min(len(sentences), 5000))
    bests = [
        part.max()
        for features, sites in clean_rows(sample, 1)
        for part in np.split(
            network.log_odds(features), np.cumsum([len(s.rivals.surfaces) for s in sites])[:-1]
        )
    ]
    passed = round(_SITES_PASSED * sum(map(len, sample)) / 1000)
    network.arrays["floor"] = np.array(sorted(bests)[-passed])
    network.save(tables / SCREEN)
