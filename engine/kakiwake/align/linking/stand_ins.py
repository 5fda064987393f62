"""What stands in for tagged text: a category's member words, a sense's definition and examples."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from kakiwake.dictionary.senses import Member, Sense
from kakiwake.language.words import split_words
from kakiwake.model.vectors import Occurrence

_WORDS_A_LIST = 20
_ENOUGH_DEFINITION = 12
_EXAMPLES_A_SENSE = 4
_CONTENT = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "代名詞")
# They close a definition without saying anything: 〜すること, 〜であるさま.
_EMPTY_LEMMAS = {*"事物様為何つ一等所", "為る", "有る", "居る", "成る", "其れ", "此れ", "言う"}


class DefiningWord(NamedTuple):
    spelling: str
    reading: str
    # The last of its sentence, which in Japanese says what kind of thing is meant.
    is_head: bool = False


def listed_members(label: str, members: Sequence[Member]) -> Iterator[Occurrence]:
    """Each member in a list of its paragraph, "方法：手、手段、方策", which settles its meaning."""
    for _, group in groupby(members, key=lambda member: member.paragraph):
        words = [member.word for member in group]
        lists = -(-len(words) // _WORDS_A_LIST)
        for index in range(lists):
            listed = words[index * len(words) // lists : (index + 1) * len(words) // lists]
            text = f"{label}：{'、'.join(listed)}"
            start = len(label) + 1
            for word in listed:
                yield Occurrence(text, start, start + len(word))
                start += len(word) + 1


def definition_span(sense: Sense) -> Occurrence:
    """The definition's opening sentences: later ones wander."""
    text = sense.definition[: sense.definition.find("。", _ENOUGH_DEFINITION) + 1 or None]
    return Occurrence(text, 0, len(text))


def example_spans(sense: Sense) -> list[Occurrence]:
    """None of WordNet's: they are translations, made for the synset and not for the word."""
    shown = [] if sense.synset else [example for example in sense.examples if example.word]
    return [Occurrence(each.text, each.start, each.end) for each in shown[:_EXAMPLES_A_SENSE]]


@lru_cache(maxsize=100_000)
def defining_words(text: str) -> tuple[DefiningWord, ...]:
    """A definition's content words, without the asides in brackets."""
    found: list[DefiningWord] = []
    depth = 0
    for word in [*split_words(text), *split_words("。")]:
        analysis = word.analysis
        depth += (analysis.pos[1] == "括弧開") - (analysis.pos[1] == "括弧閉")
        if word.surface == "。" and found:
            found[-1] = found[-1]._replace(is_head=True)
        elif depth <= 0 and analysis.pos[0] in _CONTENT and analysis.lemma not in _EMPTY_LEMMAS:
            found.append(DefiningWord(analysis.base or word.surface, analysis.base_reading))
    return tuple(found)
