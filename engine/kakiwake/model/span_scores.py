"""How likely the model finds each of two wordings of the same sentence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kakiwake.model.language_model import Ids, LanguageModel

# The tokens kept around the place where the wordings differ. Time grows in step with it.
CONTEXT_TOKENS = 24
# A second wording this far behind the first, in log-probability, is scored no further.
_HOPELESS = 5.0

_Query = tuple[Ids, int]


@dataclass
class SpanScore:
    """Tokens scored left to right, each with the later ones still masked (the chain rule)."""

    before: Ids
    tokens: Ids
    after: Ids
    # Fewer than the tokens if scoring stopped early; their sum is then an upper bound.
    log_probs: list[float] = field(default_factory=list)
    # Of the token that the model itself would put first.
    best_log_prob: float = 0.0

    @property
    def total(self) -> float:
        return sum(self.log_probs)


def compare_wordings(
    model: LanguageModel, pairs: Iterable[tuple[str, str]], context: int = CONTEXT_TOKENS
) -> list[tuple[SpanScore, SpanScore]]:
    """Each wording is tokenised whole: a word may merge with its neighbour, or fall in pieces."""
    encode = model.tokenizer.encode
    scores = [_differing_spans(encode(one).ids, encode(other).ids, context) for one, other in pairs]
    while unfinished := [span for pair in scores for span in _unfinished(*pair)]:
        asking = defaultdict(list)
        for span in unfinished:
            asking[_next_query(span, model.manifest.mask_id)].append(span)
        askers = list(asking.values())
        # An answer is as long as the vocabulary, so none is kept.
        answers = model.predict([ids for ids, _ in asking], [[at] for _, at in asking])
        for index, (log_probs,) in answers:
            for span in askers[index]:
                if not span.log_probs:
                    span.best_log_prob = float(log_probs.max())
                span.log_probs.append(float(log_probs[span.tokens[len(span.log_probs)]]))
    return scores


def _differing_spans(one: Ids, other: Ids, context: int) -> tuple[SpanScore, SpanScore]:
    # Each side keeps a token at least, even where both are the same unknown token.
    shortest = min(len(one), len(other))
    start = _shared(one, other, shortest - 1)
    tail = _shared(one[::-1], other[::-1], shortest - 1 - start)
    kept_before = min(start, max(context // 2, context - tail))
    before = one[start - kept_before : start]
    after = one[len(one) - tail :][: context - kept_before]
    return (
        SpanScore(before, one[start : len(one) - tail], after),
        SpanScore(before, other[start : len(other) - tail], after),
    )


def _shared(one: Sequence[int], other: Sequence[int], most: int) -> int:
    return next((at for at in range(most) if one[at] != other[at]), most)


def _unfinished(first: SpanScore, second: SpanScore) -> list[SpanScore]:
    if len(first.log_probs) < len(first.tokens):
        return [first] if second.log_probs else [first, second]
    is_hopeless = second.total < first.total - _HOPELESS
    return [] if is_hopeless or len(second.log_probs) == len(second.tokens) else [second]


def _next_query(span: SpanScore, mask: int) -> _Query:
    done = len(span.log_probs)
    masks = (mask,) * (len(span.tokens) - done)
    return span.before + span.tokens[:done] + masks + span.after, len(span.before) + done
