"""All that the rest of the engine sees of homophones."""

from collections.abc import Sequence

from kakiwake.check.finding import Sensitivity
from kakiwake.check.homophones.decision import Decision
from kakiwake.check.homophones.screen import Screen
from kakiwake.check.homophones.suspicion import Suspicion, suspicions_from
from kakiwake.check.homophones.tables import TABLES
from kakiwake.check.usage import Usage
from kakiwake.language.composing import compose
from kakiwake.messages import Message
from kakiwake.model.language_model import LanguageModel

__all__ = ["Judge", "Suspicion"]


class Judge:
    def __init__(self, model: LanguageModel) -> None:
        self.model = model
        self.screen = Screen(TABLES)
        self.decision = Decision.load(TABLES, model)

    @property
    def notice(self) -> Message | None:
        """Something that the user should know before trusting the findings."""
        if self.decision.suits(self.model):
            return None
        fitted, used = self.decision.model_name, self.model.name
        return Message(
            "The weights were fitted for {fitted}, not {used}, so the marks are less reliable. "
            "`kakiwake fit decision` refits them.",
            fitted=fitted,
            used=used,
        )

    def threshold(self, sensitivity: Sensitivity) -> float:
        """The least chance, after `review`, at which a suspicion is marked."""
        return self.decision.threshold(sensitivity)

    def suspect(self, sentences: Sequence[str]) -> list[tuple[Suspicion, ...]]:
        """All that is suspected in each sentence, however faintly, going by that sentence alone."""
        composed = [compose(sentence) for sentence in sentences]
        distinct = dict.fromkeys(plain for plain, _ in composed)
        doubts = [doubt for plain in distinct for doubt in self.screen.doubts(plain)]
        found = suspicions_from(doubts, self.decision.chances(self.model, doubts))
        return [
            tuple(
                one._replace(start=starts[one.start], end=starts[one.end])
                for one in found.get(plain, ())
            )
            for plain, starts in composed
        ]

    def review(
        self, suspected: Sequence[tuple[str, tuple[Suspicion, ...]]], usage: Usage
    ) -> list[tuple[Suspicion, ...]]:
        """The final suspicions of each sentence, in the light of the whole document.

        It is given every checked sentence that has a suspicion, in order and with repeats. It runs
        again after every edit, so it must not use the model.
        """
        return [suspicions for _, suspicions in suspected]
