"""`kakiwake evaluate alignment` and `kakiwake evaluate links`."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from kakiwake.cli.options import Cache, Device
from kakiwake.cli.terminal import printable, progress_bar
from kakiwake.errors import KakiwakeError
from kakiwake.lab.evaluate.jsemcor import Part, read_jsemcor

if TYPE_CHECKING:
    from kakiwake.dictionary.links import Link
    from kakiwake.lab.evaluate.alignment_links import Case


def alignment(
    archive: Annotated[Path, typer.Argument(help="JSemCor's KAF files, as a tar archive.")],
    supersenses: Annotated[Path, typer.Argument(help="A table of synset and supersense.")],
    part: Part = Part.REPORT,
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
    from kakiwake.align.votes import RULES
    from kakiwake.documents.rows import read_rows
    from kakiwake.lab.evaluate import alignment as benchmark
    from kakiwake.model.language_model import LanguageModel

    _require_tuning(part, bool(compare))
    gold = dict(read_rows(supersenses, ("synset", "supersense"), lambda key, value: (key, value)))
    trials = benchmark.make_trials(read_jsemcor(archive), gold, part, limit)
    if export:
        benchmark.export_trial(trials[0], export)
        return
    methods = dict(benchmark.compared_settings(compare)) if compare else benchmark.REPORTED
    rules = benchmark.COMPARED_RULES if compare else RULES
    model = LanguageModel(device)
    print(printable(f"{model.name}, {part} part"))
    print(f"most frequent\n  {'':10} {benchmark.score_baseline(trials)}")
    for name, settings in methods.items():
        with progress_bar() as progress:
            vectors = VectorCache(model, cache, progress)
            scores = benchmark.score_method(trials, settings, rules, vectors)
        print(name, *(f"  {rule:10} {each}" for rule, each in scores.items()), sep="\n", flush=True)


def links(
    gold: Annotated[Path, typer.Argument(help="Checked WordNet-to-分類語彙表 links.")],
    part: Part = Part.REPORT,
    limit: Annotated[int | None, typer.Option(min=1, help="Use only this many links.")] = None,
    fit: Annotated[
        Path | None,
        typer.Option(metavar="LABELS", help="Fit the weights, with these labelled senses too."),
    ] = None,
    cache: Cache = None,
    device: Device = "auto",
) -> None:
    """Score the first choice of category where a word has several."""
    from kakiwake.align import linking
    from kakiwake.align.cache import VectorCache
    from kakiwake.align.corpus import read_gold
    from kakiwake.align.evidence import gather_evidence
    from kakiwake.align.thesaurus import Thesaurus
    from kakiwake.dictionary.library import Library
    from kakiwake.lab.evaluate import alignment_links as benchmark
    from kakiwake.lab.evaluate.alignment import part_of
    from kakiwake.model.language_model import LanguageModel

    _require_tuning(part, bool(fit))
    every = benchmark.read_ambiguous_links(gold)
    checked = [link for link in every if part_of(link.word) == part][:limit]
    labels = read_gold(fit) if fit else {}
    model = LanguageModel(device)
    with Library() as library, progress_bar() as progress:
        thesaurus = Thesaurus(library, progress)
        cases = benchmark.checked_cases(thesaurus, checked)
        if not any(case.in_dictionary for case in cases):
            raise KakiwakeError(f"The installed dictionaries have none of the synsets in {gold}.")
        cases += benchmark.labelled_cases(thesaurus, labels, every)
        questions = [case.question for case in cases]
        evidence = gather_evidence(thesaurus, questions, VectorCache(model, cache, progress))
    odds = benchmark.cross_validate(cases, evidence) if fit else linking.log_odds(evidence)
    answers = list(zip(cases, linking.rank_links(questions, odds), strict=True))

    print(printable(f"{model.name}, {part} part{', cross-validated' * bool(fit)}"))
    hits = [
        (case.in_dictionary, best.number in case.right)
        for case, (best, *_) in answers
        if case.right and not case.others_are_wrong
    ]
    defined = [hit for in_dictionary, hit in hits if in_dictionary]
    chance = fmean(1 / len(link.candidates) for link in checked)
    print(f"right at the first choice: {sum(hit for _, hit in hits) / len(checked):.1%}", end=" ")
    print(f"of {len(checked)} links (chance {chance:.1%})")
    print(f"  where the dictionary has the synset: {fmean(defined):.1%} of {len(defined)}")
    if fit:
        _print_thresholds([answer for answer in answers if answer[0].others_are_wrong])
        for values in benchmark.fit(cases, evidence):
            print(type(values)(*(round(value, 2) for value in values)))


def _print_thresholds(answers: Sequence[tuple["Case", list["Link"]]]) -> None:
    for source in sorted({case.question.sense.source.key for case, _ in answers}):
        own = [answer for answer in answers if answer[0].question.sense.source.key == source]
        print(printable(f"{source}: {len(own)} labelled senses"))
        for least in 0, 0.5, 0.7, 0.8, 0.9:
            shown = [
                [link.number in case.right for link in links if link.score >= least]
                for case, links in own
            ]
            if hits := [hit for each in shown for hit in each]:
                linked = fmean(map(bool, shown))
                print(f"  from {least:.1f}: {linked:.0%} linked, {fmean(hits):.0%} of links right")


def _require_tuning(part: Part, tunes: bool) -> None:
    if tunes and part != Part.TUNING:
        raise KakiwakeError("Settings are chosen on the tuning part only: add --part tuning.")
