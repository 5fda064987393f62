"""What is known of a span and a rival without their context."""

import math

from kakiwake.check.homophones.converter import Wording
from kakiwake.check.homophones.lexicon import Lexicon
from kakiwake.check.homophones.spellings import Spellings
from kakiwake.language.script import has_kanji, kanji_of, shares_kanji
from kakiwake.language.words import Analysis

Span = tuple[tuple[str, Analysis], ...]

_CLASSES = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "接頭辞", "接尾辞", "記号")
_SUBCLASSES = ("固有名詞", "人名", "地名", "数詞", "サ変可能", "助数詞可能", "非自立可能")
_WRITTEN, _RIVAL = (
    tuple(f"{side}.{name}" for name in ("one_kanji", "long", "has_kana", *_CLASSES, *_SUBCLASSES))
    for side in ("written", "rival")
)


def span_traits(lexicon: Lexicon, span: Span, rivals: int, *, recut: bool) -> dict[str, float]:
    zipfs = [lexicon.zipf(analysis.base) for _, analysis in span]
    core = next((analysis for surface, analysis in span if has_kanji(surface)), span[0][1])
    return {
        "site.recut": recut,
        "site.rivals": math.log(rivals),
        "written.words": len(span) - 1,
        "written.starts_in_kanji": has_kanji(span[0][0]),
        "written.ends_in_kanji": has_kanji(span[-1][0]),
        "written.least_zipf": min(zipfs),
        "written.most_zipf": max(zipfs),
        "written.ends_in_suffix": span[-1][1].pos[0] == "接尾辞",
        "written.ends_in_name": span[-1][1].pos[1] == "固有名詞",
        **dict(zip(_WRITTEN, _word_traits("".join(s for s, _ in span), core), strict=True)),
    }


def pair_traits(
    spellings: Spellings, span: Span, wording: Wording, reading_share: float
) -> dict[str, float]:
    written, rival = "".join(surface for surface, _ in span), wording.surface
    core = min(wording.forms, key=lambda form: form.own_zipf)
    ours, theirs = span[-1][1], wording.forms[-1].analysis
    return {
        "written.reading_share": math.log10(reading_share),
        "rival.reading_share": math.log10(max(core.share, 0.005)),
        "rival.zipf": core.zipf,
        "rival.wording_score": wording.score,
        "rival.words": len(wording.forms) - 1,
        "rival.all_kana": not has_kanji(rival),
        "pair.contrasted": spellings.are_contrasted(written, rival),
        "pair.slip_tier": spellings.slip_tier(written, rival),
        "pair.reverse_slip_tier": spellings.slip_tier(rival, written),
        "pair.shares_kanji": shares_kanji(written, rival),
        "pair.same_lemma": ours.lemma == theirs.lemma,
        "pair.same_class": ours.pos[0] == theirs.pos[0],
        "pair.same_inflection": ours.inflection == theirs.inflection,
        "pair.same_length": len(written) == len(rival),
        "pair.reading_length": min(sum(len(form.analysis.reading) for form in wording.forms), 7),
        **dict(zip(_RIVAL, _word_traits(rival, core.analysis), strict=True)),
    }


def _word_traits(surface: str, analysis: Analysis) -> list[float]:
    kanji = len(kanji_of(surface))
    return [
        kanji == 1,
        kanji > 2,
        kanji < len(surface),
        *(analysis.pos[0] == name for name in _CLASSES),
        *(name in analysis.pos for name in _SUBCLASSES),
    ]
