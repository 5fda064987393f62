"""How many of the words that the hover card shows have a definition."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from kakiwake.check.checker import Checker
from kakiwake.check.finding import Finding
from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.entry import Entry
from kakiwake.language.words import split_words
from kakiwake.progress import Progress


@dataclass
class Coverage:
    """Occurrences of words, each under its source's name or its dictionary form."""

    defined: Counter[str] = field(default_factory=Counter)
    undefined: Counter[str] = field(default_factory=Counter)
    non_words: Counter[str] = field(default_factory=Counter)

    @property
    def real_words(self) -> int:
        return self.defined.total() + self.undefined.total()

    @property
    def share(self) -> float:
        return self.defined.total() / max(1, self.real_words)


def findings_in(
    texts: Sequence[str], checker: Checker, progress: Progress
) -> Iterator[tuple[str, Finding]]:
    for done, text in enumerate(texts):
        progress("Checking", done, len(texts))
        yield from ((text, finding) for finding in checker.check(text))


def measure_coverage(
    dictionary: Dictionary, marks: Iterable[tuple[str, Finding]], suggestions: int | None = None
) -> Coverage:
    """Counts each finding's written word and its first `suggestions` suggestions, or all."""
    coverage = Coverage()
    for text, finding in marks:
        offered = finding.suggestions[:suggestions]
        for place, entry in enumerate(
            dictionary.compare(text, finding.start, finding.end, offered)
        ):
            if defined := [sense for sense in entry.senses if sense.in_japanese]:
                coverage.defined[defined[0].source.name] += 1
            elif place or _is_word(entry):
                coverage.undefined[entry.lemma] += 1
            else:
                coverage.non_words[entry.lemma] += 1
    return coverage


def _is_word(entry: Entry) -> bool:
    """Whether JMdict or 分類語彙表 lists it, or UniDic knows it whole."""
    words = split_words(entry.lemma)
    return bool(entry.senses or entry.related) or (
        len(words) == 1 and bool(words[0].analysis.lemma)
    )
