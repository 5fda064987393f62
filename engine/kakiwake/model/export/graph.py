"""Rewires an exported fill-mask graph into the one that `LanguageModel` runs."""

import re

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_LAYER_OUTPUT = re.compile(r"/layer\.(\d+)/output/LayerNorm/LayerNormalization_output_0$")


def rewire(model: onnx.ModelProto) -> None:
    """Inputs become input_ids and positions; outputs log_probs and layer_1 to layer_N."""
    graph = model.graph
    layers = {
        int(match[1]) + 1: name
        for node in graph.node
        for name in node.output
        if (match := _LAYER_OUTPUT.search(name))
    }
    last_layer = layers[max(layers)]
    nodes = _constant_inputs(graph)
    for node in graph.node:
        if node.op_type == "MultiHeadAttention":
            # Its mask, which hides nothing.
            del node.input[4:]
        # The head is as costly as several layers, so it runs on the asked positions alone.
        if last_layer in node.input:
            nodes.append(helper.make_node("GatherND", [last_layer, "positions"], ["asked"]))
            node.input[0] = "asked"
        nodes.append(node)
    nodes.append(helper.make_node("LogSoftmax", ["logits"], ["log_probs"], axis=-1))
    nodes += [helper.make_node("Identity", [name], [f"layer_{n}"]) for n, name in layers.items()]
    replace_nodes(graph, nodes)

    del graph.input[:], graph.output[:], graph.value_info[:]
    graph.input.extend(
        [
            helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["batch", "length"]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["count", 2]),
        ]
    )
    expose(graph, ["log_probs", *(f"layer_{n}" for n in layers)])


def layers_between(model: onnx.ModelProto, first: int, last: int) -> onnx.ModelProto:
    """A graph of its own, from `layer_FIRST`, or from the tokens if that is 0, to `layer_LAST`."""
    graph, needed, nodes = model.graph, {f"layer_{last}"}, []
    given = [node.input[0] for node in graph.node if f"layer_{first}" in node.output]
    for node in reversed(graph.node):
        if needed.difference(given).intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    inputs = [one for one in graph.input if one.name in needed]
    for name in given:
        nodes.append(helper.make_node("Identity", ["states"], [name]))
        shape = ["batch", "length", "hidden"]
        inputs.append(helper.make_tensor_value_info("states", TensorProto.FLOAT, shape))
    weights = [one for one in graph.initializer if one.name in needed]
    part = helper.make_graph(nodes[::-1], graph.name, inputs, [], weights)
    expose(part, [f"layer_{last}"])
    return helper.make_model(part, ir_version=model.ir_version, opset_imports=model.opset_import)


def expose(graph: onnx.GraphProto, names: list[str]) -> None:
    graph.output.extend(helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in names)


def replace_nodes(graph: onnx.GraphProto, nodes: list[onnx.NodeProto]) -> None:
    replacement = onnx.GraphProto(node=nodes)
    del graph.node[:]
    graph.node.extend(replacement.node)


def _constant_inputs(graph: onnx.GraphProto) -> list[onnx.NodeProto]:
    """Inputs are never padded and are one segment, so the mask and the types are constant."""
    values = {"attention_mask": 1, "token_type_ids": 0}
    return [helper.make_node("Shape", ["input_ids"], ["input_shape"])] + [
        helper.make_node(
            "ConstantOfShape",
            ["input_shape"],
            [given.name],
            value=numpy_helper.from_array(
                np.full(
                    1,
                    values[given.name],
                    helper.tensor_dtype_to_np_dtype(given.type.tensor_type.elem_type),
                )
            ),
        )
        for given in graph.input
        if given.name in values
    ]
