"""Every entry of the core dictionary is complete and labelled, and its examples hold its word."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from kakiwake.dictionary import core, written
from kakiwake.dictionary.core import CORE_FOLDER, LABELS_FOLDER, load_core, read_core, read_labels
from kakiwake.dictionary.guide import Example, load_guide
from kakiwake.dictionary.headwords import is_content, stem_of
from kakiwake.errors import KakiwakeError
from kakiwake.language.script import has_kanji
from kakiwake.language.words import parse_features, split_words, tagger

FILES = pytest.mark.parametrize("path", sorted(CORE_FOLDER.glob("*.txt")), ids=lambda p: p.stem)
PARTS_OF_SPEECH = {"noun", "suru-noun", "verb", "i-adjective", "na-adjective", "adverb"}
READING = re.compile("[ぁ-ゔー]+")
GLOSS = re.compile(r"[A-Za-zé0-9 ,;:.'()/!?-]{2,60}")
SENTENCE = re.compile(r".{7,59}[。？！」]")
NUMBER = re.compile(r"[1-4]\.\d{4}")
ENTRY = """* 顔 | かお | noun | かお カオ
- 表情。 | look
> 変な{顔}をする。
+ 暗い{顔} {顔}に出る
= {顔}が利く {顔}がきく | かおがきく | 無理が通る。 | have pull
"""


def has_homograph(word):
    return any(
        sense.reading != word.reading
        for spelling in word.spellings
        if spelling == word.spelling or has_kanji(spelling)
        for sense in written.senses(spelling)
    )


def form_faults(word):
    if not READING.fullmatch(word.reading):
        yield "the reading is not hiragana"
    if not word.parts_of_speech or not set(word.parts_of_speech) <= PARTS_OF_SPEECH:
        yield f"the parts of speech are not among {sorted(PARTS_OF_SPEECH)}"
    is_idiom = [sense.idiom is not None for sense in word.senses]
    if not is_idiom or is_idiom[0] or is_idiom != sorted(is_idiom):
        yield "needs a plain sense, and the plain ones first"
    if len(word.senses) == 1 and not has_homograph(word):
        yield "needs two or more senses, unless another entry has its spelling"
    for sense in word.senses:
        if not sense.definition.endswith("。") or "{" in sense.definition:
            yield f"{sense.gloss}: a definition ends with 。 and has no braces"
        if not GLOSS.fullmatch(sense.gloss):
            yield f"{sense.gloss}: a gloss is up to 60 characters of English"
        if len(sense.examples) != 4 or not (sense.idiom or len(sense.phrases) >= 3):
            yield f"{sense.gloss}: needs four examples, and three or more phrases"
        if sense.idiom and not READING.fullmatch(sense.idiom.reading):
            yield f"{sense.gloss}: the idiom's reading is not hiragana"
        for example in sense.examples:
            if not SENTENCE.fullmatch(example.text):
                yield f"{example.text}: an example is a sentence of 8 to 60 characters"


def is_form_of(word, analysis):
    """A kana spelling is its own reading, which may be another: いい for 良い (よい)."""
    return analysis.base in word.spellings and (
        analysis.base_reading == word.reading or not has_kanji(analysis.base)
    )


def holds(word, example):
    for part in split_words(example.text):
        if (part.start, part.end) == (example.start, example.end):
            unknown = not part.analysis.base and part.surface in word.spellings
            if unknown or is_form_of(word, part.analysis):
                return True
        elif part.start < example.start < part.end and has_kanji(example.word):
            return False
    # The best analysis often misreads 方 or 開く, and splits kana wrongly.
    rows = [line.partition("\t")[::2] for line in tagger().nbest(example.text, 100).splitlines()]
    return any(
        surface == example.word and is_form_of(word, parse_features(features))
        for surface, features in set(rows)
    ) or any(
        # UniDic has 一行 (いちぎょう) and 大人気 only as two words.
        first + second == example.word == word.spelling
        and parse_features(one).reading + parse_features(other).reading == word.reading
        for (first, one), (second, other) in pairwise(rows)
    )


def holds_idiom(idiom, example):
    """Particles may change and words may come between: 顔の広い人, 顔がとても広い."""
    lemmas = {part.analysis.lemma for part in split_words(example.text)}
    return any(
        all(
            part.analysis.lemma in lemmas or (stem_of(part.surface) or part.surface) in example.text
            for part in split_words(form.text)
            if is_content(part) and part.start != form.start
        )
        for form in idiom.forms
    )


def marking_faults(word):
    for sense in word.senses:
        forms = sense.idiom.forms if sense.idiom else ()
        for example in (*forms, *sense.examples, *sense.phrases):
            if not holds(word, example):
                yield f"{example.text}: {{{example.word}}} is not this word alone, read so"
        for example in sense.examples if sense.idiom else ():
            if not holds_idiom(sense.idiom, example):
                yield f"{example.text}: does not hold {forms[0].text}"


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def repeats_within(word):
    yield from repeated(word.spellings)
    yield from repeated(sense.gloss for sense in word.senses)
    yield from repeated(sense.definition for sense in word.senses)
    yield from repeated(each.text for sense in word.senses for each in sense.examples)
    yield from repeated(each.text for sense in word.senses for each in sense.phrases)


def repeats_among(words):
    yield from repeated(
        (spelling, word.reading)
        for word in words
        for spelling in word.spellings
        if spelling == word.spelling or has_kanji(spelling)
    )
    yield from repeated(
        text
        for word in words
        for text in {form.text for each in word.senses if each.idiom for form in each.idiom.forms}
    )


def homophones_taken_for_spellings(words):
    groups = {group.reading: {each.spelling for each in group.words} for group in load_guide()}
    for word in words:
        if word.spelling in (group := groups.get(word.reading, set())):
            yield from filter(has_kanji, group.intersection(word.other_spellings))


def label_faults(words, labels):
    keys = {word.key(sense) for word in words for sense in word.senses}
    yield from (f"{key.spelling}: {key.gloss}: has no label" for key in keys - labels.keys())
    for key, numbers in labels.items():
        if key not in keys:
            yield f"{key.spelling}: {key.gloss}: is not a sense"
        if len(numbers) > 3 or repeated(numbers) or not all(map(NUMBER.fullmatch, numbers)):
            yield f"{key.spelling}: {key.gloss}: needs one to three different numbers"


def read_entry(folder, text):
    path = folder / "ka.txt"
    path.write_text(text, encoding="utf-8")
    return read_core(path)


@FILES
@pytest.mark.parametrize("faults_of", [form_faults, marking_faults, repeats_within])
def test_entries(path, faults_of):
    faults = [f"{word.spelling}: {fault}" for word in read_core(path) for fault in faults_of(word)]
    assert not faults, "\n".join(faults)


@FILES
def test_each_sense_has_a_label(path):
    labels = read_labels(LABELS_FOLDER / f"{path.stem}.tsv")
    assert list(label_faults(read_core(path), labels)) == []


def test_labels_are_categories(shared):
    rows = (shared / "sources" / "koumoku1.txt").read_text("cp932").splitlines()
    used = {number for numbers in core.load_labels().values() for number in numbers}
    assert used and used - {row.partition(",")[0] for row in rows} == set()


def test_a_word_or_idiom_has_one_entry():
    assert list(repeats_among(load_core())) == []


def test_what_the_guide_tells_apart_stays_apart():
    assert list(homophones_taken_for_spellings(load_core())) == []


def test_an_entry_is_read_whole(tmp_path):
    (word,) = read_entry(tmp_path, ENTRY)
    plain, idiom = word.senses
    assert (word.spellings, word.parts_of_speech) == (("顔", "かお", "カオ"), ("noun",))
    assert (plain.definition, word.key(plain)) == ("表情。", ("顔", "かお", "look"))
    assert plain.examples == [Example("変な顔をする。", 2, 3)]
    assert plain.phrases == [Example("暗い顔", 2, 3), Example("顔に出る", 0, 1)]
    assert [form.text for form in idiom.idiom.forms] == ["顔が利く", "顔がきく"]
    assert (idiom.idiom.reading, idiom.gloss) == ("かおがきく", "have pull")


@pytest.mark.parametrize(
    "text",
    [
        "- 表情。 | look",
        "* 顔 | かお",
        "* 顔 | かお | noun\n> 変な{顔}をする。",
        f"{ENTRY}- 表情。",
        f"{ENTRY}> 変な顔をする。",
        f"{ENTRY}? 顔",
    ],
)
def test_a_bad_line_is_named(tmp_path, text):
    with pytest.raises(KakiwakeError, match=rf"ka\.txt:{len(text.splitlines())}: "):
        read_entry(tmp_path, text)


@pytest.mark.parametrize(
    ("entry", "marked", "is_held"),
    [
        ("掛ける | かける | verb | かける", "電話を{かけ}てみた。", True),
        ("掛ける | かける | verb | かける", "電話を{掛けて}みた。", False),
        ("掛ける | かける | verb | かける", "電話が{掛かっ}てきた。", False),
        ("掛ける | かける | verb | かける", "命を{懸け}て守る。", False),
        ("開く | あく | verb", "店は十時に{開く}。", True),
        ("手 | て | noun", "相{手}の話を聞く。", False),
    ],
)
def test_only_the_word_itself_passes_as_marked(tmp_path, entry, marked, is_held):
    (word,) = read_entry(tmp_path, f"* {entry}")
    assert holds(word, Example.parse(marked)) == is_held


@pytest.mark.parametrize(
    ("entry", "is_allowed"),
    [
        ("人気 | ひとけ", True),
        ("色紙 | しきし", True),
        ("机 | つくえ", False),
        ("顔 | かお", False),
    ],
)
def test_one_sense_is_enough_only_beside_another_reading(tmp_path, entry, is_allowed):
    (word,) = read_entry(tmp_path, f"* {entry} | noun\n- 意味。 | meaning")
    assert any("two or more senses" in fault for fault in form_faults(word)) != is_allowed


def test_a_build_may_leave_the_labels_out(tmp_path, monkeypatch):
    monkeypatch.setattr(core, "LABELS_FOLDER", tmp_path / "absent")
    assert core.load_labels.__wrapped__() == {}
