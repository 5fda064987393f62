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
    from kakiwake.dictionary.entry import CategoryWords, Entry
    from kakiwake.dictionary.senses import Category, Sense, Source


def lookup(
    word: Annotated[
        str,
        typer.Argument(
            help="A word, inflected or not; a reading; English; or a category's number."
        ),
    ],
    context: Annotated[
        str | None,
        typer.Option(metavar="SENTENCE", help="Mark the sense that the word has here."),
    ] = None,
    output: Format = "text",
    unfold: Annotated[bool, typer.Option("--unfold", help="Show WordNet's senses too.")] = False,
) -> None:
    """Show a word's senses, categories and homophones."""
    from kakiwake.dictionary.dictionary import Dictionary

    dictionary = Dictionary()
    if not context and (listing := dictionary.category(word)):
        _print(output, _listing_as_json(listing), _listing_as_lines(listing))
        return
    entry = dictionary.lookup(word, context or None)
    if entry.needs_model:
        entry = _with_sense_marked(entry)
    for problem in entry.problems:
        tell(problem)
    _print(output, _as_json(entry), _as_lines(entry, unfold))


def _print(output: str, fields: dict[str, object], lines: Iterator[str]) -> None:
    if output == "json":
        print(readable_json(lambda dumps: dumps(fields, indent=2)))
    else:
        arrow = "›" if "›".encode(output_encoding(), "ignore") else ">"
        print("\n".join(as_shown(line.replace("›", arrow)) for line in lines))


def _with_sense_marked(entry: "Entry") -> "Entry":
    from kakiwake.dictionary.in_context import mark_sense
    from kakiwake.model.language_model import LanguageModel

    try:
        return mark_sense(LanguageModel("cpu"), entry)
    except SetupNeededError as error:
        tell(Message("The sense in context was weighed without the model. {cause}", cause=error))
        return entry


def _as_json(entry: "Entry") -> dict[str, object]:
    return {
        "word": entry.word,
        "lemma": entry.lemma,
        "reading": entry.reading,
        "gloss": entry.gloss,
        "homophones": entry.homophones,
        "senses": [_sense_as_json(sense) for sense in entry.senses],
        "tip": entry.tip,
        "parts": entry.parts,
        "related": [{**_category(each.category), "words": each.words} for each in entry.related],
        "hits": [hit._asdict() for hit in entry.hits],
        "sources": list(map(_source, entry.sources)),
    }


def _listing_as_json(listing: "CategoryWords") -> dict[str, object]:
    from kakiwake.dictionary.sources import WLSP

    paragraphs = listing.paragraphs
    return {**_category(listing.category), "paragraphs": paragraphs, "sources": [_source(WLSP)]}


def _source(each: "Source") -> dict[str, str]:
    return {"name": each.name, "credit": each.credit, "licence": each.licence, "url": each.url}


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
        "gloss": sense.gloss,
        "idiom": sense.idiom.text if sense.idiom else "",
        "phrases": [phrase.text for phrase in sense.phrases],
        "category_origin": sense.category_origin,
        "folded": sense.folded,
    }


def _category(category: "Category") -> dict[str, str]:
    return {"number": category.number, "label": category.label}


def _listing_as_lines(listing: "CategoryWords") -> Iterator[str]:
    from kakiwake.dictionary.sources import ABOUT_CATEGORIES, WLSP

    yield from (str(listing.category), "", *map("、".join, listing.paragraphs), "")
    yield in_language(ABOUT_CATEGORIES)
    yield f"{in_language(WLSP.title)}: {WLSP.credit} {WLSP.licence}"


def _sense_as_lines(number: int, sense: "Sense") -> Iterator[str]:
    first, *rest = f"{sense.definition}{sense.note}".split("\n")
    gloss = f"  {sense.gloss}" if sense.gloss not in ("", sense.definition) else ""
    here = f"  ({in_language(Message('in this context'))})" if sense.in_context else ""
    yield f"{'*' if here else ' '}{number:2}. {first}{gloss}{here}"
    yield from (f"     {line}" for line in rest)
    yield from (f"       「{example.text}」" for example in sense.examples)
    if sense.phrases:
        yield f"       {'、'.join(phrase.text for phrase in sense.phrases)}"
    yield from (f"       {category}" for category in sense.categories)


def _as_lines(entry: "Entry", unfold: bool) -> Iterator[str]:
    yield f"{entry.lemma}【{entry.reading}】" if entry.reading else entry.lemma
    yield from (f"  {hit.word}【{hit.reading}】 {hit.gloss}" for hit in entry.hits)
    if not (entry.senses or entry.hits or (entry.homophones and entry.lemma == entry.reading)):
        yield in_language(Message("No installed dictionary defines this word."))
    for heading, senses in entry.sections():
        listed_as = f": {heading.listed_as}" if heading.listed_as else ""
        yield from ("", f"{in_language(heading.source.title)}{listed_as}")
        if senses[0].folded and not (unfold or entry.senses[0].folded):
            hint = Message("Folded senses: {count}. --unfold shows them.", count=len(senses))
            yield f"     {in_language(hint)}"
        else:
            for number, sense in enumerate(senses, 1):
                yield from _sense_as_lines(number, sense)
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
