from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from kakiwake.errors import KakiwakeError
from kakiwake.model import runtime
from kakiwake.model.device import start_sessions
from kakiwake.model.store import (
    DETECTOR_GRAPHS,
    FLOAT_GRAPH,
    FLOAT_GRAPHS,
    QUANTISED_GRAPH,
    Manifest,
    checksum,
)

CPU_GRAPHS = (QUANTISED_GRAPH, *DETECTOR_GRAPHS)
NO_GPU = (
    "cuda_call.cc:146 onnxruntime::CudaCall(ERRTYPE) [with ERRTYPE = cudaError; bool THRW = true] "
    "CUDA failure 100: no CUDA-capable device is detected ; GPU=-1 ; hostname=desk ; line=390"
)


@pytest.fixture
def machine(monkeypatch, tmp_path, model_folder):
    """Stands in for ONNX Runtime on a machine where CUDA is in the given state."""

    def arrange(state):
        def open_session(graph, provider, table=None):
            if graph.name == FLOAT_GRAPHS[-1] and state == "the detector does not fit":
                raise RuntimeError("out of memory")
            if state == "no GPU" and provider == runtime.CUDA:
                raise RuntimeError(NO_GPU)
            started = runtime.CPU if state == "falls back" else provider
            return SimpleNamespace(
                graph=graph.name, get_providers=lambda: [started], get_inputs=list, run=run
            )

        def run(*_):
            if state == "cannot run":
                raise RuntimeError("no kernel image is available")

        def start(choice):
            sessions, device = start_sessions(tmp_path, manifest, choice, None)
            return tuple(session.graph for session in sessions), device

        for name in FLOAT_GRAPHS:
            (tmp_path / name).write_bytes(b"graph")
        checksums = {name: checksum(tmp_path / name) for name in FLOAT_GRAPHS}
        manifest = replace(Manifest.read(model_folder), checksums=checksums)
        if state == "no float graph":
            (tmp_path / FLOAT_GRAPHS[-1]).unlink()
        if state == "damaged float graph":
            (tmp_path / FLOAT_GRAPH).write_bytes(b"junk")
        monkeypatch.setattr(runtime, "has_provider", lambda _: state != "not installed")
        monkeypatch.setattr(runtime, "open_session", open_session)
        monkeypatch.setattr("onnxruntime.cuda_version", "13.0")
        return start

    return arrange


@pytest.mark.parametrize(
    ("choice", "name", "graphs"),
    [("auto", "cuda", FLOAT_GRAPHS), ("cuda", "cuda", FLOAT_GRAPHS), ("cpu", "cpu", CPU_GRAPHS)],
)
def test_with_working_cuda(machine, choice, name, graphs):
    opened, device = machine("works")(choice)
    assert (device.name, opened) == (name, graphs)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ("not installed", "onnxruntime-gpu"),
        ("no float graph", "missing or damaged"),
        ("damaged float graph", "missing or damaged"),
        ("the detector does not fit", "out of memory"),
        ("falls back", "needs CUDA 13,"),
        ("cannot run", "no kernel image"),
    ],
)
def test_without_it_auto_explains_and_cuda_fails(machine, state, reason):
    start = machine(state)
    opened, device = start("auto")
    assert (device.name, opened) == ("cpu", CPU_GRAPHS)
    assert reason in device.reason
    with pytest.raises(KakiwakeError, match=reason):
        start("cuda")


def test_the_reason_is_what_cuda_said_without_the_runtimes_internals(machine):
    _, device = machine("no GPU")("auto")
    assert "(CUDA failure 100: no CUDA-capable device is detected);" in device.reason


def test_what_the_search_for_cuda_prints_stays_out_of_standard_output(monkeypatch, capsys):
    monkeypatch.setattr("onnxruntime.preload_dlls", lambda: print("Failed to load libcublas"))
    monkeypatch.setattr("onnxruntime.InferenceSession", lambda *_, **__: SimpleNamespace())
    runtime.open_session(FLOAT_GRAPH, runtime.CUDA)
    assert capsys.readouterr() == ("", "Failed to load libcublas\n")


def test_the_trial_run_suits_the_graph_that_cuda_gets(model_folder):
    session = runtime.open_session(model_folder / FLOAT_GRAPH, runtime.CPU)
    assert np.isfinite(runtime.run_once(session)[0]).all()
