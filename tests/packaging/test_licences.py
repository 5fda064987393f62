import json
import re
import shutil
from importlib import metadata

import pytest
import rich
import tokenizers

import contents
import licences
from kakiwake.dictionary.install.download import PINNED_FILES
from kakiwake.dictionary.sources import WLSP
from kakiwake.errors import KakiwakeError
from kakiwake.model.store import DEFAULT_MODEL
from kakiwake_resources import NOTICES
from layout import PROJECT, ROOT, holds_wlsp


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
    assert "JMdict" in (gathered / "NOTICES.md").read_text("utf-8")


def test_no_dependency_would_stop_the_build_for_want_of_a_licence(gathered):
    names = contents.needed_distributions(PROJECT["dependencies"])
    records = (next(f for f in metadata.files(name) if f.name == "RECORD") for name in names)
    licences.write_software_licences(("", str(file.locate()), "DATA") for file in records)
    assert len(list(gathered.glob("packages/*"))) >= len(names)


def test_the_wheel_declares_each_licence_that_the_notices_give_a_file():
    rows = re.findall(r"(?m)^\| (`.*?) \|.*\| (.*) \|$", NOTICES.read_text("utf-8"))
    for name in re.findall("`(.*?)`", " ".join(files for files, _ in rows)):
        assert (NOTICES.parent / name).exists()
    terms = "; ".join(terms for _, terms in rows).replace(" ", "-")
    declared = PROJECT["license"].replace("LicenseRef-", "").split(" AND ")
    assert [name for name in declared if name not in terms] == ["MIT"]
    assert set(re.findall(r"CC-BY[A-Z-]*\d\.\d", terms)) <= set(declared)
    assert all(any(ROOT.glob(pattern)) for pattern in PROJECT["license-files"])


def test_every_source_of_the_real_mistakes_has_its_credit(shared):
    sources = {
        json.loads(line)["source"]
        for path in shared.glob("eval/**/errors-*.jsonl")
        for line in path.read_bytes().splitlines()
    }
    repositories = {found[0] for each in sources if (found := re.match(r"[\w-]+/[\w.-]+", each))}
    assert repositories
    assert not repositories - set(re.findall(r"[\w-]+/[\w.-]+", NOTICES.read_text("utf-8")))
