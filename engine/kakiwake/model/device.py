"""Chooses between CUDA and the CPU, and says why."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from kakiwake.errors import KakiwakeError
from kakiwake.messages import Message
from kakiwake.model import runtime
from kakiwake.model.store import (
    DETECTOR_GRAPHS,
    FLOAT_DETECTOR_GRAPHS,
    FLOAT_GRAPH,
    QUANTISED_GRAPH,
)

DeviceChoice = Literal["auto", "cpu", "cuda"]


@dataclass(frozen=True)
class Device:
    name: Literal["cpu", "cuda"]
    reason: str


def start_session(
    folder: Path, choice: DeviceChoice, table: runtime.Table
) -> tuple[runtime.Session, Device]:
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
    return runtime.open_session(folder / QUANTISED_GRAPH, runtime.CPU, table), Device("cpu", reason)


def open_detector(folder: Path, device: Device, table: runtime.Table) -> list[runtime.Session]:
    if device.name == "cuda":
        return [runtime.open_session(folder / name, runtime.CUDA) for name in FLOAT_DETECTOR_GRAPHS]
    return [runtime.open_session(folder / name, runtime.CPU, table) for name in DETECTOR_GRAPHS]


def _start_cuda(folder: Path) -> runtime.Session:
    if not runtime.has_provider(runtime.CUDA):
        raise KakiwakeError(Message("this ONNX Runtime has no CUDA support (onnxruntime-gpu has)"))
    # The quantised graph's operators exist for the CPU alone.
    if not (folder / FLOAT_GRAPH).exists():
        raise KakiwakeError(Message("the model has no float graph (`kakiwake setup` makes one)"))
    try:
        session = runtime.open_session(folder / FLOAT_GRAPH, runtime.CUDA)
        if runtime.CUDA in session.get_providers():
            # A session starts even on a GPU that this build has no code for.
            runtime.run_once(session)
            return session
        cause: str = Message("no GPU or CUDA library was found")
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        cause = str(error).strip()
    raise KakiwakeError(
        Message(
            "CUDA does not work ({cause}); this ONNX Runtime needs CUDA {version}, cuDNN 9, and a "
            "GPU and driver that they support",
            cause=cause,
            version=runtime.needed_cuda(),
        )
    )
