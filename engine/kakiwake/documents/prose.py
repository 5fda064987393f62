"""Which parts of a text are prose."""

import re
from collections.abc import Iterator
from enum import StrEnum

from kakiwake.documents.markdown import markdown_passages
from kakiwake.documents.notation import non_prose, ruby
from kakiwake.documents.passage import Passage

__all__ = ["Markup", "Passage", "passages"]


class Markup(StrEnum):
    """Ruby, notes and web addresses are hidden in both."""

    PLAIN = "plain"
    MARKDOWN = "markdown"


def passages(text: str, markup: Markup = Markup.PLAIN) -> Iterator[Passage]:
    """The prose in order: the lines of plain text, or Markdown's paragraphs, headings and cells."""
    for found in markdown_passages(text) if markup == Markup.MARKDOWN else _lines(text):
        # Notes go first: they may stand between a word and its ruby.
        passage = found.edited(non_prose(found.text))
        passage = passage.edited(ruby(passage.text))
        if passage.text.strip():
            yield passage


def _lines(text: str) -> Iterator[Passage]:
    for line in re.finditer(r"[^\r\n]+", text):
        yield Passage(line[0], *line.span(), range(*line.span()), text)
