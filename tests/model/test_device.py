from types import SimpleNamespace

import pytest

from kakiwake.errors import KakiwakeError
from kakiwake.model import runtime
from kakiwake.model.device import start_session
from kakiwake.model.store import FLOAT_GRAPH, QUANTISED_GRAPH


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Stands in for ONNX Runtime on a machine where CUDA is in the given state."""

    def arrange(state):
        def open_session(graph, provider):
            if provider == runtime.CUDA and state == "raises":
                raise RuntimeError("out of memory")
            started = runtime.CPU if state == "falls back" else provider
            return SimpleNamespace(graph=graph.name, get_providers=lambda: [started])

        if state != "no float graph":
            (tmp_path / FLOAT_GRAPH).touch()
        monkeypatch.setattr(runtime, "has_provider", lambda _: state != "not installed")
        monkeypatch.setattr(runtime, "open_session", open_session)
        return tmp_path

    return arrange


@pytest.mark.parametrize(
    ("choice", "name", "graph"),
    [("auto", "cuda", FLOAT_GRAPH), ("cuda", "cuda", FLOAT_GRAPH), ("cpu", "cpu", QUANTISED_GRAPH)],
)
def test_with_working_cuda(machine, choice, name, graph):
    session, device = start_session(machine("works"), choice)
    assert (device.name, session.graph) == (name, graph)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ("not installed", "onnxruntime-gpu"),
        ("no float graph", "no float graph"),
        ("raises", "out of memory"),
        ("falls back", "driver"),
    ],
)
def test_without_it_auto_explains_and_cuda_fails(machine, state, reason):
    folder = machine(state)
    session, device = start_session(folder, "auto")
    assert (device.name, session.graph) == ("cpu", QUANTISED_GRAPH)
    assert reason in device.reason
    with pytest.raises(KakiwakeError, match=reason):
        start_session(folder, "cuda")
