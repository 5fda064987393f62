"""Chooses between CUDA and the CPU, and says why."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from kakiwake.errors import KakiwakeError
from kakiwake.model import runtime
from kakiwake.model.store import FLOAT_GRAPH, QUANTISED_GRAPH
from kakiwake.progress import Step

DeviceChoice = Literal["auto", "cpu", "cuda"]


@dataclass(frozen=True)
class Device:
    name: Literal["cpu", "cuda"]
    reason: str
    reason_ja: str


def start_session(folder: Path, choice: DeviceChoice) -> tuple[runtime.Session, Device]:
    if choice == "cpu":
        reason = Step("the CPU was asked for", "CPU を使う設定です")
    else:
        try:
            return _start_cuda(folder), Device("cuda", "CUDA started", "CUDA が使えます")
        except KakiwakeError as obstacle:
            reason = Step(str(obstacle), obstacle.ja)
        if choice == "cuda":
            raise KakiwakeError(
                f"CUDA cannot be used: {reason.en}. Choose the device auto or cpu instead.",
                ja=f"{reason.ja}。設定で「自動」か「CPU」を選んでください。",
            )
    return runtime.open_session(folder / QUANTISED_GRAPH, runtime.CPU), Device("cpu", *reason)


def _start_cuda(folder: Path) -> runtime.Session:
    if not runtime.has_provider(runtime.CUDA):
        raise KakiwakeError(
            "this ONNX Runtime has no CUDA support (onnxruntime-gpu has)",
            ja="CUDA に対応した ONNX Runtime（onnxruntime-gpu）が入っていません",
        )
    # The quantised graph's operators exist for the CPU alone.
    if not (folder / FLOAT_GRAPH).exists():
        raise KakiwakeError(
            "the model has no float graph (`kakiwake setup` makes one)",
            ja="CUDA 用のモデルがありません（kakiwake setup で作れます）",
        )
    try:
        session = runtime.open_session(folder / FLOAT_GRAPH, runtime.CUDA)
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise KakiwakeError(
            f"CUDA did not start ({error})", ja=f"CUDA を起動できませんでした（{error}）"
        ) from error
    if runtime.CUDA not in session.get_providers():
        raise KakiwakeError(
            "CUDA did not start (check the GPU driver, CUDA and cuDNN)",
            ja="CUDA を起動できませんでした（ドライバー、CUDA、cuDNN を確認してください）",
        )
    return session
