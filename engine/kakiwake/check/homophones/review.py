"""The pass over a whole document: a writer's own usage speaks for a word, or against it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from kakiwake.check.finding import LIKELY
from kakiwake.check.homophones.clue import Phrases
from kakiwake.check.homophones.odds import chance_of, odds_of
from kakiwake.check.homophones.suspicion import Suspicion
from kakiwake.check.usage import Usage

# Taken from the log-odds of a word in a heading, unless the document prefers its rival.
_HEADING_PENALTY = 2.5
_MOST_SURPRISE, _MOST_PHRASES = 2.5, 4
# Words that today's writers put in kana or other kanji. Who uses them spells much else freely too.
_DATED_SPELLINGS = (
    *("云う", "云っ", "云い", "其の", "此の", "其処", "此処", "何処", "或る", "併し", "然し"),
    *("尤も", "殆", "兎に角", "屡", "如く", "如き", "迄", "丁度", "於て", "於け", "筈", "訳で"),
    *("て居", "て了", "て呉", "て置く", "て置い", "無かっ", "眼を", "眼が", "廻っ", "坐っ"),
)
_PASSAGE = 2_000


def review(
    suspected: Sequence[Sequence[Suspicion]], usage: Usage, weights: Mapping[str, float]
) -> list[tuple[Suspicion, ...]]:
    """Each sentence's suspicions, weighed again. Only those of one word affect each other."""
    likely, style = likely_words(suspected), style_features(usage)
    weighed = [[_weigh(one, usage, likely, weights, style) for one in own] for own in suspected]
    return _ask_once(weighed, usage)


def likely_words(suspected: Sequence[Sequence[Suspicion]]) -> Counter[str]:
    return Counter(
        one.clue.written.word
        for found in suspected
        for one in found
        if one.clue and one.chance >= LIKELY
    )


def usage_features(one: Suspicion, usage: Usage, likely: Mapping[str, int]) -> dict[str, float]:
    assert one.clue
    written, rival, _ = one.clue
    size = usage.characters
    ours = _surprise(_sound_uses(one, usage, likely), written, size)
    theirs = _surprise(usage.count(rival.word), rival, size)
    return {
        "written.word": ours,
        "written.lone_kanji": ours * (len(written.word) == 1),
        "written.phrase": _phrase_uses(written, usage, itself=1),
        "rival.word": theirs,
        "rival.lone_kanji": theirs * (len(rival.word) == 1),
        "rival.phrase": _phrase_uses(rival, usage, itself=0),
    }


def _weigh(
    one: Suspicion,
    usage: Usage,
    likely: Mapping[str, int],
    weights: Mapping[str, float],
    style: Mapping[str, float],
) -> Suspicion:
    if not (clue := one.clue):
        return one
    features = {**usage_features(one, usage, likely), **style}
    shift = sum(weights.get(name, 0) * value for name, value in features.items())
    if clue.context != "sentence" and not _prefers_rival(one, usage, likely):
        shift -= _HEADING_PENALTY if clue.context == "heading" else math.inf
    return one._replace(chance=chance_of(odds_of(one.chance) * math.exp(shift)))


def _sound_uses(one: Suspicion, usage: Usage, likely: Mapping[str, int]) -> int:
    """A mistake made three times over does not vouch for itself."""
    assert one.clue
    word = one.clue.written.word
    return max(0, usage.count(word) - likely.get(word, 0) - (one.chance < LIKELY))


def _prefers_rival(one: Suspicion, usage: Usage, likely: Mapping[str, int]) -> bool:
    assert one.clue
    return usage.count(one.clue.rival.word) >= max(2, _sound_uses(one, usage, likely) + 1)


def _surprise(uses: int, phrases: Phrases, characters: int) -> float:
    """How much more often the document has a word than general text would."""
    surprise = math.log((uses + 0.5) / (characters * phrases.rate + 0.5))
    return max(-_MOST_SURPRISE, min(surprise, _MOST_SURPRISE))


def style_features(usage: Usage) -> dict[str, float]:
    """About how many of the dated spellings a passage has. One habit alone counts for little."""
    passages = max(1, usage.characters / _PASSAGE)
    kinds = sum(min(usage.count(word) / passages, 1) for word in _DATED_SPELLINGS)
    return {"dated_style": math.log1p(kinds)}


def _phrase_uses(phrases: Phrases, usage: Usage, itself: int) -> float:
    uses = max(map(usage.count, phrases.with_neighbours), default=0) - itself
    return math.log1p(max(0, min(uses, _MOST_PHRASES)))


def _ask_once(weighed: list[list[Suspicion]], usage: Usage) -> list[tuple[Suspicion, ...]]:
    """A mere doubt about a word whose rival the writer never uses is raised at its strongest."""
    strongest: dict[tuple[str, str], Suspicion] = {}

    def question(one: Suspicion) -> tuple[str, str] | None:
        if one.clue and not usage.count(one.clue.rival.word):
            return one.clue.written.word, one.clue.rival.word
        return None

    for one in (one for found in weighed for one in found):
        if (key := question(one)) and one.chance > strongest.setdefault(key, one).chance:
            strongest[key] = one
    return [
        tuple(
            one
            for one in found
            if not (key := question(one))
            or strongest[key] is one
            or strongest[key].chance >= LIKELY
        )
        for found in weighed
    ]
