"""How the card and the pane both show a sense, a category and a source."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject

from kakiwake.dictionary.entry import Entry
from kakiwake.dictionary.senses import Category, Sense, Source
from kakiwake.dictionary.sources import MODEL_WRITTEN
from kakiwake_desktop.explain import rich_text as rich
from kakiwake_desktop.explain.rich_text import Action
from kakiwake_desktop.language import is_english
from kakiwake_desktop.theme import Colours


class Wording(QObject):
    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self._colours = colours

    def unknown(self) -> str:
        return self.tr("Not in the dictionaries.")

    def made_of(self) -> str:
        return self.tr("Made of")

    def source(self, source: Source) -> str:
        name = rich.source_name(source)
        return self.tr("{} (model-written)").format(name) if source in MODEL_WRITTEN else name

    def reading(self, entry: Entry) -> str:
        differs = entry.reading not in ("", entry.lemma)
        return rich.span(f"　{entry.reading}", self._colours.faint) if differs else ""

    def in_context(self, sense: Sense, entry: Entry) -> str:
        """With the idiom or the kanji that the sense is listed under, if not the entry's."""
        listed_as = sense.idiom.text if sense.idiom else sense.word
        text = self.tr("In this sentence") + (f"　{listed_as}" if listed_as != entry.lemma else "")
        return rich.span(text, self._colours.accent, "font-size:small; font-weight:bold")

    def meaning(self, sense: Sense, label: str = "", longest: int | None = None) -> list[str]:
        """Its lines. The English interface has the gloss first."""
        definition = rich.shorten(sense.definition, longest) if longest else sense.definition
        if is_english() and sense.gloss and sense.in_japanese:
            return [self.gloss(label + sense.gloss), rich.span(definition, self._colours.ink)]
        return [rich.span(label + definition, self._colours.ink)]

    def gloss(self, text: str) -> str:
        return rich.span(text, self._colours.ink, "font-weight:bold") if text else ""

    def category(self, category: Category) -> str:
        colours = self._colours
        name = rich.link(Action.CATEGORY, category.number, category.name, colours.accent)
        above = " › ".join(category.path[:-1])
        return name + rich.small(f"　{above}　{category.number}", colours.faint)

    def words(self, label: str, words: Sequence[str]) -> str:
        title = rich.small(f"{label}　", self._colours.faint)
        return rich.paragraph(title + self.links(words), 8) if words else ""

    def links(self, words: Iterable[str]) -> str:
        links = (rich.link(Action.LOOK_UP, word, word, self._colours.accent) for word in words)
        return rich.span("、", self._colours.faint).join(links)
