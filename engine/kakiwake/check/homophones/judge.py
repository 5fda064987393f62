"""All that the rest of the engine sees of homophones."""

from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from kakiwake.check.finding import Sensitivity
from kakiwake.check.homophones.decision import Decision
from kakiwake.check.homophones.idioms import Idioms
from kakiwake.check.homophones.review import review
from kakiwake.check.homophones.screen import Screen
from kakiwake.check.homophones.suspicion import Suspicion, suspicions_from, without_overlaps
from kakiwake.check.homophones.tables import TABLES, verify_tables
from kakiwake.check.usage import Usage
from kakiwake.language.composing import as_stored, compose
from kakiwake.messages import Message
from kakiwake.model.language_model import LanguageModel

__all__ = ["Judge", "Suspicion"]


class Judge:
    def __init__(self, model: LanguageModel, tables: Path = TABLES) -> None:
        self.model = model
        self.decision = Decision.load(tables, verify_tables(tables), model)
        self.screen = Screen(tables, model.detector)
        self.idioms = Idioms()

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
        distinct = list(dict.fromkeys(plain for plain, _ in composed))
        doubts = self.screen.doubts(distinct, self.decision.gates)
        chances = iter(self.decision.chances(self.model, list(chain.from_iterable(doubts))))
        found = {
            plain: without_overlaps(
                [
                    *self.idioms.suspicions(plain),
                    *suspicions_from(own, list(islice(chances, len(own))), self.screen.sources),
                ]
            )
            for plain, own in zip(distinct, doubts, strict=True)
        }
        return [
            tuple(_placed(one, sentence, starts) for one in found[plain])
            for sentence, (plain, starts) in zip(sentences, composed, strict=True)
        ]

    def review(
        self, suspected: Sequence[tuple[Suspicion, ...]], usage: Usage
    ) -> list[tuple[Suspicion, ...]]:
        """The final suspicions of each sentence, in the light of the whole document.

        It is given those of every checked sentence that has any, in order and with repeats. It
        runs again after every edit, so it must not use the model.
        """
        return review(suspected, usage, self.decision.usage_weights)


def _placed(one: Suspicion, sentence: str, starts: Sequence[int]) -> Suspicion:
    start, end, suggestions = as_stored(sentence, starts, (one.start, one.end), one.suggestions)
    return one._replace(start=start, end=end, suggestions=suggestions)
