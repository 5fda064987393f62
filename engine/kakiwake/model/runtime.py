"""The only importer of ONNX Runtime, so that its telemetry is off before it loads."""

import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from numpy.typing import NDArray

onnxruntime.disable_telemetry_events()

CPU = "CPUExecutionProvider"
CUDA = "CUDAExecutionProvider"
_FATAL_ONLY = 4
onnxruntime.set_default_logger_severity(_FATAL_ONLY)

# The name of the tokens' embeddings in a quantised graph.
TOKEN_TABLE = "token_table"

Session = Any
Table = NDArray[np.float16]


def has_provider(provider: str) -> bool:
    return provider in onnxruntime.get_available_providers()


def needed_cuda() -> str:
    """The major version that a build with CUDA support was made for."""
    return str(onnxruntime.cuda_version).partition(".")[0]


def open_session(graph: Path, provider: str, token_table: Table | None = None) -> Session:
    """A session on `provider` if it starts, and on the CPU if not: ask `get_providers()`.

    Given a table, it reads that and does not map its own.
    """
    options = onnxruntime.SessionOptions()
    # Inputs are so short that whole batches side by side beat threads that share one operator.
    options.intra_op_num_threads = 1
    # Nearly every batch has a new shape, and a plan is kept for each shape.
    options.enable_mem_pattern = False
    if provider == CUDA:
        # Finds CUDA and cuDNN where pip installed them, and prints what it cannot find.
        with redirect_stdout(sys.stderr):
            onnxruntime.preload_dlls()
    if token_table is not None:
        shared = onnxruntime.OrtValue.ortvalue_from_numpy(token_table)
        options.add_initializer(TOKEN_TABLE, shared)
    session = onnxruntime.InferenceSession(graph, options, providers=[provider], enable_fallback=0)
    # The session only borrows its memory.
    session.token_table = token_table
    return session


def run_once(session: Session) -> Any:
    """Every output, for the smallest input of zeros."""
    feed = {
        each.name: np.zeros([size if isinstance(size, int) else 1 for size in each.shape], np.int64)
        for each in session.get_inputs()
    }
    return session.run(None, feed)


def fuse_transformer(graph: Path, heads: int, hidden: int) -> Any:
    """The graph with attention, GELU and layer normalisation each fused into one operator."""
    from onnxruntime.transformers.fusion_options import FusionOptions
    from onnxruntime.transformers.optimizer import optimize_model

    options = FusionOptions("bert")
    # Both keep weights outside the fused operators, where they can be quantised.
    options.use_multi_head_attention = True
    options.enable_embed_layer_norm = False
    return optimize_model(str(graph), "bert", heads, hidden, options, opt_level=0).model
