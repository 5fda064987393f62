"""The pages of the dictionary pane, as rich text."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject

from kakiwake.dictionary.entry import CategoryWords, Entry, Hit, Related
from kakiwake.dictionary.senses import Sense, Source
from kakiwake.dictionary.sources import (
    ABOUT_CATEGORIES,
    BUILT_IN,
    CORE,
    MODEL_WRITTEN,
    SHIPPED,
    WLSP,
)
from kakiwake_desktop.explain import rich_text as rich
from kakiwake_desktop.explain.rich_text import Action
from kakiwake_desktop.explain.wording import Wording
from kakiwake_desktop.language import in_language, is_english
from kakiwake_desktop.theme import Colours

_SYNONYMS = 6
# The core dictionary has many senses with many examples, and its list must stay easy to scan.
_CORE_EXAMPLES = 2
_TITLE = "font-size:xx-large; font-weight:bold"


class Pages(QObject):
    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self._colours, self._wording = colours, Wording(colours)

    def welcome(self) -> str:
        text = self.tr("Right-click a word in the text, or search above in Japanese or English.")
        return self._remark(text, 4)

    def message(self, text: str, failed: bool = False) -> str:
        lines = "<br>".join(rich.span(line, self._colours.ink) for line in text.split("\n"))
        return rich.box(lines, self._colours.alarm if failed else self._colours.notice, 6)

    def entry(self, entry: Entry, unfolded: bool = False) -> str:
        colours, wording = self._colours, self._wording
        parts = [
            rich.paragraph(rich.span(title_of(entry), colours.ink, _TITLE) + wording.reading(entry))
        ]
        parts += [self.message(in_language(problem), failed=True) for problem in entry.problems]
        if sense := entry.sense:
            lines = [wording.in_context(sense, entry), *self._lines(sense, colours.ink, whole=True)]
            parts.append(rich.box("".join(map(rich.paragraph, lines)), colours.selection, 6))
        if is_english() and entry.gloss and not (sense and sense.gloss):
            parts.insert(1, rich.paragraph(wording.gloss(entry.gloss)))
        parts.append(wording.words(wording.made_of(), entry.parts))
        parts += map(self._hit, entry.hits)
        parts.append(wording.words(self.tr("Homophones"), entry.homophones))
        if entry.tip:
            parts.append(self.message(entry.tip))
        if not (entry.senses or entry.hits or (entry.homophones and entry.lemma == entry.reading)):
            parts.append(self._remark(wording.unknown(), 10))
        parts += self._sections(entry, unfolded)
        if WLSP in entry.sources:
            parts.append(self._heading(self.tr("Categories and related words")))
            parts.append(
                rich.paragraph(rich.small(in_language(ABOUT_CATEGORIES), colours.faint), 3)
            )
            parts += map(self._related, _in_context_first(entry))
        return "".join(parts) + self._credits(entry.sources)

    def category(self, listing: CategoryWords) -> str:
        """Like a thesaurus: near synonyms share a paragraph."""
        colours, category = self._colours, listing.category
        parts = [
            rich.paragraph(rich.span(category.name, colours.ink, _TITLE)),
            self._remark(str(category)),
            self.message(in_language(ABOUT_CATEGORIES)),
            *(rich.paragraph(self._wording.links(words), 9) for words in listing.paragraphs),
        ]
        return "".join(parts) + self._credits([WLSP])

    def sources(self, installed: Sequence[Source]) -> str:
        colours = self._colours
        parts = []
        for source in installed:
            title = rich.span(rich.source_name(source), colours.ink, "font-weight:bold")
            if source not in SHIPPED:
                title += "&nbsp;&nbsp;" + rich.link(
                    Action.REMOVE, source.key, self.tr("Remove"), colours.accent
                )
            parts.append(rich.paragraph(title, 12))
            parts += [
                self._remark(detail) for detail in (*self._terms(source), source.url) if detail
            ]
        if missing := [source for source in BUILT_IN.values() if source not in installed]:
            parts.append(self._heading(self.tr("Not installed")))
            for source in missing:
                parts.append(self._remark(f"{rich.source_name(source)} — {source.licence}", 3))
            download = rich.link(Action.DOWNLOAD, "", self.tr("Download these"), colours.accent)
            parts.append(rich.paragraph(download, 4))
        own = self.tr(
            "A Yomitan dictionary (.zip), or a CSV or TSV file with a header row. A table needs "
            "the columns word and definition, and may have reading and examples."
        )
        add = rich.link(Action.IMPORT, "", self.tr("Import a dictionary…"), colours.accent)
        parts += [self._heading(self.tr("Your own")), self._remark(own, 3), rich.paragraph(add, 4)]
        return "".join(parts)

    def _terms(self, source: Source) -> tuple[str, str]:
        model_written = self.tr("The Kakiwake project (model-written)")
        return model_written if source in MODEL_WRITTEN else source.credit, source.licence

    def _credits(self, sources: Sequence[Source]) -> str:
        parts = [self._heading(self.tr("Sources"))] if sources else []
        for source in sources:
            credit = " — ".join(filter(None, (rich.source_name(source), *self._terms(source))))
            parts.append(rich.paragraph(rich.small(credit, self._colours.faint), 3))
        return "".join(parts)

    def _sections(self, entry: Entry, unfolded: bool) -> Iterator[str]:
        colours, before = self._colours, None
        for (source, listed_as), senses in entry.sections():
            # With nothing better to show, there is nothing to fold them under.
            folds = senses[0].folded and not entry.senses[0].folded
            if source != before:
                yield self._heading(self._wording.source(source))
                if folds:
                    count = sum(sense.folded for sense in entry.senses)
                    show = self.tr("Show senses translated from English ({})").format(count)
                    hide = self.tr("Hide")
                    text = f"▾ {hide}" if unfolded else f"▸ {show}"
                    yield rich.paragraph(rich.link(Action.FOLD, "", text, colours.accent), 4)
            before = source
            if unfolded or not folds:
                if listed_as:
                    yield rich.paragraph(rich.span(listed_as, colours.ink, "font-weight:bold"), 6)
                rows = "".join(self._sense(number, sense) for number, sense in enumerate(senses, 1))
                yield f'<table width="100%" cellspacing="0" cellpadding="4">{rows}</table>'

    def _sense(self, number: int, sense: Sense) -> str:
        colours = self._colours
        # The one in context stands in full at the top.
        lines = (
            self._wording.meaning(sense) if sense.in_context else self._lines(sense, colours.faint)
        )
        background = f' bgcolor="{colours.notice}"' if sense.in_context else ""
        return (
            f'<tr{background}><td width="24" align="right" style="white-space:nowrap">'
            f"{rich.span(str(number), colours.faint)}</td>"
            f'<td width="100%">{"".join(map(rich.paragraph, lines))}</td></tr>'
        )

    def _lines(self, sense: Sense, quiet: str, whole: bool = False) -> list[str]:
        lines = self._wording.meaning(sense)
        if sense.note:
            lines.append(rich.small(sense.note, quiet))
        most = _CORE_EXAMPLES if sense.source == CORE and not whole else None
        lines += [rich.example(example, quiet) for example in sense.examples[:most]]
        if sense.phrases:
            lines.append(rich.small("、".join(phrase.text for phrase in sense.phrases), quiet))
        if sense.synonyms:
            synonyms = self.tr("Synonyms: {}").format("、".join(sense.synonyms[:_SYNONYMS]))
            lines.append(rich.small(synonyms, quiet))
        return [*lines, *map(self._wording.category, sense.categories)]

    def _hit(self, hit: Hit) -> str:
        reading = f"　{hit.reading}" if hit.reading != hit.word else ""
        word = self._wording.links([hit.word]) + rich.small(reading, self._colours.faint)
        return rich.paragraph(word, 7) + rich.paragraph(rich.span(hit.gloss, self._colours.ink))

    def _related(self, related: Related) -> str:
        category = f"<b>{self._wording.category(related.category)}</b>"
        return rich.paragraph(category, 7) + rich.paragraph(self._wording.links(related.words))

    def _heading(self, text: str) -> str:
        title = rich.span(text.strip(), self._colours.faint, "font-size:small; font-weight:bold")
        rule = f"border-bottom:1px solid {self._colours.border}; padding-bottom:2px"
        return (
            '<table width="100%" style="border-collapse:collapse; margin-top:14px">'
            f'<tr><td style="{rule}">{title}</td></tr></table>'
        )

    def _remark(self, text: str, above: int = 0) -> str:
        return rich.paragraph(rich.span(text, self._colours.faint), above)


def title_of(entry: Entry) -> str:
    """English has no dictionary form, and its lemma would lose the spaces."""
    return entry.word if entry.word.isascii() and not entry.senses else entry.lemma


def _in_context_first(entry: Entry) -> list[Related]:
    meant = [
        category for sense in entry.senses if sense.in_context for category in sense.categories
    ]
    return sorted(entry.related, key=lambda related: related.category not in meant)
