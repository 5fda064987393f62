import lzma
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

import contents
import kakiwake_resources
from layout import PROJECT


def test_only_what_running_requires_is_let_in():
    excluded = set(contents.excluded_modules(PROJECT["dependencies"]))
    assert excluded >= {"torch", "transformers", "optimum", "onnx", "huggingface_hub", "pytest"}
    needed = {"kakiwake", "kakiwake_desktop", "PySide6", "shiboken6", "mdurl", "sqlite3"}
    assert excluded.isdisjoint(needed)


def test_the_lab_stays_out_and_nothing_that_goes_in_imports_it():
    modules = contents.engine_modules()
    assert {"kakiwake.check.checker", "kakiwake.cli.align"} <= set(modules)
    assert "kakiwake.lab" in contents.excluded_modules(PROJECT["dependencies"])
    for module in modules:
        assert "from kakiwake.lab" not in Path(find_spec(module).origin).read_text("utf-8"), module


def test_what_is_loaded_by_name_goes_in_unless_it_is_excluded(tmp_path, monkeypatch):
    for name in ("wanted", "unwanted"):
        (tmp_path / f"{name}.py").touch()
        (tmp_path / f"loads_{name}.py").write_text(f"__import__('{name}')")
    monkeypatch.syspath_prepend(tmp_path)
    loaded = contents.modules_loaded_by(["loads_unwanted", "loads_wanted"], ["unwanted"])
    assert loaded == ["loads_wanted", "wanted"]


def test_what_the_dependencies_load_unseen_goes_in():
    excluded = contents.excluded_modules(PROJECT["dependencies"])
    loaded = set(contents.modules_loaded_by(contents.engine_modules(), excluded))
    # The language server's protocol loads the first by name, and the tagger the others from C.
    assert loaded >= {"attrs.validators", "csv", "shlex"}
    assert loaded.isdisjoint(excluded)


def test_a_requirements_extras_count_only_when_asked_for():
    assert "torch" not in contents.needed_distributions(["kakiwake"])
    assert "torch" in contents.needed_distributions(["kakiwake[fit]"])


def test_without_wlsp_only_what_derives_from_it_is_left_out():
    left_out = set(contents.resource_files(wlsp=True)) - set(contents.resource_files(wlsp=False))
    derived = {contents.SHIPPED_TABLE, *contents.LABELS_FOLDER.iterdir()}
    assert {Path(path) for path, _ in left_out} == derived


def test_whatever_declares_itself_non_commercial_is_left_out_without_wlsp():
    def non_commercial(wlsp):
        found = set()
        for path, _ in contents.resource_files(wlsp):
            with (lzma.open if path.endswith(".xz") else open)(path, "rb") as file:
                if re.search(rb"(?m)^#.*CC BY-NC", file.read(2000)):
                    found.add(Path(path))
        return found

    assert non_commercial(wlsp=True) == {contents.SHIPPED_TABLE, *contents.LABELS_FOLDER.iterdir()}
    assert not non_commercial(wlsp=False)


def test_resources_keep_their_folders():
    icon = kakiwake_resources.FOLDER / "icons" / "kakiwake.svg"
    assert (str(icon), str(Path("kakiwake_resources/icons"))) in contents.resource_files(wlsp=True)


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("onnxruntime/capi/libonnxruntime.so.1.22.0", False),
        ("onnxruntime/capi/libonnxruntime.1.22.0.dylib", False),
        ("onnxruntime/capi/onnxruntime.dll", False),
        ("onnxruntime/capi/onnxruntime_providers_shared.dll", True),
        ("onnxruntime/capi/onnxruntime_pybind11_state.pyd", True),
        ("PySide6/Qt/translations/qtbase_de.qm", False),
        ("PySide6/Qt/translations/qtbase_ja.qm", True),
        ("kakiwake_resources/translations/kakiwake_ja.qm", True),
        ("kakiwake-0.1.0.dist-info/direct_url.json", False),
        ("kakiwake-0.1.0.dist-info/METADATA", True),
    ],
)
def test_unused_files_are_dropped(name, kept):
    assert bool(contents.without_unused([(name, name, "DATA")])) == kept
