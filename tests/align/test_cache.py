import numpy as np
import pytest

from kakiwake.align import cache as module
from kakiwake.align.cache import VectorCache
from kakiwake.errors import KakiwakeError
from kakiwake.model.vectors import Occurrence, word_vectors

USES = [Occurrence("手を伸ばす。", 0, 1), Occurrence("この手がある。", 2, 3)]


@pytest.fixture
def computed(monkeypatch):
    seen = []

    def counting(model, occurrences, layers):
        seen.extend(occurrences)
        return word_vectors(model, occurrences, layers)

    monkeypatch.setattr(module, "word_vectors", counting)
    return seen


def test_a_vector_is_computed_once(cache, computed):
    first = cache.vectors([*USES, USES[0]], [2, -1])
    again = VectorCache(cache.model, cache.folder).vectors(USES, [cache.model.layers])
    assert computed == USES
    np.testing.assert_array_equal(again[:, 0], first[:2, 1])
    np.testing.assert_allclose(first[:2], word_vectors(cache.model, USES, [2, -1]), atol=0.02)


def test_an_interrupted_run_resumes(cache, computed, monkeypatch):
    def interrupt(step, done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(module, "_CHARACTERS_A_COMMIT", 1)
    with pytest.raises(KeyboardInterrupt):
        VectorCache(cache.model, cache.folder, interrupt).vectors(USES, [1])
    assert computed == USES[:1]
    cache.vectors(USES, [1])
    assert computed == USES


def test_another_model_has_its_own_vectors(cache, computed, monkeypatch):
    cache.vectors(USES, [1])
    monkeypatch.setattr(cache.model, "name", "another/model")
    VectorCache(cache.model, cache.folder).vectors(USES, [1])
    assert computed == USES * 2


@pytest.mark.parametrize("layer", [0, 13, -13])
def test_a_layer_that_the_model_lacks_is_refused(cache, layer):
    with pytest.raises(KakiwakeError, match="give 1 to 12"):
        cache.vectors(USES, [layer])


def test_a_damaged_cache_is_named(cache):
    cache.vectors(USES, [1])
    (path,) = cache.folder.iterdir()
    path.write_text("not a database")
    with pytest.raises(KakiwakeError, match=path.name):
        cache.vectors(USES, [1])
