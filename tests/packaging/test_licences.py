import json
import shutil

import pytest
import rich
import tokenizers

import licences
from kakiwake.dictionary.install.download import PINNED_FILES
from kakiwake.dictionary.sources import WLSP
from kakiwake.errors import KakiwakeError
from kakiwake.model.store import DEFAULT_MODEL
from layout import holds_wlsp


@pytest.fixture
def gathered(tmp_path, monkeypatch):
    monkeypatch.setattr(licences, "LICENCES", tmp_path / "licences")
    return tmp_path / "licences"


def test_each_collected_package_brings_its_licence(gathered):
    modules = (rich, tokenizers, json)
    licences.write_software_licences((m.__name__, m.__file__, "PYMODULE") for m in modules)
    texts = {
        path.parent.name.rpartition("-")[0]: path.read_text(encoding="utf-8")
        for path in gathered.glob("packages/*/*")
        if path.is_file()
    }
    assert "Apache License" in texts["tokenizers"]
    assert any(path.is_file() for path in gathered.glob("packages/rich-*/**/LICENSE"))
    assert not any(gathered.glob("packages/pytest-*"))
    assert "PYTHON SOFTWARE FOUNDATION" in (gathered / "Python.txt").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian's package database")
def test_a_system_file_brings_its_packages_licence(gathered):
    licences.write_software_licences([("sed", shutil.which("sed"), "BINARY")])
    assert (gathered / "system/sed.txt").read_text(encoding="utf-8").startswith("sed ")
    assert (gathered / "system/common-licenses/GPL-3").exists()


def test_a_library_from_nowhere_stops_the_build(gathered, tmp_path):
    with pytest.raises(KakiwakeError, match="libstray"):
        licences.write_software_licences([("libstray.so", str(tmp_path / "libstray.so"), "BINARY")])


def test_a_model_without_a_licence_stops_the_build(gathered):
    with pytest.raises(KakiwakeError, match="someone/unheard-of"):
        licences.write_data_licences("someone/unheard-of", [], None)


@pytest.mark.parametrize("wlsp", [True, False])
def test_the_dictionaries_bring_their_terms(gathered, shared, wlsp):
    files = [file for file in PINNED_FILES if wlsp or file.source != WLSP]
    licences.write_data_licences(DEFAULT_MODEL, files, shared / "sources")
    assert holds_wlsp(gathered) == wlsp
    assert "Permission to use" in (gathered / "dictionaries/wordnet.txt").read_text("utf-8")
    assert "Redistribution" in (gathered / "dictionaries/usage.txt").read_text("utf-8")
