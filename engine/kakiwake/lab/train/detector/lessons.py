"""Sentences with some words mistyped and some masked, packed into rows of tokens."""

import heapq
from collections.abc import Iterator
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kakiwake.lab.train.detector.course import LONGEST_SPAN, Course, span_keys
from kakiwake.model.store import Manifest
from kakiwake.model.tokenizer import Tokenizer
from kakiwake.model.word_pieces import GAP, with_masks

ROW = 128
SOUND, MISTYPED, MASKED = 0, 1, 2
# Fixed, so that every lesson has the same shapes and is compiled once.
CHANGES_A_ROW, _SOUND_WORDS_A_ROW, _STRANGERS_A_ROW = 11, 16, 32
_TOKENS_A_WORD = 4
# Somewhat more than fit.
_WORDS_A_ROW = 145
# A text that is being checked has no mask, or one.
_MASK_DENSITIES = (0, 1, 1.5, 1.5)
# After any word. It makes fragments, as headings and the closer look's windows are.
_BREAK_CHANCE = 0.004

Array = TypeVar("Array")
Ints = NDArray[np.integer[Any]]


class Lesson(NamedTuple, Generic[Array]):
    # [row, ROW]. Each sentence counts its positions from 0.
    ids: Array
    positions: Array
    # 1 for a mistyped token, 0 for a sound one, and -1 for one that is not judged.
    wrong: Array
    # By question, the changed words first: SOUND, MISTYPED, MASKED, or -1 for padding.
    kinds: Array
    # [question, _TOKENS_A_WORD]: places among all the rows' tokens, then -1.
    tokens: Array
    # [question, answer]: the right one, which a sound word lacks, and then the rivals.
    options: Array
    # Answers from anywhere, and the log of how often each was expected among them.
    strangers: Array
    stranger_logs: Array


class _Question(NamedTuple):
    word: int
    kind: int
    right: int
    rivals: int


