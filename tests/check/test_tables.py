import json
import shutil

import numpy as np
import pytest

import kakiwake_resources
from kakiwake.check.homophones import tables
from kakiwake.check.homophones.features import Features
from kakiwake.check.homophones.network import Network
from kakiwake.check.homophones.tables import TABLES, digest, verify_tables
from kakiwake.errors import KakiwakeError
from kakiwake.model.store import ADAPTERS, ADAPTERS_CHECKSUM, DEFAULT_REVISION, checksum

MANIFEST = json.loads((TABLES / tables.MANIFEST).read_bytes())


def test_the_manifest_describes_all_that_ships():
    shipped = {path.name: digest(path) for path in TABLES.iterdir() if path.name != tables.MANIFEST}
    # Their checksum stands for the adapters.
    del shipped[ADAPTERS.name]
    assert int(ADAPTERS_CHECKSUM.read_bytes()) == checksum(ADAPTERS)
    assert MANIFEST["tables"] == shipped
    assert MANIFEST["model"]["revision"] == DEFAULT_REVISION
    for name, features in MANIFEST["features"].items():
        assert Network.load(TABLES / name).features == tuple(features)


@pytest.mark.parametrize("name", [*MANIFEST["tables"], tables.MANIFEST])
def test_a_swapped_table_is_refused_by_name(tmp_path, name):
    for path in TABLES.iterdir():
        other = tables.SCREEN if name == tables.PHRASE_COUNTS else tables.PHRASE_COUNTS
        (tmp_path / path.name).symlink_to(TABLES / other if path.name == name else path)
    with pytest.raises(KakiwakeError, match=name):
        verify_tables(tmp_path)


def test_a_list_that_changed_since_the_fit_is_refused(tmp_path, monkeypatch):
    for name in tables.LISTS:
        shutil.copy(kakiwake_resources.FOLDER / name, tmp_path)
    monkeypatch.setattr(kakiwake_resources, "FOLDER", tmp_path)
    verify_tables(TABLES)
    (tmp_path / tables.SLIPS).write_text("3 以外 意外\n", "utf-8")
    with pytest.raises(KakiwakeError, match=tables.SLIPS):
        verify_tables(TABLES)


def test_a_network_takes_its_features_by_name():
    network = Network.load(TABLES / tables.SCREEN)
    values = np.random.default_rng(0).normal(size=(3, len(network.features) + 1))
    names = (*network.features, "unused")
    backwards = Features(names[::-1], values[:, ::-1])
    assert np.allclose(network.log_odds(backwards), network.log_odds(Features(names, values)))
