"""Looks up the word under the pointer, off the thread that talks to the editor."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from lsprotocol import types

from kakiwake.dictionary.dictionary import Dictionary
from kakiwake.dictionary.in_context import mark_sense
from kakiwake.server.card import Card
from kakiwake.server.checking import Checking
from kakiwake.server.client import Client
from kakiwake.server.open_document import OpenDocument

HoverOn = Literal["marks", "words"]
_MOST_SUGGESTIONS = 3


class Hovers:
    def __init__(self, checking: Checking, client: Client, on: HoverOn) -> None:
        self._checking, self._client, self._on = checking, client, on
        self._dictionary, self._card = Dictionary(), Card(client)
        # A thread of its own, so that a card need not wait for the model to load.
        self._thread = ThreadPoolExecutor(1, "looking up")

    async def at(self, document: OpenDocument, position: types.Position) -> types.Hover | None:
        number = position.line
        if number >= len(document.checked.lines):
            return None
        line = document.checked.lines[number].text
        column = self._client.column(line, position)
        for mark in document.findings_on(number):
            # A slip or a term has nothing that a definition would explain.
            is_here = mark.kind == "homophone" and mark.start <= column < mark.end
            if is_here and (found := document.in_prose(number, mark)):
                sentence, whole = found
                span, others = (whole.start, whole.end), whole.suggestions[:_MOST_SUGGESTIONS]
                compared = self._thread.submit(self._dictionary.compare, sentence, *span, others)
                card = self._card.comparison(await asyncio.wrap_future(compared))
                return types.Hover(card, self._client.range(number, line, mark.start, mark.end))
        return await self._word(document, number, column) if self._on == "words" else None

    async def _word(self, document: OpenDocument, number: int, column: int) -> types.Hover | None:
        line = document.checked.lines[number].text
        if not (found := document.checked.sentence_at(number, column)):
            return None
        sentence, offset = found
        looked_up = self._thread.submit(self._dictionary.lookup_at, sentence.prose.text, offset)
        entry = await asyncio.wrap_future(looked_up)
        if not (entry and entry.context and (entry.senses or entry.parts)):
            return None
        offsets = sentence.prose.offsets[entry.context.start : entry.context.end]
        columns = [column, *(sentence.column + each for each in offsets if each >= 0)]
        span = self._client.range(number, line, max(0, min(columns)), max(columns) + 1)
        if entry.needs_model and (checker := self._checking.checker):
            entry = await self._checking.run(mark_sense, checker.model, entry)
        return types.Hover(self._card.word(entry), span)
