"""What the checker returns."""

from dataclasses import dataclass
from typing import Literal

Sensitivity = Literal["low", "normal", "high"]
Kind = Literal["homophone", "slip", "term"]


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
