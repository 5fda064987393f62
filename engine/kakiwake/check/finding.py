"""What the checker returns."""

from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Postfix, Prefix

Sensitivity = Literal["low", "normal", "high"]
Kind = Literal["homophone", "slip", "term"]
# From this confidence, a finding is a likely error.
LIKELY = 0.5


@dataclass(frozen=True)
class Finding:
    """A suspect word. Any suggestion replaces exactly `text[start:end]`, in code points."""

    start: int
    end: int
    word: str
    suggestions: tuple[str, ...]
    # The estimated chance that the word is a mistake.
    confidence: float
    # A likely error, as against one merely worth a look.
    likely: bool
    kind: Kind = "homophone"

    @property
    def changed(self) -> tuple[int, int]:
        """The span that the best suggestion alters: that of 装, where 幻装 becomes 幻想."""
        best = self.suggestions[0] if self.suggestions else ""
        head = Prefix.similarity(self.word, best)
        tail = Postfix.similarity(self.word[head:], best[head:])
        return self.start + head, self.end - tail
