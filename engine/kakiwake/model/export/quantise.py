"""Turns a float graph's matrix products into 8-bit ones.

ONNX Runtime's own dynamic quantisation takes one scale for a whole batch. A few outlying channels
then drown the rest, and a sentence's scores depend on its batch. Here each channel is centred and
balanced against its weights (as in SmoothQuant), and each token gets a scale of its own.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, external_data_helper, helper, numpy_helper

from kakiwake.model import runtime
from kakiwake.model.export.graph import expose, replace_nodes

# Without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights would overflow.
_WEIGHT_LIMIT = 63
_BALANCE = 0.5
_PAGE = 4096

Array = NDArray[Any]


class WeightsFile:
    """Weights outside a graph are mapped rather than copied, and two graphs can share them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._written: dict[bytes, int] = {}
        # By the tensor's name, in the latest graph that has it.
        self.offsets: dict[str, int] = {}

    def take(self, tensor: onnx.TensorProto) -> None:
        """Its data is written unless the file has it."""
        data = tensor.raw_data
        if (key := hashlib.sha256(data).digest()) not in self._written:
            with self._path.open("ab") as file:
                self._written[key] = file.tell()
                file.write(data + bytes(-len(data) % _PAGE))
        offset = self.offsets[tensor.name] = self._written[key]
        external_data_helper.set_external_data(tensor, self._path.name, offset, len(data))
        tensor.ClearField("raw_data")


def quantise(
    source: Path, target: Path, calibration: Iterable[dict[str, Array]], outside: WeightsFile
) -> None:
    model = onnx.load(source)
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    products = defaultdict(list)
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            products[node.input[0]].append(node)
    samples = _sample_activations(model, list(products), target, calibration)

    builder = _Builder()
    for node in graph.node:
        if node.op_type == "MatMul" and node.input[1] in weights:
            # Query, key and value share their input, and so one quantisation of it.
            if siblings := products.pop(node.input[0], None):
                matrices = {
                    n.output[0]: numpy_helper.to_array(weights[n.input[1]]) for n in siblings
                }
                builder.multiply(node.input[0], samples[node.input[0]], matrices)
        elif node.op_type == "Gather" and node.input[0].endswith("word_embeddings.weight"):
            builder.look_up(node, numpy_helper.to_array(weights[node.input[0]]))
        elif node.op_type == "SkipLayerNormalization":
            builder.normalise(node)
        else:
            builder.nodes.append(node)
    replace_nodes(graph, builder.nodes)
    used = {name for node in graph.node for name in node.input}
    kept = onnx.GraphProto(initializer=[t for t in graph.initializer if t.name in used])
    del graph.initializer[:]
    graph.initializer.extend([*kept.initializer, *builder.constants])
    for tensor in graph.initializer:
        if len(tensor.raw_data) >= _PAGE:
            outside.take(tensor)
    onnx.save(model, target)


def centre_and_balance(sample: Array, matrix: Array) -> tuple[Array, Array]:
    """What to take from each channel, and divide it by. A few are fifty times the rest."""
    centre = sample.mean(axis=0)
    spread = np.abs(sample - centre).max(axis=0)
    spread = np.maximum(spread, np.median(spread) / 2)
    reach = np.maximum(np.abs(matrix).max(axis=1), 1e-6)
    return centre, spread**_BALANCE / reach ** (1 - _BALANCE)


def _sample_activations(
    model: onnx.ModelProto, names: list[str], scratch: Path, feeds: Iterable[dict[str, Array]]
) -> dict[str, Array]:
    """What each named tensor holds on the calibration text, a row a token."""
    outputs = len(model.graph.output)
    expose(model.graph, names)
    onnx.save(model, scratch)
    del model.graph.output[outputs:]
    session = runtime.open_session(scratch, runtime.CPU)
    runs = [session.run(names, feed) for feed in feeds]
    return {
        name: np.concatenate([run[index].reshape(-1, run[index].shape[-1]) for run in runs])
        for index, name in enumerate(names)
    }


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def multiply(self, source: str, sample: Array, matrices: dict[str, Array]) -> None:
        centre, balance = centre_and_balance(sample, np.hstack(list(matrices.values())))
        balanced = self._apply("Mul", self._apply("Sub", source, centre), 1 / balance)
        peak = self._apply("ReduceMax", self._apply("Abs", balanced), np.array([-1]))
        step, zero = np.array(1 / 127, np.float32), np.array(128, np.uint8)
        rows = self._apply("QuantizeLinear", self._apply("Div", balanced, peak), step, zero)
        for output, matrix in matrices.items():
            scaled = matrix * balance[:, None]
            scales = np.maximum(np.abs(scaled).max(axis=0), 1e-9) / _WEIGHT_LIMIT
            integers = np.rint(scaled / scales).astype(np.int8)
            product = self._apply(
                "MatMulIntegerToFloat", rows, integers, step, scales, zero, domain="com.microsoft"
            )
            self._apply("Add", self._apply("Mul", product, peak), centre @ matrix, output=output)

    def look_up(self, gather: onnx.NodeProto, table: Array) -> None:
        self.constants.append(
            numpy_helper.from_array(table.astype(np.float16), runtime.TOKEN_TABLE)
        )
        halves = self._apply("Gather", runtime.TOKEN_TABLE, gather.input[1])
        self._apply("Cast", halves, output=gather.output[0], to=TensorProto.FLOAT)

    def normalise(self, fused: onnx.NodeProto) -> None:
        """On the CPU the fused operator is slower than its parts. Sum, unlike Add, stays apart."""
        values, skip, scale, shift, *bias = fused.input
        (epsilon,) = (given.f for given in fused.attribute if given.name == "epsilon")
        total = self._apply("Sum", values, skip, *bias)
        self._apply(
            "LayerNormalization", total, scale, shift, output=fused.output[0], epsilon=epsilon
        )

    def _apply(self, operator: str, *inputs: str | Array, output: str = "", **options: Any) -> str:
        output = output or f"quantised_{len(self.nodes)}"
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], **options))
        return output

    def _constant(self, value: Array) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant_{len(self.constants)}"))
        return self.constants[-1].name
