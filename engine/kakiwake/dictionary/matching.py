"""Which of the runs of words at a place is the dictionaries' word there."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from kakiwake.dictionary import jmdict, written
from kakiwake.dictionary.headwords import (
    Headword,
    headwords,
    is_compound,
    is_content,
    plain_form,
    stem_of,
)
from kakiwake.dictionary.library import Library
from kakiwake.language.words import Word

Run = Sequence[Word]


class Found(NamedTuple):
    run: Run
    headword: Headword


def best_match(library: Library, runs: Sequence[Run], wanted: Container[str] = ()) -> Found:
    """The first run that a dictionary defines, under a `wanted` spelling if any; else the last."""
    defined = [
        Found(run, form) for run in runs for form in _forms(run) if library.defines(form.spelling)
    ]
    defined.sort(key=lambda found: (found.headword.spelling not in wanted, not _is_word(found)))
    return defined[0] if defined else Found(runs[-1], headwords(runs[-1])[0])


def longest_match(library: Library, sentence: str, runs: Sequence[Run]) -> Found:
    """The last run is the word pointed at. A phrase that is one of its own uses is left to it."""
    for run in runs[:-1]:
        for found in (Found(run, form) for form in _forms(run)):
            if (
                library.defines(found.headword.spelling)
                and _is_word(found)
                and (is_compound(run) or not _is_a_use(sentence, run, runs[-1][0]))
            ):
                return found
    return best_match(library, runs[-1:])


def _forms(run: Run) -> list[Headword]:
    """JMdict lists 話せる, but it is 話す that has the senses."""
    forms = headwords(run)
    plain = plain_form(run)
    if plain and written.defines(plain.spelling) and not written.defines(forms[0].spelling):
        return [plain, *forms]
    return forms


def _is_word(found: Found) -> bool:
    """JMdict spells much that a sentence holds by chance: 今日は is seldom こんにちは."""
    run, (spelling, reading) = found
    listed = jmdict.spelt(spelling)
    if is_compound(run) or written.defines(spelling) or not listed:
        return True
    has_two_words = is_content(run[0]) and sum(map(is_content, run)) > 1
    return any(
        form.reading == reading
        and (form.common or has_two_words)
        and (is_content(run[-1]) or article.glosses[0].part_of_speech != "noun")
        for article, form in listed
    )


def _is_a_use(sentence: str, phrase: Run, word: Word) -> bool:
    """Whether the core or the guide shows the word in this phrase, and so has the sense of it."""
    before, after = sentence[phrase[0].start : word.start], sentence[word.end : phrase[-1].end]
    return any(
        use.text[: use.start].endswith(before)
        and use.text[use.end :].startswith(stem_of(after) or after)
        for use in written.uses(_forms([word])[0].spelling)
    )
