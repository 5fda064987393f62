"""分類語彙表 in memory, with the senses of the words that it lists."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from kakiwake.align.linking.stand_ins import listed_members
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.senses import Member, Sense
from kakiwake.errors import KakiwakeError
from kakiwake.model.vectors import Occurrence
from kakiwake.progress import Progress

_READING = "Reading the dictionaries"

# A category's number and a paragraph's.
Paragraph = tuple[str, int]


class Question(NamedTuple):
    """Which of these places is this sense?"""

    sense: Sense
    places: list[Member]

    @property
    def numbers(self) -> list[str]:
        return list(dict.fromkeys(place.number for place in self.places))


def paragraph_of(member: Member) -> Paragraph:
    return member.number, member.paragraph


def topic_of(member: Member) -> str:
    """The number without its class, which 1.3050 勉強 shares with 2.3050 学ぶ."""
    return member.number[2:]


class Thesaurus:
    """Use while the library is open."""

    def __init__(self, library: Library, progress: Progress) -> None:
        progress(_READING, 0, 0)
        self.places = cache(library.places)
        self.paragraphs: dict[Paragraph, list[Member]] = defaultdict(list)
        self.listings: dict[Member, Occurrence] = {}
        self.labels: dict[str, str] = {}
        for category in filter(None, map(library.category, library.category_numbers())):
            members = library.members(category.number)
            self.labels[category.number] = category.path[-1]
            self.listings.update(
                zip(members, listed_members(category.path[-1], members), strict=True)
            )
            for member in members:
                self.paragraphs[paragraph_of(member)].append(member)
        self.senses = list(library.all_senses())
        if problems := library.problems():
            raise KakiwakeError(problems[0])
        if not self.listings:
            raise KakiwakeError(
                "分類語彙表 is not installed. Run `kakiwake dictionary install --wlsp`."
            )
        self.questions = []
        for done, sense in enumerate(self.senses):
            progress(_READING, done, len(self.senses))
            # An idiom's meaning is seldom one of its word's, and English has a method of its own.
            is_asked = sense.in_japanese and not sense.idiom
            if is_asked and (places := self.places(sense.word, sense.reading)):
                self.questions.append(Question(sense, places))
