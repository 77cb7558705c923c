"""Export each pretrained model's graph, without its weights, to nlu/graphs/.

The product joins a graph to the hub's weights on first use, so that users need no torch.
"""

import io

import onnx
import torch
from transformers import AutoModel

from nlu.catalog import ENCODERS, VERIFIER, Pretrained
from training.deberta import ShortDeberta


class TokenVectors(torch.nn.Module):
    def __init__(self, pretrained: Pretrained) -> None:
        super().__init__()
        self.model = AutoModel.from_pretrained(
            pretrained.repository, revision=pretrained.revision, attn_implementation="eager"
        )

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids, attention_mask=attention_mask)[0]


def export(pretrained: Pretrained, network: torch.nn.Module) -> None:
    ids = torch.ones((2, 8), dtype=torch.long)
    mask = torch.ones_like(ids)
    mask[1, 5:] = 0
    axes = {0: "batch", 1: "tokens"}
    exported = io.BytesIO()
    torch.onnx.export(
        network.eval(),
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
    for each in ENCODERS.values():
        export(each, TokenVectors(each))
    export(VERIFIER, ShortDeberta())
