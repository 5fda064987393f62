"""What a hover says: the senses and categories of a word, or of a mark and its suggestions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lsprotocol import types

from kakiwake.dictionary.entry import Entry
from kakiwake.dictionary.senses import Category, Sense
from kakiwake.dictionary.sources import MODEL_WRITTEN, WLSP
from kakiwake.messages import Message
from kakiwake.server.client import Client

_MOST_SENSES = 3
_LONGEST_TEXT = 140
# All that starts markup or a link within a line. No more is escaped, since Vim shows backslashes.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=/)|(?<=www)\.", re.IGNORECASE)
# What would make a list or a rule of a line that it starts.
_BLOCK = re.compile(r"^(\d*)([-+=.)])")


class Card:
    """In Markdown if the editor shows it. Text from a document or a dictionary stays text."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def comparison(self, entries: Sequence[Entry]) -> types.MarkupContent:
        """The written word, then its suggestions."""
        blocks: list[str] = []
        for entry in entries:
            role = Message("Suggestion") if blocks else Message("As written")
            blocks += [self._heading(entry, role), self._senses(entry, entry.own_senses)]
        tips = Counter(entry.tip for entry in entries if entry.tip)
        if tip := next((tip for tip, words in tips.items() if words > 1), ""):
            blocks.append(self._fact(Message("Tip"), tip))
        return self._content(*blocks, self._credits([(e, e.own_senses) for e in entries]))

    def word(self, entry: Entry) -> types.MarkupContent:
        """The sense in its sentence where that is sure, and otherwise its first few."""
        senses = [entry.sense] if entry.sense else entry.own_senses
        return self._content(
            self._heading(entry, Message("In this sentence") if entry.sense else None),
            self._senses(entry, senses),
            self._fact(Message("Made of"), "、".join(entry.parts)),
            self._fact(Message("Homophones"), "、".join(entry.homophones)),
            self._credits([(entry, senses)]),
        )

    def _heading(self, entry: Entry, role: Message | None) -> str:
        # The pieces of a non-word say nothing of how its writer read it.
        read = entry.senses and entry.reading not in ("", entry.lemma)
        title = f"{entry.lemma}【{entry.reading}】" if read else entry.lemma
        text = self._text(f"{title} — {self._client.say(role)}" if role else title)
        return f"### {text}" if self._client.shows_markdown else text

    def _senses(self, entry: Entry, senses: Sequence[Sense]) -> str:
        if not senses:
            return self._text(Message("No installed dictionary defines this word."))
        lines = []
        for number, sense in enumerate(senses[:_MOST_SENSES], 1):
            first, *rest = map(self._text, self._sense(entry, sense))
            lines += [f"{number}. {first}", *(f"   - {line}" for line in rest)]
        if (more := len(senses) - _MOST_SENSES) > 0:
            lines += ["", self._text(Message("And {count} more.", count=more))]
        if category := entry.sole_category(senses):
            lines += ["", self._text(self._category(category))]
        return "\n".join(lines)

    def _sense(self, entry: Entry, sense: Sense) -> Iterator[str]:
        meaning = sense.definition
        if len(meaning) > _LONGEST_TEXT:
            meaning = f"{meaning[:_LONGEST_TEXT]}…"
        if sense.gloss and sense.in_japanese and not self._client.japanese:
            meaning = f"{sense.gloss} — {meaning}"
        other_idiom = sense.idiom and not sense.idiom.is_spelt(entry.lemma)
        yield f"{sense.idiom.text}: {meaning}" if sense.idiom and other_idiom else meaning
        short = [each.text for each in sense.examples if len(each.text) <= _LONGEST_TEXT]
        yield from (f"「{text}」" for text in short[:1])
        yield from map(self._category, sense.categories[:1])

    def _category(self, category: Category) -> str:
        return self._client.say(Message("Category: {category}", category=category))

    def _fact(self, label: Message, text: str) -> str:
        return self._text(f"{self._client.say(label)}: {text}") if text else ""

    def _credits(self, shown: Sequence[tuple[Entry, Sequence[Sense]]]) -> str:
        sources = [sense.source for _, senses in shown for sense in senses[:_MOST_SENSES]]
        sources += [WLSP for entry, _ in shown if WLSP in entry.sources]
        names = (
            Message("{name} (model-written)", name=each.title)
            if each in MODEL_WRITTEN
            else each.title
            for each in dict.fromkeys(sources)
        )
        return self._fact(Message("From"), " · ".join(map(self._client.say, names)))

    def _text(self, said: str) -> str:
        text = " ".join(self._client.say(said).split())
        if not self._client.shows_markdown:
            return text
        return _BLOCK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))

    def _content(self, *blocks: str) -> types.MarkupContent:
        markdown = self._client.shows_markdown
        kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(filter(None, blocks)))
