"""The cheap pass over a whole document, which turns suspicions into findings."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kakiwake.check.finding import LIKELY, Finding, Sensitivity
from kakiwake.check.lines import Said, Suspects, Suspicions, Verdicts
from kakiwake.check.own_words import OwnWords
from kakiwake.check.slips.rules import find_slips
from kakiwake.check.usage import Usage

if TYPE_CHECKING:
    from kakiwake.check.homophones.judge import Judge

# An estimate never reads as 100%.
_SUREST = 0.99


def examine(sentence: str, suspicions: Suspicions, own_words: OwnWords) -> Said:
    """Every kind of finding that rules decide joins the judge's suspicions here."""
    return Said(suspicions, (*own_words.terms(sentence), *find_slips(sentence)))


def reach_verdicts(
    judge: "Judge", lines: Sequence[Suspects], usage: Usage, sensitivity: Sensitivity
) -> list[Verdicts]:
    """For each line that has suspects, in order."""
    usage.catch_up()
    suspected = [
        said.suspicions
        for line in lines
        for sentence, said in line
        if sentence.column >= 0 and said.suspicions
    ]
    reviewed = iter(judge.review(suspected, usage))
    threshold = judge.threshold(sensitivity)
    # A wrapped sentence is reviewed once, on the line where it starts.
    latest: dict[str, list[Finding]] = {}
    verdicts = []
    for line in lines:
        found = []
        for sentence, said in line:
            text = sentence.prose.text
            if sentence.column >= 0 and said.suspicions:
                latest[text] = list(_homophones(text, next(reviewed), threshold))
            sure = [f for f in said.sure if f.kind != "slip" or not sentence.is_quoted(f.start)]
            findings = _apart([*sure, *latest.get(text, ())])
            found += [(sentence, finding) for finding in findings]
        verdicts.append(tuple(found))
    return verdicts


def _apart(findings: list[Finding]) -> list[Finding]:
    """Of those that overlap, the first."""
    kept: list[Finding] = []
    for finding in findings:
        if all(finding.end <= other.start or other.end <= finding.start for other in kept):
            kept.append(finding)
    return kept


def _homophones(prose: str, suspicions: Suspicions, threshold: float) -> Iterator[Finding]:
    for one in suspicions:
        if one.chance >= threshold:
            word, chance = prose[one.start : one.end], min(round(float(one.chance), 3), _SUREST)
            yield Finding(one.start, one.end, word, one.suggestions, chance, chance >= LIKELY)
