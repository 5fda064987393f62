"""`kakiwake evaluate alignment`, `links` and `core-links`."""

from pathlib import Path
from typing import Annotated

import typer

from kakiwake.cli.options import Cache, Device
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.lab.evaluate.jsemcor import read_jsemcor
from kakiwake.lab.evaluate.split import Split, require_tuning


def alignment(
    archive: Annotated[Path, typer.Argument(help="JSemCor's KAF files, as a tar archive.")],
    supersenses: Annotated[Path, typer.Argument(help="A table of synset and supersense.")],
    part: Split = Split.REPORT,
    limit: Annotated[int | None, typer.Option(min=1, help="Use only this many words.")] = None,
    compare: Annotated[
        list[int] | None,
        typer.Option(metavar="LAYER", help="Score other settings and this layer; repeat for more."),
    ] = None,
    export: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Only write the corpora and gold table to a new folder."),
    ] = None,
    cache: Cache = None,
    device: Device = "auto",
) -> None:
    """Align JSemCor's noun senses with supersenses, by every method."""
    from kakiwake.align.cache import VectorCache
    from kakiwake.align.corpora.votes import RULES
    from kakiwake.documents.rows import read_rows
    from kakiwake.lab.evaluate import alignment as benchmark
    from kakiwake.model.language_model import LanguageModel

    require_tuning(part, bool(compare))
    gold = dict(read_rows(supersenses, ("synset", "supersense"), lambda key, value: (key, value)))
    trials = benchmark.make_trials(read_jsemcor(archive), gold, part, limit)
    if export:
        benchmark.export_trial(trials[0], export)
        return
    methods = dict(benchmark.compared_recipes(compare)) if compare else benchmark.REPORTED
    rules = benchmark.COMPARED_RULES if compare else RULES
    model = LanguageModel(device)
    print(printable(f"{model.name}, {part} part"))
    print(f"most frequent\n  {'':10} {benchmark.score_baseline(trials)}")
    for name, recipe in methods.items():
        with progress_bar() as progress:
            vectors = VectorCache(model, cache, progress)
            scores = benchmark.score_method(trials, recipe, rules, vectors)
        print(name, *(f"  {rule:10} {each}" for rule, each in scores.items()), sep="\n", flush=True)


def links(
    gold: Annotated[Path, typer.Argument(help="Checked WordNet-to-分類語彙表 links.")],
    part: Split = Split.REPORT,
    limit: Annotated[int | None, typer.Option(min=1, help="Use only this many links.")] = None,
    fit: Annotated[
        Path | None,
        typer.Option(metavar="LABELS", help="Fit the weights, with these labelled senses too."),
    ] = None,
    cache: Cache = None,
    device: Device = "auto",
) -> None:
    """Score the first choice of category where a word has several."""
    from kakiwake.align.cache import VectorCache
    from kakiwake.lab.evaluate.link_scores import score_links
    from kakiwake.model.language_model import LanguageModel

    require_tuning(part, bool(fit))
    model = LanguageModel(device)
    with progress_bar() as progress:
        scores = score_links(gold, part, limit, fit, VectorCache(model, cache, progress))
    print(printable(f"{model.name}, {part} part{', cross-validated' * bool(fit)}"))
    for line in scores.lines():
        print(printable(line))


def core_links(
    tagged: Annotated[
        Path | None, typer.Argument(help="Sentences tagged with 分類語彙表 numbers.")
    ] = None,
    part: Split = Split.REPORT,
    limit: Annotated[int | None, typer.Option(min=1, help="Use only this many words.")] = None,
    fit: Annotated[bool, typer.Option("--fit", help="Only fit the weights for glosses.")] = False,
    cache: Cache = None,
    device: Device = "auto",
) -> None:
    """Align the core dictionary with 分類語彙表 by every method, and score that by its labels."""
    from kakiwake.align.cache import VectorCache
    from kakiwake.align.linking.thesaurus import Thesaurus
    from kakiwake.dictionary.library import Library
    from kakiwake.lab.evaluate import core_links as benchmark
    from kakiwake.model.language_model import LanguageModel

    require_tuning(part, fit)
    with Library() as library, progress_bar() as progress:
        thesaurus = Thesaurus(library, progress)
        questions = benchmark.labelled_questions(thesaurus, part)
        if fit:
            print(*benchmark.fit_glosses(thesaurus, questions), sep="\n")
            return
        questions = benchmark.with_a_choice(questions, limit)
        vectors = VectorCache(LanguageModel(device), cache, progress)
        halves = benchmark.halves(questions)
        unlabelled = benchmark.unlabelled(thesaurus, questions, tagged)
        settings = {
            "Half of the examples tagged with their labels": [
                *benchmark.score_voting(halves, vectors)
            ],
            "No label seen": [
                *benchmark.score_voting(unlabelled, vectors),
                *benchmark.score_linking(thesaurus, questions, vectors),
            ],
        }
    print(printable(f"{vectors.model.name}, {part} part"))
    for setting, results in settings.items():
        print(f"\n{setting}")
        for name, scores in results:
            print(name, *(f"  {rule:10} {each}" for rule, each in scores.items()), sep="\n")
