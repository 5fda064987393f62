"""Lists the words that a work spells in several ways, and the edits that unify one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from kakiwake.check.own_words import OwnWords
from kakiwake.check.sentence import sentences_in
from kakiwake.check.spellings.uses import KATAKANA, respell
from kakiwake.check.spellings.variants import Occurrence, occurrences, sound_alike, ways_of_one_word
from kakiwake.documents.differences import Edit
from kakiwake.documents.passage import Passage
from kakiwake.documents.prose import Markup, passages
from kakiwake.language.composing import compose, in_glyphs_of

Key = TypeVar("Key", bound=Hashable)
_SHORTEST_COMPOUND = 4


@dataclass(frozen=True, slots=True)
class Use(Generic[Key]):
    """One place where a spelling stands."""

    document: Key
    # Where the sentence's source starts in the document.
    at: int
    sentence: Passage = field(repr=False)
    # With its offsets in the sentence's prose.
    word: Occurrence

    @property
    def span(self) -> tuple[int, int]:
        """In the document's text, with any markup that interrupts the word."""
        part = self.sentence.part(self.word.start, self.word.end)
        return self.at + part.start, self.at + part.end

    def edits(self, spelling: str) -> Iterator[Edit]:
        word = self.word
        stored = self.sentence.text[word.start : word.end]
        new = in_glyphs_of(
            stored, respell(compose(stored)[0], word.reading, word.spelling, spelling)
        )
        for start, end, _, (replacement,) in self.sentence.corrections(word.start, word.end, [new]):
            yield Edit(self.at + start, self.at + end, replacement)


@dataclass(frozen=True)
class Spelling(Generic[Key]):
    # In its dictionary form, whatever forms its uses have.
    text: str
    uses: list[Use[Key]]

    @property
    def count(self) -> int:
        return len(self.uses)


@dataclass(frozen=True)
class SpellingGroup(Generic[Key]):
    """One word's spellings, commonest first."""

    spellings: list[Spelling[Key]]

    @property
    def texts(self) -> list[str]:
        return [spelling.text for spelling in self.spellings]

    def edits(self, preferred: str) -> dict[Key, list[Edit]]:
        """What unifies the work on one of `texts`, keeping inflections and markup.

        They are in the order of each text as it was surveyed, so apply them from the last, and
        survey again first if it has changed. `Work.prefer(preferred, texts)` records the choice.
        """
        edits: dict[Key, list[Edit]] = defaultdict(list)
        for spelling in self.spellings:
            for use in spelling.uses if spelling.text != preferred else ():
                edits[use.document] += use.edits(preferred)
        return {document: sorted(own) for document, own in edits.items() if own}


class Survey:
    """Needs no model. It takes seconds for a novel, so an editor keeps one on a worker thread.

    It remembers the sentences of its last run, and reads only the changed ones again.
    """

    def __init__(self) -> None:
        self._known: dict[str, list[Occurrence]] = {}

    def groups(
        self, documents: Mapping[Key, tuple[str, Markup]], own_words: OwnWords | None = None
    ) -> list[SpellingGroup[Key]]:
        """Those used most come first. Nothing within one of `Work.own_words` is changed."""
        uses: dict[tuple[str, ...], dict[str, list[Use[Key]]]] = defaultdict(dict)
        counts: Counter[str] = Counter()
        for use in self._uses(documents):
            word = use.word
            counts[word.spelling] += word.family == "word"
            uses[word.family, *word.key].setdefault(word.spelling, []).append(use)
        groups: list[SpellingGroup[Key]] = []
        # Dictionary words come before the names that hold them, and short names before long.
        rivals = (each for each in uses.items() if len(each[1]) > 1)
        taken: set[tuple[Key, int]] = set()
        for key, by_text in sorted(rivals, key=lambda each: _precedence(each[0])):
            spellings = [Spelling(text, _free(own, own_words)) for text, own in by_text.items()]
            spellings = sorted(filter(_count, spellings), key=_count, reverse=True)
            for group in _parted(key, spellings, counts):
                places = [_characters(spelling) for spelling in group]
                if len(group) > 1 and (key[0] != "name" or not all(taken & p for p in places)):
                    taken.update(*places)
                    groups.append(SpellingGroup(group))
        return sorted(groups, key=lambda group: -sum(map(_count, group.spellings)))

    def _uses(self, documents: Mapping[Key, tuple[str, Markup]]) -> Iterator[Use[Key]]:
        known: dict[str, list[Occurrence]] = {}
        for document, (source, markup) in documents.items():
            for passage in passages(source, markup):
                for at, sentence in sentences_in(passage):
                    if (text := sentence.text) not in known:
                        known[text] = self._known.get(text) or _occurrences_as_written(text)
                    yield from (Use(document, at, sentence, word) for word in known[text])
        self._known = known


def _occurrences_as_written(sentence: str) -> list[Occurrence]:
    plain, starts = compose(sentence)
    found = occurrences(plain)
    if len(plain) == len(sentence):
        return found
    return [word._replace(start=starts[word.start], end=starts[word.end]) for word in found]


def _count(spelling: Spelling[Key]) -> int:
    return spelling.count


def _precedence(key: tuple[str, ...]) -> int:
    return len("".join(key)) if key[0] == "name" else 0


def _free(uses: list[Use[Key]], own_words: OwnWords | None) -> list[Use[Key]]:
    """Less those that are a part of one of the work's words. The word itself may have a twin."""
    return [
        use
        for use in uses
        if not (own_words and own_words.surrounds(use.sentence.text, use.word.start, use.word.end))
    ]


def _characters(spelling: Spelling[Key]) -> set[tuple[Key, int]]:
    return {(use.document, at) for use in spelling.uses for at in range(*use.span)}


def _parted(
    key: tuple[str, ...], spellings: list[Spelling[Key]], counts: Counter[str]
) -> list[list[Spelling[Key]]]:
    """Into those that are one word."""
    if key[0] == "katakana" or not spellings:
        return [spellings]
    if key[0] == "word":
        by_text = {spelling.text: spelling for spelling in spellings}
        words = ways_of_one_word(list(by_text), key[1])
        return [[each for each in spellings if each.text in word] for word in words]
    usual, *others = spellings
    return [[usual, *(each for each in others if _is_twin(each, usual, counts))]]


def _is_twin(rare: Spelling[Key], usual: Spelling[Key], counts: Counter[str]) -> bool:
    """`counts` are of the dictionary words in the whole work."""
    one, other = rare.uses[0].word, usual.uses[0].word
    if not (one.known_word and other.known_word):
        return bool(KATAKANA.fullmatch(usual.text)) or sound_alike(rare.text, usual.text)
    if len(usual.text) < _SHORTEST_COMPOUND or not one.reading or one.reading != other.reading:
        return False
    # Two words, as 科学者 and 化学者 are, may both be meant. In a long compound, one that the
    # work uses nowhere else, beside one that it does, has strayed: 魔道 among 魔導.
    fewer, more = sorted(counts[each.known_word] for each in (one, other))
    return fewer == 1 < more and len(one.known_word) == len(other.known_word) > 1
