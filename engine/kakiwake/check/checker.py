"""The checker: passages -> sentences -> candidates -> screen -> scores -> findings."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import get_args

from kakiwake.check.finding import Finding, Sensitivity
from kakiwake.check.homophones.judge import Judge, Suspicion
from kakiwake.check.sentence_cache import SentenceCache
from kakiwake.documents.prose import Markup, Passage, passages
from kakiwake.language.sentences import split_sentences
from kakiwake.messages import Message
from kakiwake.model.device import DeviceChoice
from kakiwake.model.language_model import LanguageModel
from kakiwake.progress import Progress, no_progress

_CHECKING = Message("Checking")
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
        self.judge = Judge(self.model)
        self.cache = SentenceCache(self.judge)

    @property
    def notice(self) -> Message | None:
        """Something that the user should know before trusting the findings."""
        return self.judge.notice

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
                yield from self.cache.suspect(batch)
                batch, size = [], 0
        yield from self.cache.suspect(batch)

    def _findings(
        self, passage: Passage, offset: int, suspicions: Iterable[Suspicion]
    ) -> Iterator[Finding]:
        for one in suspicions:
            start, end, suggestions, chance = one.start, one.end, one.suggestions, one.chance
            if chance >= self.judge.threshold(self.sensitivity):
                for correction in passage.corrections(offset + start, offset + end, suggestions):
                    yield Finding(*correction, round(chance, 3), likely=chance >= _LIKELY)
