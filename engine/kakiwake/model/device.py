"""Chooses between CUDA and the CPU, and says why."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.model import runtime
from kakiwake.model.store import FLOAT_GRAPH, QUANTISED_GRAPH

DeviceChoice = Literal["auto", "cpu", "cuda"]


@dataclass(frozen=True)
class Device:
    name: Literal["cpu", "cuda"]
    reason: str


def start_session(folder: Path, choice: DeviceChoice) -> tuple[runtime.Session, Device]:
    if choice == "cpu":
        reason = Message("the CPU was asked for")
    else:
        try:
            return _start_cuda(folder), Device("cuda", Message("CUDA started"))
        except KakiwakeError as obstacle:
            reason = obstacle.args[0]
        if choice == "cuda":
            raise KakiwakeError(
                Message(
                    "CUDA cannot be used: {reason}. Choose the device auto or cpu instead.",
                    reason=reason,
                )
            )
    return runtime.open_session(folder / QUANTISED_GRAPH, runtime.CPU), Device("cpu", reason)


def _start_cuda(folder: Path) -> runtime.Session:
    if not runtime.has_provider(runtime.CUDA):
        raise KakiwakeError(Message("this ONNX Runtime has no CUDA support (onnxruntime-gpu has)"))
    # The quantised graph's operators exist for the CPU alone.
    if not (folder / FLOAT_GRAPH).exists():
        raise KakiwakeError(Message("the model has no float graph (`kakiwake setup` makes one)"))
    try:
        session = runtime.open_session(folder / FLOAT_GRAPH, runtime.CUDA)
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise KakiwakeError(Message("CUDA did not start ({cause})", cause=error)) from error
    if runtime.CUDA not in session.get_providers():
        raise KakiwakeError(Message("CUDA did not start (check the GPU driver, CUDA and cuDNN)"))
    return session
