"""The alignment paper's experiment on JSemCor's nouns: synsets against supersenses."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kakiwake.align.cache import VectorCache
from kakiwake.align.corpora.choices import PAPER_LAYER, Features, Method, Training
from kakiwake.align.corpora.corpus import Gold, Tagged, marked_sentence
from kakiwake.align.corpora.methods import Recipe, collect_votes
from kakiwake.align.corpora.pooled import Pooling
from kakiwake.align.corpora.scores import Scores, score_table
from kakiwake.align.corpora.votes import Rule, most_frequent
from kakiwake.dictionary.links import Table, WordSense
from kakiwake.lab.evaluate.jsemcor import TaggedWord
from kakiwake.lab.evaluate.split import Split, part_of
from kakiwake.model.vectors import Occurrence
from kakiwake.storage import write_atomically, writing_error

REPORTED = {
    "unsupervised, as in the paper": Recipe(Method.UNSUPERVISED, PAPER_LAYER, standardise=False),
    "unsupervised": Recipe(Method.UNSUPERVISED),
    "fine-tuned, classifier only": Recipe(Method.FINE_TUNED),
    "pooled": Recipe(Method.POOLED),
    "pooled, shared tags": Recipe(Method.POOLED, shared_tags=True),
}
COMPARED_RULES = {f"share {share}": Rule(min_share=share) for share in (0, 0.3, 0.5, 0.7, 1)}


class Trial(NamedTuple):
    senses: list[Tagged]
    categories: list[Tagged]
    gold: Gold


def make_trials(
    words: Sequence[TaggedWord], supersenses: Mapping[str, str], part: Split, limit: int | None
) -> list[Trial]:
    """Alternate files give senses and supersenses; then the halves change places.

    The part's words with two or more categories are scored. A limit drops every other word.
    """
    nouns = [word for word in words if word.synset in supersenses]
    files = sorted({word.file for word in words})
    trials = []
    for half in set(files[::2]), set(files[1::2]):
        senses, categories = [], []
        choices = defaultdict(set)
        for word in nouns:
            occurrence = Occurrence(word.sentence, word.start, word.end)
            if word.file in half:
                senses.append(Tagged(word.lemma, word.synset, occurrence))
            else:
                categories.append(Tagged(word.lemma, supersenses[word.synset], occurrence))
                choices[word.lemma].add(supersenses[word.synset])
        ambiguous = {use.word for use in senses if len(choices[use.word]) > 1}
        scored = set(sorted(word for word in ambiguous if part_of(word) == part)[:limit])
        if limit:
            senses = [use for use in senses if use.word in scored]
            categories = [use for use in categories if use.word in scored]
        gold = {
            WordSense(use.word, use.tag): {supersenses[use.tag]}
            for use in senses
            if use.word in scored
        }
        trials.append(Trial(senses, categories, gold))
    return trials


def score_baseline(trials: Sequence[Trial]) -> Scores:
    return _total(trials, [most_frequent(trial.senses, trial.categories) for trial in trials])


def score_method(
    trials: Sequence[Trial], recipe: Recipe, rules: Mapping[str, Rule], cache: VectorCache
) -> dict[str, Scores]:
    votes = []
    for senses, categories, gold in trials:
        if recipe.method == Method.FINE_TUNED:
            # Judging the pairs of words that are not scored would take most of the time.
            scored = {sense.word for sense in gold}
            categories = [use for use in categories if use.word in scored]
        votes.append(collect_votes(senses, categories, recipe, cache))
    return {name: _total(trials, list(map(rule.decide, votes))) for name, rule in rules.items()}


def compared_recipes(layers: Sequence[int]) -> Iterator[tuple[str, Recipe]]:
    """The defaults with one thing changed at a time."""
    for layer in layers:
        nearest = Recipe(Method.UNSUPERVISED, layer)
        yield f"unsupervised, layer {layer}, raw", replace(nearest, standardise=False)
        yield f"unsupervised, layer {layer}", nearest
        yield f"pooled, layer {layer}", Recipe(Method.POOLED, layer)
    for name, value in vars(Pooling()).items():
        for other in 0.5 * value, 1.25 * value:
            pooling = replace(Pooling(), **{name: other})
            recipe = Recipe(Method.POOLED, shared_tags=True, pooling=pooling)
            yield f"pooled, shared tags, {name} {other:.2g}", recipe
    usual = Training()
    for name, training in {
        "as by default": usual,
        "concatenation": replace(usual, features=Features.CONCATENATION),
        "a third of the rate": replace(usual, learning_rate=usual.learning_rate / 3),
        "three times the rate": replace(usual, learning_rate=usual.learning_rate * 3),
    }.items():
        yield f"fine-tuned, {name}", Recipe(Method.FINE_TUNED, training=training)


def export_trial(trial: Trial, folder: Path) -> None:
    """As files for `kakiwake align corpora`."""
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise writing_error(folder, error) from error
    links = [(*sense, category) for sense, right in trial.gold.items() for category in right]
    _write_csv(folder / "gold.csv", [("word", "sense", "category"), *links])
    for name, corpus in ("senses", trial.senses), ("categories", trial.categories):
        rows = [(use.word, use.tag, marked_sentence(use.occurrence)) for use in corpus]
        _write_csv(folder / f"{name}.csv", [("word", "tag", "sentence"), *rows])


def _write_csv(path: Path, rows: Sequence[Sequence[str]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    write_atomically(path, text.getvalue().encode("utf-8-sig"))


def _total(trials: Sequence[Trial], tables: Sequence[Table]) -> Scores:
    each = [score_table(table, trial.gold) for trial, table in zip(trials, tables, strict=True)]
    return Scores(*map(sum, zip(*each, strict=True)))
