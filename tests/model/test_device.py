from types import SimpleNamespace

import numpy as np
import pytest

from kakiwake.errors import KakiwakeError
from kakiwake.model import runtime
from kakiwake.model.device import start_session
from kakiwake.model.store import FLOAT_GRAPH, QUANTISED_GRAPH


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Stands in for ONNX Runtime on a machine where CUDA is in the given state."""

    def arrange(state):
        def open_session(graph, provider, table=None):
            if provider == runtime.CUDA and state == "raises":
                raise RuntimeError("out of memory")
            started = runtime.CPU if state == "falls back" else provider
            return SimpleNamespace(
                graph=graph.name, get_providers=lambda: [started], get_inputs=list, run=run
            )

        def run(*_):
            if state == "cannot run":
                raise RuntimeError("no kernel image is available")

        if state != "no float graph":
            (tmp_path / FLOAT_GRAPH).touch()
        monkeypatch.setattr(runtime, "has_provider", lambda _: state != "not installed")
        monkeypatch.setattr(runtime, "open_session", open_session)
        monkeypatch.setattr("onnxruntime.cuda_version", "13.0")
        return tmp_path

    return arrange


@pytest.mark.parametrize(
    ("choice", "name", "graph"),
    [("auto", "cuda", FLOAT_GRAPH), ("cuda", "cuda", FLOAT_GRAPH), ("cpu", "cpu", QUANTISED_GRAPH)],
)
def test_with_working_cuda(machine, choice, name, graph):
    session, device = start_session(machine("works"), choice, None)
    assert (device.name, session.graph) == (name, graph)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ("not installed", "onnxruntime-gpu"),
        ("no float graph", "no float graph"),
        ("raises", "out of memory"),
        ("falls back", "needs CUDA 13,"),
        ("cannot run", "no kernel image"),
    ],
)
def test_without_it_auto_explains_and_cuda_fails(machine, state, reason):
    folder = machine(state)
    session, device = start_session(folder, "auto", None)
    assert (device.name, session.graph) == ("cpu", QUANTISED_GRAPH)
    assert reason in device.reason
    with pytest.raises(KakiwakeError, match=reason):
        start_session(folder, "cuda", None)


def test_what_the_search_for_cuda_prints_stays_out_of_standard_output(monkeypatch, capsys):
    monkeypatch.setattr("onnxruntime.preload_dlls", lambda: print("Failed to load libcublas"))
    monkeypatch.setattr("onnxruntime.InferenceSession", lambda *_, **__: SimpleNamespace())
    runtime.open_session(FLOAT_GRAPH, runtime.CUDA)
    assert capsys.readouterr() == ("", "Failed to load libcublas\n")


def test_the_trial_run_suits_the_graph_that_cuda_gets(model_folder):
    session = runtime.open_session(model_folder / FLOAT_GRAPH, runtime.CPU)
    assert np.isfinite(runtime.run_once(session)[0]).all()
