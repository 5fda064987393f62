"""Each rule is a pattern, and a test of the words there, which few sentences ever reach."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import kakiwake_resources
from kakiwake.check.finding import Finding
from kakiwake.language.composing import as_stored, compose
from kakiwake.language.script import KANJI_CLASS
from kakiwake.language.words import Word, split_words

# Rules do not estimate a chance. This stands for "almost certainly".
_CONFIDENCE = 0.95
_KANJI = f"[{KANJI_CLASS}]"
_NOUN = f"[{KANJI_CLASS}ァ-ヺーA-Za-z0-9]"
_NEXT_WORD = f"(?=[{KANJI_CLASS}ァ-ヺA-Za-z0-9、「])"
_KATAKANA = "[ァ-ヺー]"
_PLAIN_FORMS = ("終止形", "連体形")
_POLITE = "(ま(?:す|した|せん))(?=[。、が])"
_STEMS_AND_PLAIN_ENDS = tuple(zip("いきぎしちびみり", "うくぐすつぶむる", strict=True))
# A shorter word is too often one swap from a name.
_LONG_KATAKANA = re.compile(f"{_KATAKANA}{{6,20}}")


class Rule(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    # Templates, as for `re.sub`.
    suggestions: tuple[str, ...]
    # Given the words that the first suggestion has in the corrected sentence.
    fits: Callable[[Sequence[Word]], bool] = lambda _: True
    # Given the words that the match has as it is written.
    is_odd: Callable[[Sequence[Word]], bool] = lambda _: True


def _are(*parts_of_speech: str) -> Callable[[Sequence[Word]], bool]:
    return lambda words: all(word.analysis.pos[0] in parts_of_speech for word in words)


def _is_no_word(words: Sequence[Word]) -> bool:
    """Whether its kana belong to no longer word, as they do in 上ににじむ and 我がが."""
    return all(len(word.surface) == 1 for word in words)


def _is_verb_form(words: Sequence[Word]) -> bool:
    return _are("動詞", "助動詞", "助詞")(words) and words[0].analysis.pos[0] != "助詞"


def _is_action(words: Sequence[Word]) -> bool:
    return len(words) == 1 and words[0].analysis.pos[2] == "サ変可能"


def _is_loanword(words: Sequence[Word]) -> bool:
    """UniDic gives a loanword's origin after its headword, as in データ-data."""
    return (
        len(words) == 1
        and words[0].analysis.pos[1] == "普通名詞"
        and "-" in words[0].analysis.lemma
    )


def _is_noun_and_particle(words: Sequence[Word]) -> bool:
    return _are("名詞")(words[:-1]) and _are("助詞")(words[-1:])


def _is_plain_verb(words: Sequence[Word]) -> bool:
    return (
        len(words) == 1
        and _are("動詞")(words)
        and words[-1].analysis.inflection.startswith(_PLAIN_FORMS)
    )


def _rule(name: str, pattern: str, *suggestions: str, **tests: Callable[..., bool]) -> Rule:
    return Rule(name, re.compile(pattern), suggestions, **tests)


