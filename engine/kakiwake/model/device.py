"""Chooses between CUDA and the CPU, and says why."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.model import runtime
from kakiwake.model.store import (
    DETECTOR_GRAPHS,
    FLOAT_GRAPH,
    FLOAT_GRAPHS,
    QUANTISED_GRAPH,
    Manifest,
)

DeviceChoice = Literal["auto", "cpu", "cuda"]
# ONNX Runtime buries what CUDA or cuDNN said among C++ signatures and paths.
_LIBRARY_FAILURE = re.compile(r"\w+ failure \d+: [^;]+")


@dataclass(frozen=True)
class Device:
    name: Literal["cpu", "cuda"]
    reason: str


def start_sessions(
    folder: Path, manifest: Manifest, choice: DeviceChoice, table: runtime.Table
) -> tuple[list[runtime.Session], Device]:
    """The model's session, then those of its detector if it has one, all on one device."""
    if choice == "cpu":
        reason = Message("the CPU was asked for")
    else:
        try:
            return _start_cuda(folder, manifest), Device("cuda", Message("CUDA started"))
        except KakiwakeError as obstacle:
            reason = obstacle.args[0]
        if choice == "cuda":
            raise KakiwakeError(
                Message(
                    "CUDA cannot be used: {reason}. Choose the device auto or cpu instead.",
                    reason=reason,
                )
            )
    graphs = (QUANTISED_GRAPH, *DETECTOR_GRAPHS) if manifest.adapters else (QUANTISED_GRAPH,)
    sessions = [runtime.open_session(folder / name, runtime.CPU, table) for name in graphs]
    return sessions, Device("cpu", reason)


def _start_cuda(folder: Path, manifest: Manifest) -> list[runtime.Session]:
    if not runtime.has_provider(runtime.CUDA):
        raise KakiwakeError(Message("this ONNX Runtime has no CUDA support (onnxruntime-gpu has)"))
    # The quantised graph's operators exist for the CPU alone.
    if not manifest.has_float_graphs(folder):
        raise KakiwakeError(
            Message("the model's float graphs are missing or damaged (`kakiwake setup` makes them)")
        )
    try:
        graphs = FLOAT_GRAPHS if manifest.adapters else (FLOAT_GRAPH,)
        sessions = [runtime.open_session(folder / name, runtime.CUDA) for name in graphs]
        if all(runtime.CUDA in session.get_providers() for session in sessions):
            # A session starts even on a GPU that this build has no code for.
            runtime.run_once(sessions[0])
            return sessions
        cause: str = Message("no GPU or CUDA library was found")
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        said = _LIBRARY_FAILURE.search(str(error))
        cause = (said[0] if said else str(error)).strip()
    raise KakiwakeError(
        Message(
            "CUDA does not work ({cause}); this ONNX Runtime needs CUDA {version}, cuDNN 9, and a "
            "GPU and driver that they support",
            cause=cause,
            version=runtime.needed_cuda(),
        )
    )
