"""One whole run over two corpora: the table, its notes and its scores."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from kakiwake.align.cache import VectorCache
from kakiwake.align.corpora.choices import Method
from kakiwake.align.corpora.corpus import Gold, Tagged
from kakiwake.align.corpora.methods import Recipe, collect_votes
from kakiwake.align.corpora.scores import Scores, score_table
from kakiwake.align.corpora.votes import Rule, most_frequent
from kakiwake.dictionary.links import Table


class Alignment(NamedTuple):
    table: Table
    notes: list[str]
    # Of the baseline and of each rule, if there is a gold table.
    scores: dict[str, Scores]


def align_corpora(
    senses: Sequence[Tagged],
    categories: Sequence[Tagged],
    gold: Gold | None,
    recipe: Recipe,
    rules: Mapping[str, Rule],
    rule_name: str,
    open_cache: Callable[[], VectorCache],
) -> Alignment:
    """The baseline needs no model, and is scored first so that a wrong gold table fails early."""
    baseline = most_frequent(senses, categories)
    scores = {str(Method.MOST_FREQUENT): score_table(baseline, gold)} if gold else {}
    notes = [f"method: {recipe.method}"]
    if recipe.method == Method.MOST_FREQUENT:
        return Alignment(baseline, notes, scores)

    cache = open_cache()
    trains_the_model = recipe.method == Method.FINE_TUNED and recipe.training.layers
    load = _load_pretrained if trains_the_model else None
    votes = collect_votes(senses, categories, recipe, cache, load)
    if gold:
        scores |= {name: score_table(rule.decide(votes), gold) for name, rule in rules.items()}
    notes += [f"decision: {rule_name}", f"model: {cache.model.name}"]
    return Alignment(rules[rule_name].decide(votes), notes, scores)


def _load_pretrained(name: str) -> tuple[Any, Any]:
    from kakiwake.model.export.pretrained import load_pretrained

    return load_pretrained(name)
