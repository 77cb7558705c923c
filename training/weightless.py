"""Save a network's graph without its weights."""

import io
from pathlib import Path
from typing import Any

import onnx
import torch


def save_graph(network: torch.nn.Module, example: tuple, path: Path, **options: Any) -> None:
    """The options are those of `torch.onnx.export`."""
    exported = io.BytesIO()
    torch.onnx.export(
        network.eval(), example, exported, export_params=False, do_constant_folding=False, dynamo=False, **options
    )
    graph = onnx.load_from_string(exported.getvalue())
    for node in graph.graph.node:
        node.doc_string = ""
    onnx.save(graph, path)
