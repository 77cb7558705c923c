"""Quantise T5, which the usual way spoils: a few of its activations are hundreds of times the rest."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic

_BLOCK = 128


def quantise_t5(source: Path, target: Path) -> None:
    model = onnx.load(source)
    if source.stem == "decoder":
        # For one token at a time this is as quick as the usual way. For a whole prompt it is slower than floats.
        _quantise_in_blocks(model.graph)
        onnx.save(model, target)
    else:
        # The feed-forward layers' output projections meet the large activations.
        floats = [node.name for node in model.graph.node if node.name.startswith("/wo")]
        quantize_dynamic(model, target, ["MatMul"], per_channel=True, reduce_range=True, nodes_to_exclude=floats)


def _quantise_in_blocks(graph: onnx.GraphProto) -> None:
    """Give every 128 weights, and every 128 activations, an int8 scale of their own."""
    weights = {each.name: each for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "MatMul" and (weight := weights.get(node.input[1])):
            rows, columns = weight.dims
            blocks = numpy_helper.to_array(weight).T.reshape(columns, -1, _BLOCK)
            scales = np.abs(blocks).max(axis=2) / 127
            levels = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
            weight.CopyFrom(numpy_helper.from_array(levels, weight.name))
            graph.initializer.append(numpy_helper.from_array(scales, f"{weight.name}.scales"))
            node.op_type, node.domain = "MatMulNBits", "com.microsoft"
            node.input.append(f"{weight.name}.scales")
            settings = {"K": rows, "N": columns, "bits": 8, "block_size": _BLOCK, "accuracy_level": 4}
            node.attribute.extend(helper.make_attribute(*setting) for setting in settings.items())
