"""Picks the sense that a word has in its sentence."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kakiwake.dictionary.entry import Entry

if TYPE_CHECKING:
    from kakiwake.model.language_model import LanguageModel


def mark_sense(model: "LanguageModel | None", entry: Entry) -> Entry:
    senses = entry.leading_senses
    if not entry.context or len(senses) != 1:
        return entry
    return replace(entry, senses=tuple(replace(s, in_context=s is senses[0]) for s in entry.senses))
