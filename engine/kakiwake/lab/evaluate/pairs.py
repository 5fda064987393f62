"""The detection paper's experiment: five pairs, with half the sentences turned into errors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from kakiwake.check.checker import Checker
from kakiwake.check.homophones.screen import OPEN_GATES
from kakiwake.lab.data.benchmark import Mistake, read_rows
from kakiwake.lab.evaluate.accuracy import strongest_at
from kakiwake.language.sentences import sentences_of
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.span_scores import compare_wordings
from kakiwake.progress import Progress

# 藤井・新納's tables 2 and 3: each pair's F and specificity, and each word's accuracy.
PAPER = {
    ("追及", "追求"): (94.3, 94.8, 92.9, 95.6),
    ("意思", "意志"): (79.2, 82.3, 88.8, 72.2),
    ("回答", "解答"): (76.6, 76.0, 96.0, 58.7),
    ("体制", "態勢"): (63.5, 64.5, 93.4, 32.6),
    ("修行", "修業"): (56.0, 58.9, 92.9, 19.1),
}
_PARTNER = {word: other for pair in PAPER for word, other in (pair, pair[::-1])}
_PREDICTIONS = 10_000
_WHOLE_SENTENCE = 126


@dataclass(frozen=True)
class Row:
    before: str
    word: str
    after: str

    @property
    def text(self) -> str:
        return self.before + self.word + self.after

    @property
    def swapped(self) -> "Row":
        return Row(self.before, _PARTNER[self.word], self.after)


# Whether a method marks the sentence as it was written, and whether it marks it once swapped.
Verdict = tuple[bool, bool]


def read_pairs(path: Path) -> list[Row]:
    return read_rows(path, lambda r: Row(r["text"][: r["start"]], r["word"], r["text"][r["end"] :]))


def judge(checker: Checker, rows: Sequence[Row], progress: Progress) -> dict[str, list[Verdict]]:
    verdicts: dict[str, list[Verdict]] = {"paper's method": [], "ours, told the pair": []}
    as_checker = verdicts.setdefault(f"ours, {checker.sensitivity}", [])
    for start in range(0, len(rows), 50):
        progress("Five pairs", start, len(rows))
        batch = rows[start : start + 50]
        verdicts["paper's method"] += _by_rank(checker.model, batch)
        verdicts["ours, told the pair"] += _by_decision(checker, batch)
        # Checked together first, which is faster.
        list(checker.suspicions(sentences_of(r.text for row in batch for r in (row, row.swapped))))
        as_checker += ((_is_marked(checker, r), _is_marked(checker, r.swapped)) for r in batch)
    return verdicts


def detection(
    rows: Sequence[Row], verdicts: Sequence[Verdict], pair: tuple[str, str]
) -> tuple[float, float]:
    """F and specificity in percent, with every second sentence swapped into an error."""
    own = [verdict for row, verdict in zip(rows, verdicts, strict=True) if row.word in pair]
    false_alarms, hits = [clean for clean, _ in own[::2]], [error for _, error in own[1::2]]
    f_score = 2 * sum(hits) / (sum(hits) + sum(false_alarms) + len(hits))
    return 100 * f_score, 100 - 100 * fmean(false_alarms)


def word_accuracy(rows: Sequence[Row], verdicts: Sequence[Verdict], word: str) -> float:
    """The percentage of the word's correct sentences that are left unmarked."""
    own = [clean for row, (clean, _) in zip(rows, verdicts, strict=True) if row.word == word]
    return 100 - 100 * fmean(own)


def detection_table(rows: Sequence[Row], methods: dict[str, list[Verdict]]) -> Iterator[list[str]]:
    scores = {
        "/".join(pair): [*(detection(rows, one, pair) for one in methods.values()), paper[:2]]
        for pair, paper in PAPER.items()
    }
    scores["mean"] = [
        (fmean(f for f, _ in column), fmean(s for _, s in column))
        for column in zip(*scores.values(), strict=True)
    ]
    yield ["F / specificity", *methods, "the paper"]
    yield from ([name, *(f"{f:.1f} / {s:.1f}" for f, s in row)] for name, row in scores.items())


def unmarked_table(rows: Sequence[Row], methods: dict[str, list[Verdict]]) -> Iterator[list[str]]:
    yield ["Correct sentences left unmarked", *methods, "the paper"]
    for pair, paper in PAPER.items():
        for word, own in zip(pair, paper[2:], strict=True):
            ours = (f"{word_accuracy(rows, one, word):.1f}" for one in methods.values())
            yield [word, *ours, str(own)]


def _by_rank(model: LanguageModel, rows: Sequence[Row]) -> Iterator[Verdict]:
    """A word of several tokens ranks where its chain-rule probability would put one token."""
    scores = compare_wordings(model, [(r.text, r.swapped.text) for r in rows], _WHOLE_SENTENCE)
    masked = [(*own.before, model.manifest.mask_id, *own.after) for own, _ in scores]
    cutoffs = {
        index: np.sort(log_probs[0])[-_PREDICTIONS:][0]
        for index, log_probs in model.predict(masked, [[len(own.before)] for own, _ in scores])
    }
    for index, (own, other) in enumerate(scores):
        is_listed = max(own.total, other.total) >= cutoffs[index]
        yield (
            bool(is_listed and other.total > own.total),
            bool(is_listed and own.total > other.total),
        )


def _by_decision(checker: Checker, rows: Sequence[Row]) -> Iterator[Verdict]:
    """Marks whichever of the two spellings the decision suspects more."""
    sides = [side for row in rows for side in (row, row.swapped)]
    screen = checker.judge.screen
    rivals = {
        (text, doubt.corrected): doubt
        for text, scan in screen.read([row.text for row in sides], OPEN_GATES)
        for doubt in reversed(screen.rivals(text, scan, OPEN_GATES))
    }
    doubts = [rivals.get((row.text, row.swapped.text)) for row in sides]
    scored = iter(checker.judge.decision.chances(checker.model, list(filter(None, doubts))))
    chances = [next(scored) if doubt else 0 for doubt in doubts]
    for own, swapped in zip(chances[::2], chances[1::2], strict=True):
        yield bool(own > swapped), bool(swapped > own)


def _is_marked(checker: Checker, row: Row) -> bool:
    start = len(row.before)
    found = strongest_at(checker, Mistake(row.text, start, start + len(row.word), row.word))
    return bool(found and found.chance >= checker.judge.threshold(checker.sensitivity))
