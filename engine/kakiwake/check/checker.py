"""The checker: passages -> sentences -> candidates -> screen -> scores -> findings."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import get_args

from kakiwake.check.finding import Finding, Sensitivity
from kakiwake.check.homophones.decision import Decision
from kakiwake.check.homophones.screen import Screen
from kakiwake.check.homophones.suspicion import Suspicion, suspicions_from
from kakiwake.check.homophones.tables import TABLES
from kakiwake.documents.prose import Markup, Passage, passages
from kakiwake.language.composing import compose
from kakiwake.language.sentences import split_sentences
from kakiwake.model.device import DeviceChoice
from kakiwake.model.language_model import LanguageModel
from kakiwake.progress import Progress, Step, no_progress

_CHECKING = Step("Checking", "チェックしています")
_CACHED_SENTENCES = 20_000
_CHARACTERS_A_BATCH = {"cpu": 4_000, "cuda": 50_000}
_LIKELY = 0.5


class Checker:
    """Use it from one thread. A sentence's findings depend on that sentence alone."""

    def __init__(
        self,
        sensitivity: Sensitivity = "normal",
        device: DeviceChoice = "auto",
        *,
        model: LanguageModel | None = None,
    ) -> None:
        if sensitivity not in get_args(Sensitivity):
            raise ValueError(f"sensitivity must be one of {get_args(Sensitivity)}")
        self.sensitivity = sensitivity
        self.model = model or LanguageModel(device)
        self.screen = Screen(TABLES)
        self.decision = Decision.load(TABLES, self.model)
        self._cache: OrderedDict[str, tuple[Suspicion, ...]] = OrderedDict()

    @property
    def notice(self) -> Step | None:
        """Something that the user should know before trusting the findings."""
        if self.decision.suits(self.model):
            return None
        fitted, used = self.decision.model_name, self.model.name
        return Step(
            f"The weights were fitted for {fitted}, not {used}, so the marks are less reliable. "
            "`kakiwake fit decision` refits them.",
            f"判定の重みは {fitted} 用のため、{used} では精度が下がります。"
            "kakiwake fit decision で調整できます。",
        )

    def check(
        self, text: str, markup: Markup = Markup.PLAIN, progress: Progress = no_progress
    ) -> list[Finding]:
        """The findings in order, with offsets in `text`."""
        checked = self.check_passages(passages(text, markup), progress)
        return [finding for findings in checked for finding in findings]

    def check_passages(
        self, prose: Iterable[Passage], progress: Progress = no_progress
    ) -> Iterator[list[Finding]]:
        """The findings of each passage, with offsets in its source."""
        ours, ahead = tee(prose)
        results = self.suspicions(
            passage.text[start:end]
            for passage in ahead
            for start, end in split_sentences(passage.text)
        )
        for passage in ours:
            findings: list[Finding] = []
            for start, end in split_sentences(passage.text):
                findings += self._findings(passage, start, next(results))
                progress(_CHECKING, passage.start + end, len(passage.source))
            yield findings

    def suspicions(self, sentences: Iterable[str]) -> Iterator[tuple[Suspicion, ...]]:
        """All that is suspected in each sentence, however faintly."""
        batch: list[str] = []
        size = 0
        for sentence in sentences:
            batch.append(sentence)
            size += len(sentence)
            if size >= _CHARACTERS_A_BATCH[self.model.device.name]:
                yield from self._check_batch(batch)
                batch, size = [], 0
        yield from self._check_batch(batch)

    def _check_batch(self, sentences: list[str]) -> list[tuple[Suspicion, ...]]:
        unseen = {text: compose(text) for text in sentences if text not in self._cache}
        doubts = [doubt for plain, _ in unseen.values() for doubt in self.screen.doubts(plain)]
        found = suspicions_from(doubts, self.decision.chances(self.model, doubts))
        for sentence, (plain, starts) in unseen.items():
            self._cache[sentence] = tuple(
                one._replace(start=starts[one.start], end=starts[one.end])
                for one in found.get(plain, ())
            )
        results = [self._cache[sentence] for sentence in sentences]
        for sentence in sentences:
            self._cache.move_to_end(sentence)
        while len(self._cache) > _CACHED_SENTENCES:
            self._cache.popitem(last=False)
        return results

    def _findings(
        self, passage: Passage, offset: int, suspicions: Iterable[Suspicion]
    ) -> Iterator[Finding]:
        for start, end, suggestions, chance in suspicions:
            if chance >= self.decision.threshold(self.sensitivity):
                for correction in passage.corrections(offset + start, offset + end, suggestions):
                    yield Finding(*correction, round(chance, 3), likely=chance >= _LIKELY)
