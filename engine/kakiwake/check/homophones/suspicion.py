"""Merges the chances of single rivals into one suspicion for each place in a sentence."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kakiwake.check.homophones.clue import Clue, clue_for
from kakiwake.check.homophones.odds import chance_of, odds_of
from kakiwake.check.homophones.screen import Doubt, Sources
from kakiwake.check.homophones.spellings import Spellings
from kakiwake.language.script import has_kanji, kanji_of
from kakiwake.language.words import Word, split_words

# A rival is offered if it has this share of the best one's chance.
_WORTH_OFFERING = 0.1
# Below this a place is dropped. Only a document full of its rival could raise it to a faint mark.
_HOPELESS = 0.003
# One wrong word makes its neighbours look odd too, so the strongest within this gap speaks alone.
_SAME_PLACE = 1
_COMPOUNDING = ("名詞", "接頭辞", "接尾辞", "記号", "形状詞")


class Suspicion(NamedTuple):
    start: int
    end: int
    suggestions: tuple[str, ...]
    chance: float
    # What to look for in the rest of the document. None where nothing there could matter.
    clue: Clue | None = None


def suspicions_from(
    doubts: Iterable[Doubt], chances: Iterable[float], sources: Sources
) -> list[Suspicion]:
    """For the doubts of one sentence, in the order of the text."""
    places: list[list[tuple[float, Doubt]]] = []
    scored = sorted(zip(map(float, chances), doubts, strict=True), key=lambda pair: -pair[0])
    for chance, doubt in scored:
        near = (place for place in places if _gap(place[0][1], doubt) <= _SAME_PLACE)
        if (place := next(near, None)) is None:
            places.append([(chance, doubt)])
        elif _gap(place[0][1], doubt) < 0:
            place.append((chance, doubt))
    found = (_suspicion(place, sources) for place in places if place[0][0] >= _HOPELESS)
    return without_overlaps(found)


def without_overlaps(suspicions: Iterable[Suspicion]) -> list[Suspicion]:
    """In the order of the text. Of two that overlap, the one given first is kept."""
    kept: list[Suspicion] = []
    for one in suspicions:
        if all(_gap(one, other) >= 0 for other in kept):
            kept.append(one)
    return sorted(kept, key=lambda one: one.start)


def _gap(one: Doubt | Suspicion, other: Doubt | Suspicion) -> int:
    return max(one.start - other.end, other.start - one.end)


def _suspicion(place: Sequence[tuple[float, Doubt]], sources: Sources) -> Suspicion:
    most, best = place[0]
    words = split_words(best.sentence)
    start, end = whole_word(words, best.start, best.end)
    offered: list[Doubt] = []
    for chance, doubt in place:
        if (
            chance >= _WORTH_OFFERING * most
            and start <= doubt.start < doubt.end <= end
            and not any(_is_same_word(doubt, other, sources.spellings) for other in offered)
            and (not offered or not _leaves_a_non_word(doubt, start, end))
        ):
            offered.append(_usually_spelt(doubt, (other for _, other in place)))
    text = best.sentence
    suggestions = tuple(text[start : d.start] + d.rival + text[d.end : end] for d in offered)
    odds = sum(odds_of(chance) for chance, _ in place)
    clue = clue_for(words, text, start, end, suggestions[0], sources.lexicon)
    return Suspicion(start, end, suggestions, chance_of(odds), clue)


def _usually_spelt(doubt: Doubt, rivals: Iterable[Doubt]) -> Doubt:
    """Context cannot tell 停る from 停まる, so the commoner okurigana are offered."""

    def word(one: Doubt) -> tuple[int, int, str, str]:
        return one.start, one.end, one.lemma, kanji_of(one.rival)

    spellings = (rival for rival in rivals if word(rival) == word(doubt))
    return max(spellings, key=lambda one: one.evidence.column("rival.zipf")[0])


def _is_same_word(one: Doubt, other: Doubt, spellings: Spellings) -> bool:
    same_lemma = one.lemma == other.lemma
    if not (has_kanji(one.rival) and has_kanji(other.rival)):
        return same_lemma
    pairs = (one.rival, other.rival), (other.rival, one.rival)
    return any(spellings.is_variant(*pair, same_lemma=same_lemma) for pair in pairs)


def _leaves_a_non_word(doubt: Doubt, start: int, end: int) -> bool:
    """Whether the rival makes, with the rest of the marked word, a compound that nobody uses."""
    sides = {"with_one_before": start < doubt.start, "with_one_after": doubt.end < end}
    return any(
        not any(doubt.evidence.column(f"rival.{table}.{side}") for table in ("corpus", "terms"))
        for side, is_joined in sides.items()
        if is_joined
    )


def whole_word(words: Sequence[Word], start: int, end: int) -> tuple[int, int]:
    """A lone kanji that the tagger cut from a word it does not know takes that word along."""
    at = next(index for index, word in enumerate(words) if word.start == start)
    if end - start > 1:
        return start, end
    before = next(
        (word for word in words[:at][-1:] if word.end == start and _compounds(word)), None
    )
    after = next((w for w in words[at + 1 : at + 2] if w.start == end and _compounds(w)), None)
    kind = words[at].analysis.pos[0]
    if before and (len(before.surface) == 1 or (kind != "接頭辞" and not _is_lone(after))):
        return before.start, end
    return start, after.end if after else end


def _compounds(word: Word) -> bool:
    pos = word.analysis.pos
    return word.surface == kanji_of(word.surface) and pos[0] in _COMPOUNDING and pos[1] != "数詞"


def _is_lone(word: Word | None) -> bool:
    return word is not None and len(word.surface) == 1