class Teacher:
    def __init__(self, course: Course, tokenizer: Tokenizer, manifest: Manifest, rows: int) -> None:
        self._course, self._tokenizer = course, tokenizer
        self._manifest, self._rows = manifest, rows
        self._surfaces = course.surfaces.astype(object)
        self._edges = np.flatnonzero(course.words == 0)
        shares = course.answer_uses.astype(np.float64) ** 0.75
        self._stranger_shares = shares / shares.sum()

    def lessons(self, seed: int, shard: int = 0, shards: int = 1) -> Iterator[Lesson[Any]]:
        """Without end. Each shard reads sentences of its own."""
        chance, words, edges = np.random.default_rng([seed, shard]), self._course.words, self._edges
        own = np.arange(shard, len(edges) - 1, shards)
        taken, size = [], 0
        while True:
            read = own[chance.random(len(own)) < self._course.sentence_chances[own]]
            for at in chance.permutation(read):
                taken.append(words[edges[at] + 1 : edges[at + 1] + 1])
                if (size := size + len(taken[-1])) >= self._rows * _WORDS_A_ROW:
                    yield self._lesson(np.concatenate(taken), chance)
                    taken, size = [], 0

    def _lesson(self, words: Ints, chance: np.random.Generator) -> Lesson[Any]:
        breaks = np.flatnonzero(chance.random(len(words)) < _BREAK_CHANCE)
        words = np.insert(words, breaks, 0)
        shown, questions, mistyped = self._changed(words, chance)
        ends = np.cumsum([len(one) for one in shown])
        starts = np.concatenate([[0], ends[:-1]])
        ids, positions, spans, places = self._packed("".join(shown))

        def tokens_over(start: Ints, end: Ints) -> Ints:
            first, stop = spans[:, 1].searchsorted(start, "right"), spans[:, 0].searchsorted(end)
            own = first[:, None] + np.arange(_TOKENS_A_WORD)
            return np.where(own < stop[:, None], places.take(own, mode="clip"), -1)

        wrong = np.full(len(ids), -1)
        wrong[places] = 0
        word, first, stop = np.array(mistyped, int).reshape(-1, 3).T
        marked = tokens_over(starts[word] + first, starts[word] + stop)
        wrong[marked[marked >= 0]] = 1
        wrong[ids == self._manifest.mask_id] = -1

        word, kinds, rights, lists = np.array(questions, int).reshape(-1, 4).T
        tokens = tokens_over(starts[word], ends[word])
        # A gap at the start comes after the mark of a space.
        tokens[(kinds == MASKED)[:, None] & (ids[tokens] != self._manifest.mask_id)] = -1
        rivals = self._course.rivals[lists]
        options = np.column_stack([rights, np.where(rivals == rights[:, None], 0, rivals)])
        asked = np.concatenate(
            [
                np.pad(own, (0, most - len(own)), constant_values=-1)
                for each, wanted in ((CHANGES_A_ROW, kinds > 0), (_SOUND_WORDS_A_ROW, kinds == 0))
                for most in [each * self._rows]
                for own in [
                    chance.permutation(np.flatnonzero(wanted & (tokens.max(1) >= 0)))[:most]
                ]
            ]
        )
        count, shares = self._rows * _STRANGERS_A_ROW, self._stranger_shares
        strangers = chance.choice(len(shares), count, p=shares)
        return Lesson(
            ids.reshape(-1, ROW),
            positions.reshape(-1, ROW),
            wrong,
            np.where(asked < 0, -1, kinds[asked]),
            tokens[asked],
            options[asked],
            strangers,
            np.log(count * shares[strangers]).astype(np.float32),
        )

    def _changed(
        self, words: Ints, chance: np.random.Generator
    ) -> tuple[list[str], list[_Question], list[tuple[int, int, int]]]:
        """Each word as it is shown, the questions, and the characters that are wrong in a word."""
        course, shown = self._course, self._surfaces[words].tolist()
        questions, mistyped = [], []
        taken = np.zeros(len(words) + LONGEST_SPAN, bool)

        def take(first: int, size: int) -> bool:
            if is_free := not taken[max(0, first - 1) : first + size + 1].any():
                taken[first : first + size] = True
            return is_free

        for size in range(LONGEST_SPAN, 0, -1):
            keys = span_keys(words, size)
            spans = course.spans.searchsorted(keys).clip(max=len(course.spans) - 1)
            # A span that ends with the sentence has the key of a shorter one.
            is_listed = (course.spans[spans] == keys) & (words[size - 1 :] > 0)
            drawn = is_listed & (chance.random(len(keys)) < course.span_chances[spans])
            for at in np.flatnonzero(drawn).tolist():
                if take(at, size):
                    which = course.wrong_limits.searchsorted(spans[at] + chance.random(), "right")
                    right, wrong = "".join(shown[at : at + size]), str(course.wrongs[which])
                    shown[at : at + size] = [wrong, *[""] * (size - 1)]
                    own = [i for i, c in enumerate(wrong) if c not in right] or [0, len(wrong) - 1]
                    mistyped.append((at, own[0], own[-1] + 1))
                    answer, rivals = course.span_answers[spans[at]], course.wrong_rivals[which]
                    questions.append(_Question(at, MISTYPED, answer, rivals))
        sentence = np.cumsum(words == 0)
        densities = chance.choice(_MASK_DENSITIES, sentence[-1] + 1)[sentence]
        answers, lists = course.type_answers[words].tolist(), course.type_rivals[words]
        drawn = chance.random(len(words)) < densities * course.mask_chances[words]
        for at in np.flatnonzero(drawn).tolist():
            if take(at, 1):
                shown[at] = GAP
                questions.append(_Question(at, MASKED, answers[at], lists[at]))
        sound = np.flatnonzero((lists > 0) & ~taken[: len(words)]).tolist()
        return shown, questions + [_Question(at, SOUND, 0, lists[at]) for at in sound], mistyped

    def _packed(self, text: str) -> tuple[Ints, Ints, Ints, Ints]:
        """The rows' ids and positions; then, in the text's order, each token's span and place."""
        manifest, done, room = self._manifest, 0, self._rows * ROW * 0.985
        sentences = []
        for line in text.split("\n"):
            own, spans = with_masks(self._tokenizer, line, manifest.mask_id)
            if 0 < len(own) <= ROW - 2:
                if (room := room - len(own) - 2) < 0:
                    break
                sentences.append((done, own, spans))
            done += len(line) + 1
        ids, positions = np.full(self._rows * ROW, manifest.end_id), np.zeros(self._rows * ROW, int)
        filled, placed = [(0, row) for row in range(self._rows)], []
        for done, own, spans in sorted(sentences, key=lambda one: -len(one[1])):
            used, row = filled[0]
            if used + (size := len(own) + 2) <= ROW:
                heapq.heapreplace(filled, (used + size, row))
                first = row * ROW + used
                ids[first : first + size - 1] = (manifest.start_id, *own)
                positions[first : first + size] = range(size)
                placed.append((done, spans, range(first + 1, first + size - 1)))
        offsets, all_spans, places = zip(*sorted(placed), strict=True)
        shifts = np.repeat(offsets, [len(one) for one in places])
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(all_spans)), int).reshape(-1, 2)
        return ids, positions, flat + shifts[:, None], np.fromiter(chain(*places), int)
