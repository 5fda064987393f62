"""Which of the runs of words at a place is the dictionaries' word there."""

from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

from kakiwake.dictionary import jmdict, written
from kakiwake.dictionary.headwords import (
    Headword,
    headwords,
    is_compound,
    is_content,
    is_same_word,
    is_weighty,
    plain_form,
)
from kakiwake.dictionary.library import Library
from kakiwake.language.words import Word, split_words

Run = Sequence[Word]


class Found(NamedTuple):
    run: Run
    headword: Headword


def best_match(library: Library, runs: Sequence[Run], wanted: Container[str] = ()) -> Found:
    """The first run that a dictionary defines, under a `wanted` spelling if any; else the last."""
    defined = [
        Found(run, form) for run in runs for form in _forms(run) if library.defines(form.spelling)
    ]
    defined.sort(
        key=lambda found: (found.headword.spelling not in wanted, not _is_word(library, found))
    )
    return defined[0] if defined else Found(runs[-1], headwords(runs[-1])[0])


def longest_match(library: Library, sentence: str, runs: Sequence[Run]) -> Found:
    """The last run is the word pointed at. A phrase that is one of its own uses is left to it."""
    for run in runs[:-1]:
        for found in (Found(run, form) for form in _forms(run)):
            if (
                library.defines(found.headword.spelling)
                and _is_word(
                    library, found, opens_clause=not sentence[: run[0].start][-1:].isalnum()
                )
                and (_is_one_word(run) or not _is_a_use(run, runs[-1][0]))
            ):
                return found
    return best_match(library, runs[-1:])


def _forms(run: Run) -> list[Headword]:
    """JMdict lists 話せる, but it is 話す that has the senses."""
    forms = headwords(run)
    plain = plain_form(run)
    is_older = forms[0].spelling.endswith("ずる") and run[-1].surface.endswith("じ")
    is_lesser = is_older or not written.defines(forms[0].spelling)
    return [plain, *forms] if plain and is_lesser and written.defines(plain.spelling) else forms


def _is_one_word(run: Run) -> bool:
    """A compound, or a word with its particles and endings: について."""
    return is_compound(run) or sum(map(is_content, run)) == 1


def _is_word(library: Library, found: Found, opens_clause: bool = True) -> bool:
    """JMdict spells much that a sentence holds by chance: 今日は is seldom こんにちは."""
    run, (spelling, reading) = found
    listed = jmdict.spelt(spelling)
    if len(run) > 1 and not listed:
        # WordNet alone has 後ろから and 登録番号, whose parts have better entries.
        return not all(sense.folded for sense in library.senses(spelling))
    if is_compound(run) or written.defines(spelling):
        return True
    glosses = [(form, each.glosses[0]) for each, form in listed if form.reading == reading]
    if any(label in jmdict.FIGURATIVE for _, gloss in glosses for label in gloss.labels):
        return True
    if is_content(run[0]) and _weighty_words(run) > 1:
        return bool(glosses)
    kinds = {gloss.part_of_speech for form, gloss in glosses if form.common}
    as_listed = spelling == "".join(word.surface for word in run)
    # One word and its endings: つまらない and について anywhere, but しまった only alone.
    is_set = "" in kinds and as_listed and (opens_clause or not is_content(run[0]))
    return is_set or (is_content(run[0]) and not kinds.isdisjoint(("adjective", "adverb")))


def _weighty_words(run: Run) -> int:
    """Neither the ある of 興味がある nor the いる of 持っている is one."""
    return is_weighty(run[0]) + sum(
        is_weighty(word) and before.analysis.pos[1] != "接続助詞" for before, word in pairwise(run)
    )


def _is_a_use(phrase: Run, word: Word) -> bool:
    """Whether the core or the guide shows the word in this phrase, and so has the sense of it."""
    place = phrase.index(word)
    for use in written.uses(_forms([word])[0].spelling):
        words = split_words(use.text)
        first = sum(each.end <= use.start for each in words) - place
        shown = words[first : first + len(phrase)] if first >= 0 else []
        if len(shown) == len(phrase) and all(map(is_same_word, shown, phrase)):
            return True
    return False
