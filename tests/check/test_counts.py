import numpy as np
import pytest

from kakiwake.check.homophones import counts
from kakiwake.check.homophones.encoding import EDGE_WORD, encode_words, hash_text, nearby_content
from kakiwake.lab.data.corpus import TaggedCorpus
from kakiwake.lab.train.counting import CORPUS_FLOORS, count_corpus
from kakiwake.lab.train.phrases import count_phrases
from kakiwake.language.words import split_words


def tagged(*sentences):
    words = [EDGE_WORD]
    for sentence in sentences:
        words += [*((word.surface, word.analysis) for word in split_words(sentence)), EDGE_WORD]
    return words


def hashes(*texts):
    return [np.array([hash_text(text)], np.uint64) for text in texts]


def compound(text):
    return counts.compound_key(np.array([counts.as_digits(text)[0]], np.uint64))


@pytest.mark.parametrize(
    ("key", "level"),
    [
        (counts.word_key(*hashes("納める")), 3),
        (counts.pair_key(*hashes("を", "納め")), 2),
        (counts.triple_key(*hashes("税金", "を", "納める")), 3),
        (counts.content_key(*hashes("税金", "納める")), 3),
        (counts.content_key(*hashes("納める", "税金")), 0),
        (counts.pair_key(*hashes("９９", "人")), 1),
        (compound("事異動"), 1),
        (compound("人事移動"), 0),
    ],
)
def test_what_is_counted_is_found_again(tmp_path, key, level):
    words = tagged(*["税金を納めた", "税金を納める"] * 2, "5人の人事異動")
    types = list(dict.fromkeys(words))
    ids = np.array([types.index(word) for word in words], np.int32)
    no_floors = dict.fromkeys(CORPUS_FLOORS, 0)
    count_corpus(TaggedCorpus(types, ids, {"any": len(ids)}), tmp_path / "c.npz", no_floors)
    assert counts.Counts(tmp_path / "c.npz").levels(key) == [level]


@pytest.mark.parametrize("size", [0, 1, 300, 50_000])
def test_every_key_has_its_own_level_and_strangers_have_none(tmp_path, size):
    chance = np.random.default_rng(0)
    keys, strangers = np.split(chance.integers(2**63, size=size + 1000, dtype=np.uint64), [size])
    levels = chance.integers(1, 16, size)
    counts.write_counts(tmp_path / "c.npz", keys, 2.0 ** (levels - 1))
    table = counts.Counts(tmp_path / "c.npz")
    assert table.levels(keys).tolist() == levels.tolist()
    assert not table.levels(strangers).any()


def test_nearby_content_words_stop_at_the_sentence():
    words = tagged("猫が鳴く", "税金を国に納める", "犬だ")
    at = np.array([[surface for surface, _ in words].index("国")])
    (found,) = nearby_content(encode_words(words), at, [-3, -2, -1, 1, 2, 3])
    assert [words[index][0] for index in found] == ["", "", "税金", "納める", "", ""]


def test_a_phrase_vouches_for_its_words_but_not_for_the_start_of_a_sentence(tmp_path):
    count_phrases(["体重を量った", "体重測定"], tmp_path / "c.npz")
    table = counts.Counts(tmp_path / "c.npz")
    edge, weight, particle, verb, _ = encode_words(tagged("体重を量る"))["base"][:, None]
    assert table.levels(counts.content_key(weight, verb)) == [1]
    assert table.levels(counts.triple_key(weight, particle, verb)) == [1]
    assert table.levels(counts.triple_key(edge, weight, particle)) == [0]
