"""How alike a definition's wording is to the definitions of a category's other words."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache

from kakiwake.align.linking.stand_ins import defining_words, definition_span
from kakiwake.align.linking.thesaurus import Question
from kakiwake.dictionary.jmdict import english_key
from kakiwake.dictionary.senses import Member
from kakiwake.language.script import kanji_of

Profile = Mapping[str, float]
_STEM = 5


class Wording:
    """TF-IDF profiles of definitions, over the terms that `terms_of` finds in them."""

    def __init__(self, questions: Sequence[Question], terms_of: Callable[[str], list[str]]) -> None:
        self._terms_of = terms_of
        definitions = defaultdict(set)
        for sense, places in questions:
            for place in places:
                definitions[place.word].add(definition_span(sense).text)
        texts = set().union(*definitions.values())
        counts = Counter(term for text in texts for term in terms_of(text))
        self._rarity = {term: math.log(len(texts) / count) for term, count in counts.items()}
        self.of_definition = cache(self._of_definition)
        self.of_word = {
            word: _sum([(self.of_definition(text), len(own) ** -0.5) for text in sorted(own)])
            for word, own in definitions.items()
        }

    def _of_definition(self, text: str) -> Profile:
        weights = {term: self._rarity.get(term, 0) for term in self._terms_of(text)}
        length = math.hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}


class GroupWording:
    """The profile of each group of members, such as a paragraph."""

    def __init__(
        self, wording: Wording, members: Sequence[Member], group_of: Callable[[Member], Hashable]
    ) -> None:
        self._wording = wording
        self._group_of = group_of
        places = Counter(member.word for member in members)
        self._shares: dict[Hashable, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for member in members:
            self._shares[group_of(member)][member.word] += 1 / places[member.word]
        self._whole = cache(self._sum_of_group)

    def likeness(self, definition: str, place: Member) -> float:
        """A cosine. The word's own definitions are taken out: they would vouch for themselves."""
        group = self._group_of(place)
        whole, square = self._whole(group)
        own, share = self._wording.of_word.get(place.word, {}), self._shares[group][place.word]
        square += share * (share * _dot(own, own) - 2 * _dot(own, whole))
        profile = self._wording.of_definition(definition)
        overlap = _dot(profile, whole) - share * _dot(profile, own)
        return overlap / math.sqrt(square) if min(overlap, square) > 1e-9 else 0.0

    def _sum_of_group(self, group: Hashable) -> tuple[Profile, float]:
        of_word = self._wording.of_word
        whole = _sum([(of_word.get(word, {}), n) for word, n in self._shares[group].items()])
        return whole, _dot(whole, whole)


def english_terms(text: str) -> list[str]:
    """Its glosses, and its words' first letters, which "govern" and "government" share."""
    stems = {word[:_STEM] for word in re.findall("[a-z]{2,}", text.lower())}
    return sorted(stems | set(map(english_key, re.split(r"[;,] (?![^(]*\))", text))))


def japanese_terms(text: str) -> list[str]:
    """Its content words, head words and kanji."""
    words = defining_words(text)
    heads = {f"{word.spelling}。" for word in words if word.is_head}
    return sorted({word.spelling for word in words} | heads | set(kanji_of(text)))


def _sum(weighted: Sequence[tuple[Profile, float]]) -> Profile:
    total: dict[str, float] = {}
    for profile, weight in weighted:
        for term, value in profile.items():
            total[term] = total.get(term, 0) + weight * value
    return total


def _dot(small: Profile, large: Profile) -> float:
    return sum(value * large.get(term, 0) for term, value in small.items())
