"""A small double of the checker, as the fixture `rules`."""

import re
import threading
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from kakiwake.check.finding import Finding
from kakiwake.check.sentence_cache import SentenceCache
from kakiwake.documents.prose import Markup, passages
from kakiwake.language.sentences import split_sentences
from kakiwake.messages import bilingual

# The first four depend on the words beside them, and the others on the whole document.
RULES = [
    (re.compile("以外(?=と)"), ("意外",), 0.9),
    (re.compile("感心(?=が)"), ("関心", "歓心"), 0.9),
    (re.compile("(?<=体重を)図っ"), ("量っ", "測っ"), 0.9),
    (re.compile("追求"), ("追及",), 0.4),
    (re.compile("保障"), ("保証",), 0.6),
    (re.compile("移動"), ("異動",), 0.1),
    (re.compile("講議"), ("講義",), 0.9),
]


class Suspicion(NamedTuple):
    start: int
    end: int
    suggestions: tuple
    chance: float


class RuleChecker:
    """Its own judge. It records what it is asked, and waits at `gate` or raises `failure`."""

    def __init__(self):
        self.notice = None
        device = SimpleNamespace(name="cpu", reason=bilingual("no GPU", "GPU がありません"))
        self.model = SimpleNamespace(name="rules", device=device)
        self.cache = SentenceCache(self)
        self.asked = []
        self.threads = set()
        self.failure = None
        self.gate = threading.Event()
        self.gate.set()

    def threshold(self, sensitivity):
        return 0.5 if sensitivity == "low" else 0.3

    def suspect(self, sentences):
        for sentence in sentences:
            self.asked.append(sentence)
            self.threads.add(threading.current_thread())
            self.gate.wait()
            if self.failure:
                raise self.failure
        return list(map(_suspect, sentences))

    def review(self, suspected, usage):
        """保障 is meant if used thrice, 移動 is wrong beside 異動, and 講議 is marked just once."""
        self.threads.add(threading.current_thread())
        seen = set()

        def chance(one):
            word = next(pattern.pattern for pattern, own, _ in RULES if own == one.suggestions)
            repeated = word in seen
            seen.add(word)
            if (word == "保障" and usage.count(word) >= 3) or (word == "講議" and repeated):
                return 0.0
            return 0.8 if word == "移動" and usage.count("異動") else one.chance

        return [tuple(s._replace(chance=chance(s)) for s in found) for found in suspected]

    def check(self, text, markup=Markup.PLAIN):
        """A fresh check, in the plainest way and without the engine's own."""
        spans = [
            (each, *span) for each in passages(text, markup) for span in split_sentences(each.text)
        ]
        sentences = [passage.text[start:end] for passage, start, end in spans]
        reviewed = RuleChecker().review(map(_suspect, sentences), "\n".join(sentences))
        found = [
            Finding(*correction, one.chance, one.chance >= 0.5)
            for (passage, at, _), suspicions in zip(spans, reviewed, strict=True)
            for one in suspicions
            if one.chance >= self.threshold("normal")
            for correction in passage.corrections(at + one.start, at + one.end, one.suggestions)
        ]
        return sorted(found, key=lambda finding: finding.start)


def _suspect(sentence):
    found = (
        Suspicion(*match.span(), suggestions, chance)
        for pattern, suggestions, chance in RULES
        for match in pattern.finditer(sentence)
    )
    return tuple(sorted(found))


@pytest.fixture
def rules():
    checker = RuleChecker()
    yield checker
    checker.gate.set()
