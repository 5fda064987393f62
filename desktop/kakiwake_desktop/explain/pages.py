"""The pages of the dictionary pane, as rich text."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from PySide6.QtCore import QObject

from kakiwake.dictionary.entry import Entry, Related
from kakiwake.dictionary.senses import Sense, Source
from kakiwake.dictionary.sources import BUILT_IN, MODEL_WRITTEN, SHIPPED
from kakiwake_desktop.explain import rich_text as rich
from kakiwake_desktop.language import in_language
from kakiwake_desktop.theme import Colours

_SYNONYMS = 6


class Action(StrEnum):
    """The schemes of the pages' links."""

    LOOK_UP = "word"
    IMPORT = "import"
    DOWNLOAD = "download"
    REMOVE = "remove"


class Pages(QObject):
    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self._colours = colours

    def welcome(self) -> str:
        text = self.tr("Right-click a word in the text, or type a word or its reading above.")
        return self._remark(text, 4)

    def in_context_label(self) -> str:
        return self.tr("In this sentence")

    def message(self, text: str, failed: bool = False) -> str:
        lines = "<br>".join(rich.span(line, self._colours.ink) for line in text.split("\n"))
        return rich.box(lines, self._colours.alarm if failed else self._colours.notice, 6)

    def entry(self, entry: Entry) -> str:
        colours = self._colours
        word = rich.span(entry.lemma, colours.ink, "font-size:xx-large; font-weight:bold")
        reading = f"　{entry.reading}" if entry.reading != entry.lemma else ""
        parts = [rich.paragraph(word + rich.span(reading, colours.faint))]
        parts += [self.message(in_language(problem), failed=True) for problem in entry.problems]
        if entry.tip:
            parts.append(self.message(entry.tip))
        parts.append(self._words(self.tr("Homophones"), entry.homophones))
        parts.append(self._words(self.tr("Made of"), entry.parts))
        if not entry.senses and not (entry.homophones and entry.lemma == entry.reading):
            parts.append(self._remark(self.tr("Not in the dictionaries."), 10))
        for heading, senses in entry.sections():
            parts.append(self._heading(f"{rich.source_name(heading.source)}　{heading.listed_as}"))
            rows = "".join(self._sense(number, sense) for number, sense in enumerate(senses, 1))
            parts.append(f'<table width="100%" cellspacing="0" cellpadding="4">{rows}</table>')
        if entry.related:
            parts.append(self._heading(self.tr("Related words")))
            parts += map(self._related, _in_context_first(entry))
        if entry.sources:
            parts.append(self._heading(self.tr("Sources")))
        for source in entry.sources:
            credit = " — ".join(filter(None, (rich.source_name(source), *self._terms(source))))
            parts.append(rich.paragraph(rich.small(credit, colours.faint), 3))
        return "".join(parts)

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
            "A CSV or TSV file with a header row. It needs the columns word and definition, "
            "and may have reading and examples."
        )
        add = rich.link(Action.IMPORT, "", self.tr("Import a dictionary…"), colours.accent)
        parts += [self._heading(self.tr("Your own")), self._remark(own, 3), rich.paragraph(add, 4)]
        return "".join(parts)

    def _terms(self, source: Source) -> tuple[str, str]:
        model_written = self.tr("The Kakiwake project (model-written)")
        return model_written if source in MODEL_WRITTEN else source.credit, source.licence

    def _sense(self, number: int, sense: Sense) -> str:
        colours = self._colours
        quiet = colours.ink if sense.in_context else colours.faint
        lines = [rich.span(sense.definition, colours.ink)]
        if sense.in_context:
            lines.insert(0, rich.span(self.in_context_label(), colours.accent, "font-weight:bold"))
        if sense.note:
            lines.append(rich.small(sense.note, quiet))
        lines += [rich.example(example, quiet) for example in sense.examples]
        if sense.synonyms:
            synonyms = self.tr("Synonyms: {}").format("、".join(sense.synonyms[:_SYNONYMS]))
            lines.append(rich.small(synonyms, quiet))
        lines += [rich.small(str(category), colours.accent) for category in sense.categories]
        background = f' bgcolor="{colours.selection}"' if sense.in_context else ""
        return (
            f'<tr{background}><td width="24" align="right" style="white-space:nowrap">'
            f"{rich.span(str(number), quiet)}</td>"
            f'<td width="100%">{"".join(map(rich.paragraph, lines))}</td></tr>'
        )

    def _related(self, related: Related) -> str:
        category = rich.small(str(related.category), self._colours.faint)
        return rich.paragraph(category, 7) + rich.paragraph(self._links(related.words))

    def _words(self, label: str, words: Sequence[str]) -> str:
        title = rich.small(f"{label}　", self._colours.faint)
        return rich.paragraph(title + self._links(words), 8) if words else ""

    def _links(self, words: Iterable[str]) -> str:
        links = (rich.link(Action.LOOK_UP, word, word, self._colours.accent) for word in words)
        return rich.span("、", self._colours.faint).join(links)

    def _heading(self, text: str) -> str:
        title = rich.span(text.strip(), self._colours.faint, "font-size:small; font-weight:bold")
        rule = f"border-bottom:1px solid {self._colours.border}; padding-bottom:2px"
        return (
            '<table width="100%" style="border-collapse:collapse; margin-top:14px">'
            f'<tr><td style="{rule}">{title}</td></tr></table>'
        )

    def _remark(self, text: str, above: int = 0) -> str:
        return rich.paragraph(rich.span(text, self._colours.faint), above)


def _in_context_first(entry: Entry) -> list[Related]:
    meant = [
        category for sense in entry.senses if sense.in_context for category in sense.categories
    ]
    return sorted(entry.related, key=lambda related: related.category not in meant)
