"""Picks the sense that a word has in its sentence, and marks it when the choice is sure enough."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from kakiwake.dictionary import written
from kakiwake.dictionary.cues import Cues, cues_of
from kakiwake.dictionary.entry import AmbiguousWord, Context, Entry
from kakiwake.dictionary.idioms import idioms_at, may_be_meant
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.senses import Likeness, Sense
from kakiwake.dictionary.sources import CORE, JMDICT, MODEL_WRITTEN
from kakiwake.language.script import has_kanji
from kakiwake.language.words import split_words

if TYPE_CHECKING:
    from kakiwake.model.language_model import LanguageModel

_DATED = ("archaic", "obsolete", "rare")


class Weighing(NamedTuple):
    """A weight for each kind of evidence, and the chance that a sense needs to be marked."""

    cues: Cues
    likeness: Likeness | None
    least_chance: float


# Set by judgement, starting from `kakiwake evaluate senses --part tuning --fit`. Its sentences are
# long, so a plain fit trusts the model over the next word, and misreads 手が足りない.
_RARE_CUES = (3, -1, -1.5, -0.5)
WITHOUT_MODEL = Weighing(Cues(3, 2.4, 3.1, 1.9, 2.5, 0.8, *_RARE_CUES), None, 0.8)
WITH_MODEL = Weighing(Cues(2.5, 2.5, 2.1, 1.1, 0.8, 0.7, *_RARE_CUES), Likeness(3.4, 2.1, 3.6), 0.6)


def put_in_context(library: Library, entry: Entry) -> Entry:
    """Sets out the choice that `mark_sense` makes, and adds an idiom that the word is part of."""
    if not entry.context:
        return entry
    sentence, start, end = entry.context
    words = split_words(sentence)
    idioms = idioms_at(words, start, end)
    if not idioms or (idioms[0].head.start, idioms[0].head.end) == (start, end):
        senses = [sense for sense in _contenders(entry) if may_be_meant(sense, words)]
        matched = tuple(match.idiom for match in idioms)
        word = AmbiguousWord(entry.context, entry.reading, tuple(senses), matched)
        return replace(entry, choice=word if senses else None)
    # Its words may be meant literally (窓から顔を出す), which the senses of its head can tell.
    idiom, head, _ = idioms[0]
    rivals = written.senses(head.analysis.base or head.surface)
    senses = [each for each in rivals if each.source == CORE and each.idiom in (None, idiom)]
    place = Context(sentence, head.start, head.end)
    word = AmbiguousWord(place, head.analysis.base_reading, tuple(senses), (idiom,))
    listed = {sense.id for sense in entry.senses}
    added = [sense for sense in senses if sense.idiom and sense.id not in listed]
    return replace(entry, senses=(*library.categorised(added), *entry.senses), choice=word)


def mark_sense(model: "LanguageModel | None", entry: Entry) -> Entry:
    """Marks one sense or none. The model's word is final; without it, `needs_model` stays true."""
    word = entry.choice
    if not word:
        return entry
    if len(word.senses) == 1:
        return marked(entry, word.senses[0], final=True)
    if not model:
        return marked(entry, choose(word, WITHOUT_MODEL), final=False)
    # Model-free look-ups should not pay for importing ONNX Runtime.
    from kakiwake.dictionary.likeness import likeness_to

    return marked(entry, choose(word, WITH_MODEL, likeness_to(model)(word)), final=True)


def marked(entry: Entry, chosen: Sense | None, final: bool) -> Entry:
    """With the chosen sense's reading, where the tagger took 人気 (ひとけ) for にんき."""
    senses = tuple(
        replace(sense, in_context=chosen is not None and sense.id == chosen.id)
        for sense in entry.senses
    )
    entry = replace(entry, senses=senses, choice=None if final else entry.choice)
    sense = entry.sense
    if sense and not (sense.idiom or sense.is_read(entry.reading)):
        group = written.group(sense.reading)
        others = tuple(word for word in written.words_read(sense.reading) if word != sense.word)
        tip = group.tip if group else ""
        return replace(entry, reading=sense.reading, homophones=others, tip=tip, related=())
    return entry


def choose(
    word: AmbiguousWord, weighing: Weighing, likeness: Sequence[Likeness] = ()
) -> Sense | None:
    weights = (*weighing.cues, *(weighing.likeness or ()))
    scores = [
        sum(weight * value for weight, value in zip(weights, row, strict=True))
        for row in evidence(word, likeness)
    ]
    best = max(scores)
    chance = 1 / sum(math.exp(score - best) for score in scores)
    return word.senses[scores.index(best)] if chance >= weighing.least_chance else None


def evidence(word: AmbiguousWord, likeness: Sequence[Likeness] = ()) -> list[tuple[float, ...]]:
    """For each sense, its cues, and then its likeness if that is given."""
    return [(*cues, *(likeness[at] if likeness else ())) for at, cues in enumerate(cues_of(word))]


def _contenders(entry: Entry) -> list[Sense]:
    """The leading source's senses. Those of WordNet are too often wrong to be marked."""
    assert entry.context
    leading = [sense for sense in entry.leading_senses if not sense.folded]
    if not leading:
        return []
    if leading[0].source == JMDICT:
        read_so = [sense for sense in leading if sense.is_read(entry.reading)]
        current = [each for each in read_so if not any(label in each.note for label in _DATED)]
        # With no examples, there is nothing to choose by.
        leading = current if len(current) == 1 else []
    elif leading[0].source in MODEL_WRITTEN:
        readings = {sense.reading for sense in leading}
        leading += [
            sense
            for sense in entry.senses
            if (sense.source in MODEL_WRITTEN and sense.reading not in readings)
            or (sense.source.is_users and sense.examples)
        ]
    # Which word the kana stand for is then the tagger's guess alone.
    guessed = not has_kanji(entry.lemma) and len(entry.homophones) > 1
    if guessed and len(leading) == 1 and has_kanji(leading[0].word):
        return []
    # An imported article of several lines holds all of its word's senses.
    return [sense for sense in leading if "\n" not in sense.definition]
