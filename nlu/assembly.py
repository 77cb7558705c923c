"""Join a shipped graph to the hub's weights and our update of them, and quantise the result to int8."""

import logging
import shutil
from pathlib import Path
from typing import Any

import onnx
import onnxruntime
from huggingface_hub import snapshot_download
from numpy.typing import NDArray
from onnxruntime.quantization import quantize_dynamic
from safetensors.numpy import load_file

from nlu.catalog import WRITER, Pretrained
from nlu.t5_quantising import quantise_t5


def assemble(pretrained: Pretrained, folder: Path) -> None:
    """Write each part's ONNX file and `tokenizer.json` into `folder`."""
    work = folder / "work"
    join_weights(pretrained, work)
    logging.root.addFilter(_is_not_advice)
    for part in pretrained.parts:
        source, target = work / f"{part}.onnx", folder / f"{part}.onnx"
        if pretrained == WRITER:
            quantise_t5(source, target)
        else:
            # Seven bits, because eight overflow on processors without VNNI.
            quantize_dynamic(source, target, per_channel=True, reduce_range=True)
    (work / "tokenizer.json").rename(folder / "tokenizer.json")
    shutil.rmtree(work)


def join_weights(pretrained: Pretrained, folder: Path) -> None:
    """Write the same files at full precision."""
    snapshot_download(
        pretrained.repository,
        revision=pretrained.revision,
        allow_patterns=["model.safetensors", "tokenizer.json"],
        local_dir=folder,
    )
    weights = {f"model.{name}": value for name, value in load_file(folder / "model.safetensors").items()}
    update = load_file(pretrained.update) if pretrained.update.exists() else {}
    for name in {key.rpartition(".")[0] for key in update}:
        weights[f"model.{name}.weight"] += update[f"{name}.up"].astype("f4") @ update[f"{name}.down"].astype("f4")
    for part, graph in pretrained.graphs.items():
        _write_joined(graph, weights, folder / f"{part}.onnx")


def _write_joined(graph: Path, weights: dict[str, NDArray[Any]], path: Path) -> None:
    model = onnx.load(graph)
    for parameter in [each for each in model.graph.input if each.name in weights]:
        model.graph.initializer.append(onnx.numpy_helper.from_array(weights[parameter.name], parameter.name))
        model.graph.input.remove(parameter)

    # The quantiser sees a weight only after its transposition has been folded into it.
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def _is_not_advice(record: logging.LogRecord) -> bool:
    """The quantiser logs harmless advice on the root logger."""
    return "onnxruntime" not in record.pathname