_PARTICLE, _AUXILIARY = _are("助詞", "助動詞"), _are("助動詞", "助詞", "動詞")
# からから is a word of its own, as in からからと笑う and 喉がからからだ.
_PHRASES = (
    "について|として|という|による|によって|における|において|に対して|ため|こと|まで|ように|"
    "から(?!から[とかにだでのな])"
)
RULES = (
    _rule("particle", "(?<![をてに])(を)を(?!を)", r"\1"),
    _rule(
        "particle",
        rf"(?<={_NOUN})([がはにでとのへ])\1(?<!のの(?=[中方])){_NEXT_WORD}",
        r"\1",
        fits=_PARTICLE,
    ),
    _rule(
        "particle",
        rf"(?<={_NOUN})([がはに])\1(?!\1)(?=[ぁ-ん])",
        r"\1",
        fits=_PARTICLE,
        is_odd=lambda words: _is_no_word(words) and _PARTICLE(words),
    ),
    _rule("particle", rf"(?<=こと|[こそあ]れ|ため|もの)([がにで])\1{_NEXT_WORD}", r"\1"),
    _rule("particle", rf"(?<={_NOUN})(を)(が|に){_NEXT_WORD}", r"\1", r"\2", is_odd=_is_no_word),
    _rule("particle", rf"(?<={_NOUN})(が)(を){_NEXT_WORD}", r"\1", r"\2", is_odd=_is_no_word),
    _rule(
        "word",
        rf"(?<={_NOUN}|[るたのい])({_PHRASES})\1(?!\1)",
        r"\1",
        fits=lambda words: words[0].analysis.pos[0] != "副詞",
        is_odd=lambda words: all(len(word.surface) < 4 for word in words) and len(words) % 2 == 0,
    ),
    _rule(
        "word", rf"(?<!{_KANJI})({_KANJI}{{2}})\1(?=する|し[たてま]|され)", r"\1", fits=_is_action
    ),
    _rule(
        "word",
        rf"(?<!{_NOUN})({_NOUN}{{2,12}}[をが])\1(?!\1)",
        r"\1",
        fits=_is_noun_and_particle,
    ),
    _rule(
        "word",
        rf"(?<={_KANJI}{_KANJI})(する|され|した|して|します)\1(?!\1)",
        r"\1",
        fits=_is_verb_form,
    ),
    _rule("word", "(ました|ません|ている|である)\\1(?!\\1)", r"\1", fits=_AUXILIARY),
    _rule("word", r"(?<=[しりきいれえ])(ます)\1(?=[。が])", r"\1", fits=_AUXILIARY),
    _rule("word", rf"(?<={_NOUN})(です)\1(?=[。が])", r"\1"),
    _rule("inflection", "([らさわかま]れ)れ(?=[たてるま]|な[いかく])", r"\1", fits=_is_verb_form),
    _rule("inflection", "(まし|でし|[あなだか]っ|てい|され)た(た)(?=[。、が])", r"\1\2"),
    _rule("inflection", "(ま|で)す(す)(?=[。が])", r"\1\2", fits=_AUXILIARY),
    _rule("inflection", f"(?<=[しりいれき])ま{_POLITE}", r"\1", fits=_AUXILIARY),
    _rule(
        "inflection",
        f"(?<={_KANJI}{_KANJI})し(しま[すし]|して|した)",
        r"\1",
        fits=_is_verb_form,
        is_odd=lambda words: words[0].surface == "し",
    ),
    _rule("inflection", "(す|てい|され|でき|であ)る(る)(?=[。、こと])", r"\1\2", fits=_AUXILIARY),
    _rule(
        "inflection",
        f"({_KANJI}[ぁ-ぢつ-ん]?)っっ+([たて])(?![っー〜！])",
        r"\1っ\2",
        fits=_is_verb_form,
    ),
    _rule("inflection", f"する{_POLITE}", r"し\1", fits=_is_verb_form),
    _rule("inflection", f"(あ|な)る{_POLITE}", r"\1り\2", fits=_AUXILIARY),
    _rule("inflection", f"(てい|でき|され|られ)る{_POLITE}", r"\1\2"),
    *(
        _rule(
            "inflection",
            f"(?<!{_KANJI})({_KANJI}[ぁ-ん]?){stem}(?<!し)(?<!言ち)る(?=[。、]|こと|ため)",
            rf"\1{plain}",
            fits=_is_plain_verb,
            is_odd=lambda words: words[-1].surface == "る" or words[-1].analysis.base == "いる",
        )
        for stem, plain in _STEMS_AND_PLAIN_ENDS
    ),
    _rule(
        "inflection",
        f"({_KANJI}[ぁ-ん]?[えけげせてねべめれきじび]|[見出得寝似])る{_POLITE}",
        r"\1\2",
        fits=_is_verb_form,
    ),
    *(
        _rule(
            "inflection",
            f"({_KANJI}[ぁ-ん]?){plain}{_POLITE}",
            rf"\1{stem}\2",
            fits=_is_verb_form,
            is_odd=lambda words: _is_plain_verb([w for w in words if w.analysis.pos[0] == "動詞"]),
        )
        for stem, plain in _STEMS_AND_PLAIN_ENDS
    ),
    _rule(
        "inflection",
        f"(?<={_KANJI}{_KANJI})(され|し)(いる|(?<!し)いた|います|いない)(?=[。、])",
        r"\1て\2",
        fits=_is_verb_form,
        is_odd=lambda words: words[0].surface in ("さ", "し"),
    ),
)


def find_slips(sentence: str) -> list[Finding]:
    """In the order of the rules. They may overlap, and may be in dialogue."""
    return [finding for _, finding in slips_by_rule(sentence)]


def slips_by_rule(sentence: str) -> Iterator[tuple[str, Finding]]:
    plain, starts = compose(sentence)
    for name, span, suggestions in _slips(plain):
        start, end, mended = as_stored(sentence, starts, span, suggestions)
        yield name, Finding(start, end, sentence[start:end], mended, _CONFIDENCE, True, "slip")


@cache
def misspellings() -> dict[str, str]:
    lines = (kakiwake_resources.FOLDER / "misspellings.txt").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if line and not line.startswith("#"))
    return {wrong: right for right, *wrongs in rows for wrong in wrongs}


@cache
def _misspelt() -> re.Pattern[str]:
    return re.compile("|".join(sorted(misspellings(), key=len, reverse=True)))


def _slips(sentence: str) -> Iterator[tuple[str, tuple[int, int], tuple[str, ...]]]:
    for match in _misspelt().finditer(sentence):
        right = misspellings()[match[0]]
        # A writer who gives both is speaking of the mistake.
        if right not in sentence.replace(match[0], "") and _stands_apart(match):
            yield "misspelling", match.span(), (right,)
    for match in _LONG_KATAKANA.finditer(sentence):
        if meant := _unswapped(match[0]):
            yield "misspelling", match.span(), (meant,)
    for rule in RULES:
        for match in rule.pattern.finditer(sentence):
            start, end = match.span()
            suggestions = tuple(map(match.expand, rule.suggestions))
            corrected = sentence[:start] + suggestions[0] + sentence[end:]
            words = _words_over(corrected, start, start + len(suggestions[0]))
            if rule.fits(words) and rule.is_odd(_words_over(sentence, start, end)):
                yield rule.name, (start, end), suggestions


@lru_cache(maxsize=4_000)
def _unswapped(katakana: str) -> str | None:
    """The loanword that an unknown word becomes when two kana inside it change places."""
    if all(word.analysis.lemma and len(word.surface) > 2 for word in split_words(katakana)):
        return None
    swaps = (
        katakana[:at] + katakana[at + 1] + katakana[at] + katakana[at + 2 :]
        for at in range(1, len(katakana) - 1)
    )
    return next(
        (each for each in swaps if each != katakana and _is_loanword(split_words(each))), None
    )


def _words_over(sentence: str, start: int, end: int) -> list[Word]:
    return [word for word in split_words(sentence) if word.start < end and start < word.end]


def _stands_apart(match: re.Match[str]) -> bool:
    """Whether it is a word or a part of a compound, and no piece of a name or another word."""
    start, end = match.span()
    before = re.search(f"{_KATAKANA}*$", match.string[:start])
    after = re.match(f"{_KATAKANA}*", match.string[end:])
    rest = (split_words(part[0]) for part in (before, after) if part)
    return all(word.analysis.lemma and len(word.surface) > 1 for words in rest for word in words)
