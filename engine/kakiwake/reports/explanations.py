"""Why a word is marked, for a reader who does not have Kakiwake."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.senses import Source
from kakiwake.messages import Message
from kakiwake.reports.report import Located

_SENSES_SHOWN = 3
_CONTROL = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


class Explanation(NamedTuple):
    # The written word and the best suggestion, each with what it means, if a dictionary says.
    meanings: tuple[tuple[str, str], ...] = ()
    tip: str = ""
    sources: tuple[Source, ...] = ()

    @property
    def lines(self) -> list[str]:
        meanings = [f"{word}：{meaning}" for word, meaning in self.meanings]
        return [*meanings, self.tip] if self.tip else meanings


def summary(located: Located) -> Message:
    word, suggestion = located.in_prose.word, located.in_prose.suggestions[0]
    match located.finding.kind:
        case "slip":
            return Message(
                "“{word}” looks like a slip for “{suggestion}”.", word=word, suggestion=suggestion
            )
        case "term":
            return Message(
                "This work writes “{word}” as “{suggestion}”.", word=word, suggestion=suggestion
            )
    return Message(
        "“{word}” may be a mistake for “{suggestion}”.", word=word, suggestion=suggestion
    )


def explain(located: Located) -> Explanation:
    """It uses no model. Where the sense in context is doubtful, it gives the first few."""
    finding = located.in_prose
    if finding.kind != "homophone":
        return Explanation()
    best = finding.suggestions[:1]
    entries = Dictionary().compare(located.sentence, finding.start, finding.end, best)
    meanings, sources = [], []
    for entry in entries:
        plain = [sense for sense in entry.leading_senses if not sense.idiom] or entry.leading_senses
        if senses := [entry.sense] if entry.sense else plain[:_SENSES_SHOWN]:
            meanings.append((entry.lemma, "／".join(sense.definition for sense in senses)))
            sources += [sense.source for sense in senses]
    tip = next((entry.tip for entry in entries if entry.tip), "")
    return Explanation(tuple(meanings), tip, tuple(dict.fromkeys(sources)))


def credit(explanations: Iterable[Explanation]) -> Message | None:
    sources = dict.fromkeys(source for each in explanations for source in each.sources)
    names = (" ".join(filter(None, (each.credit or each.name, each.licence))) for each in sources)
    return Message("Definitions: {sources}", sources="; ".join(names)) if sources else None


def visible(text: str) -> str:
    """Without the characters that XML cannot hold, or that would reorder the text around them."""
    return _CONTROL.sub("\ufffd", text).replace("\u2028", " ")
