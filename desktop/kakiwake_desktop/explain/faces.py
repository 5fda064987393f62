"""What the card says, as rich text: of a marked word, and of any other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QObject

from kakiwake.check.finding import Finding
from kakiwake.dictionary.entry import Entry
from kakiwake.dictionary.senses import Sense
from kakiwake.dictionary.sources import ABOUT_CATEGORIES, JMDICT, WLSP
from kakiwake_desktop.explain import rich_text as rich
from kakiwake_desktop.explain.rich_text import Action
from kakiwake_desktop.explain.wording import Wording
from kakiwake_desktop.kinds import Kinds
from kakiwake_desktop.language import in_language, is_english
from kakiwake_desktop.theme import Colours

_LONGEST_TEXT = 70
_PADDING = "padding:10px 14px 12px;"


class Faces(QObject):
    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self._colours, self._wording = colours, Wording(colours)

    def comparison(self, entries: list[Entry], finding: Finding, most: int) -> str:
        """The written word beside its suggestions."""
        colours = self._colours
        cells: list[str] = []
        for entry in entries:
            if cells:
                title = self._title(entry, colours.accent, self.tr("Suggestion"))
                rule = f"border-left:1px solid {colours.border};"
            else:
                # The pieces of a non-word say nothing of how its writer read it.
                named = entry if entry.senses else replace(entry, reading="")
                title, rule = self._title(named, colours.of(finding), self.tr("As written")), ""
            body = self._senses(entry, entry.own_senses, most)
            width = f"{100 / len(entries):.3f}%"
            cells.append(f'<td width="{width}" style="{_PADDING} {rule}">{title}{body}</td>')
        rows = ["".join(cells)]
        tips = Counter(entry.tip for entry in entries if entry.tip)
        if tip := next((tip for tip, words in tips.items() if words > 1), ""):
            rows.append(_band(rich.span(tip, colours.ink), colours.notice, len(entries)))
        shown = [sense for entry in entries for sense in entry.own_senses[:most]]
        return _table(*rows, _band(self._credits(entries, shown), colours.chrome, len(entries)))

    def word(self, entry: Entry, most: int) -> str:
        """The sense in its sentence where that is sure, and otherwise its first few."""
        colours = self._colours
        parts = [self._title(entry, colours.ink)]
        senses = [entry.sense] if entry.sense else entry.own_senses
        if entry.sense:
            parts.append(rich.paragraph(self._wording.in_context(entry.sense, entry), 6))
        parts.append(self._senses(entry, senses, most, examples=len(senses) == 1))
        parts.append(self._wording.words(self._wording.made_of(), entry.parts))
        more = rich.link(Action.MORE, "", self.tr("Open in the dictionary"), colours.accent)
        foot = rich.paragraph(more) + self._credits([entry], senses[:most])
        return _table(f'<td style="{_PADDING}">{"".join(parts)}</td>', _band(foot, colours.chrome))

    def remark(self, finding: Finding) -> str:
        """A slip or a term, which no definition would explain."""
        colours, kinds = self._colours, Kinds()
        large = "font-size:x-large; font-weight:bold"
        change = (
            rich.span(finding.word, colours.of(finding), large)
            + rich.span(" → ", colours.faint)
            + rich.span(kinds.suggestions(finding), colours.accent, large)
        )
        body = (
            rich.paragraph(rich.small(kinds.name(finding.kind), colours.faint))
            + rich.paragraph(change)
            + rich.paragraph(rich.span(kinds.reason(finding), colours.ink), 6)
        )
        return _table(f'<td style="{_PADDING}">{body}</td>', _band("", colours.chrome))

    def _title(self, entry: Entry, colour: str, role: str = "") -> str:
        word = rich.span(entry.lemma, colour, "font-size:x-large; font-weight:bold")
        title = rich.paragraph(word + self._wording.reading(entry))
        return rich.paragraph(rich.small(role, self._colours.faint)) + title if role else title

    def _senses(self, entry: Entry, senses: list[Sense], most: int, examples: bool = True) -> str:
        colours, wording = self._colours, self._wording
        parts = []
        if not senses:
            parts.append(rich.paragraph(rich.span(wording.unknown(), colours.faint), 6))
        elif is_english() and not any(sense.gloss for sense in senses):
            # It is the word's, and not that of any one of these senses.
            parts.append(rich.paragraph(wording.gloss(rich.shorten(entry.gloss, _LONGEST_TEXT)), 2))
        for number, sense in enumerate(senses[:most], 1):
            label = f"{number}. " if len(senses) > 1 else ""
            first, *rest = wording.meaning(sense, label, 2 * _LONGEST_TEXT)
            parts += [rich.paragraph(first, 6), *map(rich.paragraph, rest)]
            short = [each for each in sense.examples if len(each.text) <= _LONGEST_TEXT]
            if short and examples:
                parts.append(rich.paragraph(rich.example(short[0], colours.faint)))
            parts += [rich.paragraph(wording.category(each), 1) for each in sense.categories[:1]]
        if len(senses) > most:
            more = self.tr("{} more in the dictionary pane").format(len(senses) - most)
            parts.append(rich.paragraph(rich.small(more, colours.faint), 6))
        if category := entry.sole_category(senses):
            parts.append(rich.paragraph(wording.category(category), 1))
        return "".join(parts)

    def _credits(self, entries: list[Entry], shown: Sequence[Sense]) -> str:
        sources = [sense.source for sense in shown]
        if is_english() and any(JMDICT in entry.sources for entry in entries):
            sources += [JMDICT] * (not all(sense.gloss for sense in shown))
        notes = []
        if sources:
            names = " · ".join(map(self._wording.source, dict.fromkeys(sources)))
            notes.append(self.tr("From: {}").format(names))
        if any(WLSP in entry.sources for entry in entries):
            notes.append(in_language(ABOUT_CATEGORIES))
        return "".join(rich.paragraph(rich.small(note, self._colours.faint)) for note in notes)


def _band(html: str, background: str, columns: int = 1) -> str:
    style = "padding:7px 14px" if html else "font-size:4px"
    return f'<td colspan="{columns}" style="{style}" bgcolor="{background}">{html or "&nbsp;"}</td>'


def _table(*rows: str) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table width="100%" cellspacing="0" style="border-collapse:collapse">{body}</table>'
