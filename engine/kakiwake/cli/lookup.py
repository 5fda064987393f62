"""`kakiwake lookup`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from kakiwake.cli.language import in_language
from kakiwake.cli.options import Format
from kakiwake.cli.output import as_shown, output_encoding, readable_json, tell
from kakiwake.errors import SetupNeededError
from kakiwake.messages import Message

if TYPE_CHECKING:
    from kakiwake.dictionary.entry import Entry
    from kakiwake.dictionary.senses import Category, Sense


def lookup(
    word: Annotated[str, typer.Argument(help="A word, inflected or not, or a reading in kana.")],
    context: Annotated[
        str | None,
        typer.Option(metavar="SENTENCE", help="Mark the sense that the word has here."),
    ] = None,
    output: Format = "text",
) -> None:
    """Show a word's senses, categories and homophones."""
    from kakiwake.dictionary.dictionary import Dictionary

    entry = Dictionary().lookup(word, context or None)
    if entry.needs_model:
        entry = _with_sense_marked(entry)
    for problem in entry.problems:
        tell(problem)
    if output == "json":
        print(readable_json(lambda dumps: dumps(_as_json(entry), indent=2)))
    else:
        arrow = "›" if "›".encode(output_encoding(), "ignore") else ">"
        print("\n".join(as_shown(line.replace("›", arrow)) for line in _as_lines(entry)))


def _with_sense_marked(entry: "Entry") -> "Entry":
    from kakiwake.dictionary.in_context import mark_sense
    from kakiwake.model.language_model import LanguageModel

    try:
        return mark_sense(LanguageModel("cpu"), entry)
    except SetupNeededError as error:
        tell(Message("The sense in context is not marked. {cause}", cause=error))
        return entry


def _as_json(entry: "Entry") -> dict[str, object]:
    return {
        "word": entry.word,
        "lemma": entry.lemma,
        "reading": entry.reading,
        "homophones": entry.homophones,
        "senses": [_sense_as_json(sense) for sense in entry.senses],
        "tip": entry.tip,
        "parts": entry.parts,
        "related": [{**_category(each.category), "words": each.words} for each in entry.related],
        "sources": [
            {"name": each.name, "credit": each.credit, "licence": each.licence, "url": each.url}
            for each in entry.sources
        ],
    }


def _sense_as_json(sense: "Sense") -> dict[str, object]:
    return {
        "definition": sense.definition,
        "examples": [example.text for example in sense.examples],
        "source": sense.source.name,
        "in_context": sense.in_context,
        "categories": [_category(category) for category in sense.categories],
        "id": sense.id,
        "word": sense.word,
        "reading": sense.reading,
        "note": sense.note,
        "synonyms": sense.synonyms,
    }


def _category(category: "Category") -> dict[str, str]:
    return {"number": category.number, "label": category.label}


def _as_lines(entry: "Entry") -> Iterator[str]:
    yield f"{entry.lemma}【{entry.reading}】" if entry.reading else entry.lemma
    if not entry.senses:
        yield in_language(Message("No installed dictionary defines this word."))
    here = in_language(Message("in this context"))
    for heading, senses in entry.sections():
        listed_as = f": {heading.listed_as}" if heading.listed_as else ""
        yield from ("", f"{in_language(heading.source.title)}{listed_as}")
        for number, sense in enumerate(senses, 1):
            sign, remark = ("*", f"  ({here})") if sense.in_context else (" ", "")
            yield f"{sign}{number:2}. {sense.definition}{sense.note}{remark}"
            yield from (f"       「{example.text}」" for example in sense.examples)
            yield from (f"       {category}" for category in sense.categories)
    facts: dict[str, str] = {
        Message("Tip"): entry.tip,
        Message("Homophones"): "、".join(entry.homophones),
        Message("Made of"): "、".join(entry.parts),
        **{str(related.category): "、".join(related.words) or "-" for related in entry.related},
    }
    credits = {each.title: f"{each.credit} {each.licence}".strip() for each in entry.sources}
    for block in (facts, credits):
        if lines := [f"{in_language(label)}: {text}" for label, text in block.items() if text]:
            yield from ("", *lines)
