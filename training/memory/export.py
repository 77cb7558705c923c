"""Write the network as one small ONNX file, with its vocabulary in the metadata."""

import copy
import io
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from nlu.memory.layout import COLUMNS, Arrays
from training.memory.lessons import ANSWER_WORDS
from training.memory.network import Network

_OUTPUTS = ["refers", "supports", "quotes", "says"]


class _WordTable(nn.Module):
    """The projected vectors, at a byte for each number."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        scale = vectors.abs().amax(1, keepdim=True) / 127
        self.register_buffer("scale", scale)
        self.register_buffer("table", (vectors / scale).round().to(torch.int8))

    def forward(self, words: Tensor) -> Tensor:
        return self.table[words].float() * self.scale[words]


def export(network: Network, words: Sequence[str], example: Arrays, path: Path) -> None:
    network = copy.deepcopy(network).eval().requires_grad_(requires_grad=False)
    network.words = _WordTable(network.words(torch.arange(len(words))))
    torch.onnx.export(
        network,
        tuple(torch.from_numpy(example[name]) for name in COLUMNS),
        buffer := io.BytesIO(),
        input_names=list(COLUMNS),
        output_names=_OUTPUTS,
        dynamic_axes={name: {0: f"{name}_rows"} for name in (*COLUMNS, *_OUTPUTS)},
        opset_version=18,
        dynamo=False,
    )
    model = onnx.load_from_string(buffer.getvalue())
    for weight in model.graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT:
            half = numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), f"{weight.name}.half")
            model.graph.node.insert(0, helper.make_node("Cast", [half.name], [weight.name], to=weight.data_type))
            weight.CopyFrom(half)
    helper.set_model_props(model, {"words": " ".join(words), "answers": " ".join(ANSWER_WORDS)})
    onnx.save(model, path)
