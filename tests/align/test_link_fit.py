import numpy as np

from kakiwake.align.linking.signs import SignRows, Signs
from kakiwake.align.linking.thesaurus import Question
from kakiwake.dictionary.senses import Member, Sense
from kakiwake.dictionary.sources import GUIDE
from kakiwake.lab.evaluate.alignment_links import Case, cross_validate, fit


def test_the_fit_finds_the_sign_that_tells():
    places = [Member(number, 1, 1, "語", "") for number in "ab"]
    questions = [Question(Sense(GUIDE, f"語{n}", "", ""), places) for n in range(40)]
    cases = [Case(question, {"a"}, n % 2 == 0) for n, question in enumerate(questions)]
    signs = np.random.default_rng(0).normal(size=(80, len(Signs._fields)))
    signs[:, 0] = [1, -1] * 40
    sign_rows = SignRows(signs, np.arange(80) // 2, np.ones(80), np.arange(80))
    weights, _ = fit(cases, sign_rows)
    assert weights[0] > 4 * max(weights[1:])
    assert list(cross_validate(cases, sign_rows) > 0) == [True, False] * 40
