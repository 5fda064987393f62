import lzma
from statistics import fmean

import numpy as np
import pytest

from kakiwake.align.linking.signs import SignRows, Signs
from kakiwake.align.linking.stand_ins import defining_words, listed_members
from kakiwake.align.linking.table import LEAST_SCORE, link_dictionaries, log_odds
from kakiwake.align.linking.wording import english_terms
from kakiwake.dictionary.jmdict import english_key
from kakiwake.dictionary.library import Library
from kakiwake.dictionary.links import SHIPPED_TABLE, Origin, read_links, shipped_links
from kakiwake.dictionary.senses import Member
from kakiwake.dictionary.sources import GUIDE, WLSP
from kakiwake.errors import KakiwakeError


@pytest.fixture
def numbers(dictionaries, cache):
    with Library() as library:
        table = link_dictionaries(library, cache)
    assert all(LEAST_SCORE <= link.score <= 1 for links in table.values() for link in links)
    return {key.sense: [link.number for link in links] for key, links in table.items()}


def test_each_sense_gets_its_own_category(numbers):
    assert numbers["wordnet:マウス:00000001-n"] == ["1.5501"]
    assert numbers["wordnet:マウス:00000002-n"] == ["1.4620"]
    assert "wordnet:惑星:00000007-n" not in numbers


def test_a_words_only_number_is_not_given_to_a_sense_that_it_does_not_fit(numbers):
    assert numbers["wordnet:カーディガン:00000003-n"] == ["1.4230"]
    assert numbers["wordnet:カーディガン:00000004-n"] == []


def test_each_link_records_its_origin(dictionaries, cache):
    with Library() as library:
        table = link_dictionaries(library, cache)
    origins = {(key.sense.split(":")[0], link.origin) for key in table for link in table[key]}
    assert {("core", "model-labelled"), ("wordnet", "score")} <= origins
    assert {origin for source, origin in origins if source == "jmdict"} <= {"glosses"}


def test_glosses_are_compared_by_their_stems_and_as_wholes():
    assert english_terms("to govern (a, b); Government") == [
        *map(english_key, ("govern", "government")),
        "gover",
        "to",
    ]


def test_an_undecided_sense_leaves_a_number_to_the_sense_that_claims_it():
    signs = np.zeros((4, len(Signs._fields)))
    signs[0] = 0.5

    def odds(claims):
        return log_odds(SignRows(signs, np.array([0, 0, 1, 1]), np.ones(4), np.array(claims)))

    apart, in_one_entry = odds([0, 1, 2, 3]), odds([0, 1, 0, 1])
    assert apart[2] == apart[3]
    assert in_one_entry[0] > in_one_entry[1]
    assert in_one_entry[2] < in_one_entry[3]


def test_linking_needs_the_thesaurus(cache):
    with Library() as library, pytest.raises(KakiwakeError, match="not installed"):
        link_dictionaries(library, cache)


def test_members_are_listed_with_their_own_paragraph():
    members = [Member("1.3081", 1 + n // 45, 1, f"語{n}", "") for n in range(47)]
    listings = list(listed_members("方法", members))
    assert [each.text[each.start : each.end] for each in listings] == [m.word for m in members]
    assert listings[-1].text == "方法：語45、語46"
    assert len({each.text for each in listings}) == 4


def test_a_definitions_heads_end_its_sentences():
    words = defining_words("（主に目上の）人に尋ねること。質問")
    assert [(word.spelling, word.is_head) for word in words] == [
        ("人", False),
        ("尋ねる", True),
        ("質問", True),
    ]


def test_the_shipped_table_is_sorted_credited_and_free_of_doubtful_links():
    table = read_links(SHIPPED_TABLE)
    assert [key.sense for key in table] == sorted(key.sense for key in table)
    assert min(link.score for links in table.values() for link in links) >= LEAST_SCORE
    assert {link.origin for links in table.values() for link in links} <= set(Origin)
    assert WLSP.credit in lzma.decompress(SHIPPED_TABLE.read_bytes()).decode()


def test_the_shipped_table_keeps_up_with_the_guide():
    with Library() as library:
        guided = [sense for sense in library.all_senses() if sense.source == GUIDE]
    linked = [bool(shipped_links().get(sense.id)) for sense in guided]
    assert fmean(linked) > 0.75, "rebuild it: see docs/alignment.md"
