"""Asking the model which sense a word has, for the card and the pane."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kakiwake.dictionary.entry import Entry
    from kakiwake.model.language_model import LanguageModel


@dataclass(frozen=True)
class SenseAnswer:
    asked: "Entry"
    marked: "Entry"


def pick_sense(model: "LanguageModel", request: "Entry") -> SenseAnswer:
    """Run it in the model's thread."""
    # Imported here, since the window must not wait for MeCab.
    from kakiwake.dictionary.in_context import mark_sense

    return SenseAnswer(request, mark_sense(model, request))
