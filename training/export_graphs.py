"""Export each pretrained model's graph, without its weights, to nlu/graphs/.

The product joins a graph to the hub's weights on first use, so that users need no torch.
"""

import io

import onnx
import torch
from transformers import AutoModel, AutoModelForSequenceClassification

from nlu.catalog import ENCODERS, ENTAILMENT, Pretrained


class Graph(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids, attention_mask=attention_mask)[0]


def export(pretrained: Pretrained) -> None:
    loader = AutoModel if pretrained.name in ENCODERS else AutoModelForSequenceClassification
    model = loader.from_pretrained(pretrained.repository, revision=pretrained.revision, attn_implementation="eager")
    ids = torch.ones((2, 8), dtype=torch.long)
    mask = torch.ones_like(ids)
    mask[1, 5:] = 0
    axes = {0: "batch", 1: "tokens"}
    exported = io.BytesIO()
    torch.onnx.export(
        Graph(model).eval(),
        (ids, mask),
        exported,
        input_names=["input_ids", "attention_mask"],
        output_names=["output"],
        dynamic_axes={"input_ids": axes, "attention_mask": axes},
        export_params=False,
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
    graph = onnx.load_from_string(exported.getvalue())
    for node in graph.graph.node:
        node.doc_string = ""
    onnx.save(graph, pretrained.graph)


if __name__ == "__main__":
    for each in (*ENCODERS.values(), ENTAILMENT):
        export(each)
