"""Export each pretrained model's graph, without its weights, to nlu/graphs/.

The product joins a graph to the hub's weights on first use, so that users need no torch.
"""

import sys
from functools import partial

import torch
from transformers import (
    AutoModel,
    AutoModelForQuestionAnswering,
    AutoModelForSequenceClassification,
    AutoModelForTokenClassification,
)

from nlu.catalog import ENGLISH, MULTILINGUAL, NAMES, RANKER, READER, VERIFIER, Pretrained
from training.deberta import ShortDeberta
from training.weightless import save_graph

INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


class FromHub(torch.nn.Module):
    """Gives the model's one output, or its several along a last axis."""

    def __init__(self, pretrained: Pretrained, kind: type = AutoModel, outputs: int = 1) -> None:
        super().__init__()
        self.outputs = outputs
        self.model = kind.from_pretrained(
            pretrained.repository, revision=pretrained.revision, attn_implementation="eager"
        )

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        results = self.model(**dict(zip(INPUTS, inputs, strict=False)))
        return results[0] if self.outputs == 1 else torch.stack(results[: self.outputs], dim=-1)


def export(pretrained: Pretrained, network: torch.nn.Module) -> None:
    ids = torch.ones((2, 8), dtype=torch.long)
    mask = torch.ones_like(ids)
    mask[1, 5:] = 0
    inputs = (ids, mask, torch.zeros_like(ids)) if pretrained is RANKER else (ids, mask)
    names = INPUTS[: len(inputs)]
    save_graph(
        network,
        inputs,
        pretrained.graphs["model"],
        input_names=names,
        output_names=["output"],
        dynamic_axes={name: {0: "batch", 1: "tokens"} for name in names},
        opset_version=17,
    )


NETWORKS = {
    ENGLISH: FromHub,
    MULTILINGUAL: FromHub,
    VERIFIER: lambda _: ShortDeberta(),
    RANKER: partial(FromHub, kind=AutoModelForSequenceClassification),
    READER: partial(FromHub, kind=AutoModelForQuestionAnswering, outputs=2),
    NAMES: partial(FromHub, kind=AutoModelForTokenClassification),
}

if __name__ == "__main__":
    for each, network in NETWORKS.items():
        if each.name in sys.argv[1:] or not sys.argv[1:]:
            export(each, network(each))
