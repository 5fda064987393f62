"""The cheap pass over a whole document, which turns suspicions into findings."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kakiwake.check.finding import Finding, Sensitivity
from kakiwake.check.lines import Suspects, Suspicions, Verdicts
from kakiwake.check.usage import Usage

if TYPE_CHECKING:
    from kakiwake.check.homophones.judge import Judge

_LIKELY = 0.5


def reach_verdicts(
    judge: "Judge", lines: Sequence[Suspects], usage: Usage, sensitivity: Sensitivity
) -> list[Verdicts]:
    """For each line that has suspects, in order.

    Another kind of finding joins here, beside `_homophones`, as more findings in a sentence's
    prose. What it has to work out for every sentence belongs in `SentenceCache.suspect`.
    """
    usage.catch_up()
    suspected = [(s.prose.text, found) for line in lines for s, found in line if s.column >= 0]
    reviewed = iter(judge.review(suspected, usage))
    threshold = judge.threshold(sensitivity)
    # A wrapped sentence is reviewed once, on the line where it starts.
    latest: dict[str, list[Finding]] = {}
    verdicts = []
    for line in lines:
        found = []
        for sentence, _ in line:
            text = sentence.prose.text
            if sentence.column >= 0:
                latest[text] = list(_homophones(text, next(reviewed), threshold))
            found += [(sentence, finding) for finding in latest.get(text, ())]
        verdicts.append(tuple(found))
    return verdicts


def _homophones(prose: str, suspicions: Suspicions, threshold: float) -> Iterator[Finding]:
    for one in suspicions:
        if (chance := float(one.chance)) >= threshold:
            word = prose[one.start : one.end]
            likely = chance >= _LIKELY
            yield Finding(one.start, one.end, word, one.suggestions, round(chance, 3), likely)
