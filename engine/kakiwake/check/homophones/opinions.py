"""The closer look: what the models say of each doubt, given passes of their own."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from kakiwake.check.homophones.features import Features, side_by_side, stacked
from kakiwake.check.homophones.screen import Doubt
from kakiwake.language.words import parsing_cost
from kakiwake.model.language_model import LanguageModel
from kakiwake.model.span_scores import SpanScore, compare_wordings
from kakiwake.model.word_pieces import GAP

# Characters on each side of a doubt that are read again.
_REACH = 30

Opinion = Callable[[LanguageModel, Sequence[Doubt]], Features]


def _context(doubt: Doubt) -> tuple[str, str]:
    before = doubt.sentence[max(0, doubt.start - _REACH) : doubt.start]
    return before, doubt.sentence[doubt.end : doubt.end + _REACH]


def _wordings(doubt: Doubt) -> tuple[str, str]:
    before, after = _context(doubt)
    return before + doubt.written + after, before + doubt.rival + after


def tagger(model: LanguageModel, doubts: Sequence[Doubt]) -> Features:
    gains = [parsing_cost(ours) - parsing_cost(theirs) for ours, theirs in map(_wordings, doubts)]
    return Features.from_columns({"gain": gains})


def gap(model: LanguageModel, doubts: Sequence[Doubt]) -> Features:
    """What the detector would put there, without having seen what was written."""
    assert model.detector
    contexts = [_context(doubt) for doubt in doubts]
    scans = model.detector.read([before + GAP + after for before, after in contexts])
    states = [one.gap_state(len(before)) for one, (before, _) in zip(scans, contexts, strict=True)]
    fits = model.detector.fits(np.array(states), [(d.written, d.rival) for d in doubts])
    written, rival = fits.reshape(-1, 2).T
    return Features.from_columns({"gain": rival - written, "written": written, "rival": rival})


def chain(model: LanguageModel, doubts: Sequence[Doubt]) -> Features:
    """How likely the unadapted model finds the tokens in which the two wordings differ."""
    scores = compare_wordings(model, map(_wordings, doubts))

    def side(name: str, span: SpanScore) -> dict[str, float]:
        return {
            f"{name}.total": span.total,
            f"{name}.first": span.log_probs[0],
            f"{name}.best": span.best_log_prob,
            f"{name}.two_tokens": len(span.tokens) > 1,
            f"{name}.three_tokens": len(span.tokens) > 2,
            f"{name}.cut_short": len(span.log_probs) < len(span.tokens),
            f"{name}.unknown": model.manifest.unknown_id in span.tokens,
        }

    return Features.from_rows(
        [
            {"gain": rival.total - written.total} | side("written", written) | side("rival", rival)
            for written, rival in scores
        ]
    )


OPINIONS: dict[str, Opinion] = {"tagger": tagger, "gap": gap, "chain": chain}


def with_opinions(
    model: LanguageModel, doubts: Sequence[Doubt], opinions: Mapping[str, Opinion]
) -> Features:
    """The doubts' evidence, and beside it each opinion's columns under its name."""
    asked = (ask(model, doubts).prefixed(name) for name, ask in opinions.items())
    return side_by_side(stacked(doubt.evidence for doubt in doubts), *asked)
