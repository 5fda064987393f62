import pytest

from kakiwake.check.homophones.screen import Doubt
from kakiwake.check.homophones.suspicion import suspicions_from


def suspicions(*rows):
    doubts = [Doubt("文", start, end, rival, None, 0) for start, end, rival, _ in rows]
    return suspicions_from(doubts, [chance for *_, chance in rows])["文"]


def test_rivals_add_up_and_a_faint_one_is_not_offered():
    (found,) = suspicions((0, 2, "測っ", 0.2), (0, 2, "量っ", 0.5), (0, 2, "謀っ", 0.001))
    assert found.suggestions == ("量っ", "測っ")
    assert found.chance == pytest.approx(0.556, abs=0.001)


def test_the_strongest_speaks_for_its_neighbours():
    found = suspicions((9, 10, "遠", 0.3), (0, 2, "弱", 0.4), (3, 5, "強", 0.9), (4, 6, "重", 0.5))
    assert [one.suggestions for one in found] == [("強",), ("遠",)]
