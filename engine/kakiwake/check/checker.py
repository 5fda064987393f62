"""The checker: the model and the judge, loaded once for any number of documents."""

from collections.abc import Iterable, Iterator
from typing import get_args

from kakiwake.check.checked_document import CheckedDocument
from kakiwake.check.finding import Finding, Sensitivity
from kakiwake.check.homophones.judge import Judge, Suspicion
from kakiwake.check.sentence_cache import SentenceCache
from kakiwake.check.usage import Usage
from kakiwake.documents.prose import Markup
from kakiwake.messages import Message
from kakiwake.model.device import DeviceChoice
from kakiwake.model.language_model import LanguageModel
from kakiwake.progress import Progress, no_progress


class Checker:
    """Use it from one thread."""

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
        """The findings in order, with offsets in `text`. The user's ignores are not applied."""
        return self.open(text, markup).finish(progress)

    def open(
        self, text: str, markup: Markup = Markup.PLAIN, usage: Usage | None = None
    ) -> CheckedDocument:
        """A document that is yet to be checked, which can take edits and the user's ignores."""
        document = CheckedDocument(text, markup, usage)
        document.check_with(self.cache, self.sensitivity)
        return document

    def suspicions(self, sentences: Iterable[str]) -> Iterator[tuple[Suspicion, ...]]:
        """All that is suspected in each sentence by itself, however faintly."""
        return self.cache.stream(sentences)
