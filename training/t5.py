"""Export flan-t5's encoder and decoder, without their weights, to nlu/graphs/.

transformers' cache objects cannot be exported, so the forward passes are written out here, on the hub's weight names.
"""

import math

import torch
from torch import Tensor
from torch.nn import Module, functional
from transformers import T5Config, T5ForConditionalGeneration
from transformers.models.t5.modeling_t5 import T5Attention

from nlu.catalog import WRITER
from training.weightless import save_graph

_LAYERS, _HEADS, _HEAD_SIZE = 12, 12, 64
# Tokens further apart than this share one position bucket.
_FAR = 128


class Part(Module):
    def __init__(self, model: T5ForConditionalGeneration) -> None:
        super().__init__()
        self.model = model


class Encoder(Part):
    def forward(self, ids: Tensor) -> list[Tensor]:
        """Return the keys and values that each decoder layer attends to."""
        stack = self.model.encoder
        hidden = self.model.shared(ids)
        bias = _position_bias(stack, ids.shape[1], ids.shape[1])
        for attention, feed_forward in (block.layer for block in stack.block):
            normed, own = attention.layer_norm(hidden), attention.SelfAttention
            hidden = hidden + _attend(own, normed, _heads(own.k(normed)), _heads(own.v(normed)), bias)
            hidden = hidden + _feed_forward(feed_forward, hidden)
        hidden = stack.final_layer_norm(hidden)
        crossings = [block.layer[1].EncDecAttention for block in self.model.decoder.block]
        return [_heads(project(hidden)) for each in crossings for project in (each.k, each.v)]


class Decoder(Part):
    def forward(self, ids: Tensor, prompt: list[Tensor], past: list[Tensor]) -> list[Tensor]:
        """Return the log-probabilities of the token after each of `ids`, and then the next call's `past`."""
        stack = self.model.decoder
        hidden = self.model.shared(ids)
        bias = _position_bias(stack, ids.shape[1], ids.shape[1] + past[0].shape[2])
        present = []
        for number, (attention, crossing, feed_forward) in enumerate(block.layer for block in stack.block):
            pair = slice(2 * number, 2 * number + 2)
            normed, own = attention.layer_norm(hidden), attention.SelfAttention
            for earlier, project in zip(past[pair], (own.k, own.v), strict=True):
                present.append(torch.cat([earlier, _heads(project(normed))], 2))
            hidden = hidden + _attend(own, normed, *present[pair], bias)
            hidden = hidden + _attend(crossing.EncDecAttention, crossing.layer_norm(hidden), *prompt[pair])
            hidden = hidden + _feed_forward(feed_forward, hidden)
        return [self.model.lm_head(stack.final_layer_norm(hidden)).log_softmax(-1), *present]


def _position_bias(stack: Module, new: int, total: int) -> Tensor:
    """Return what the last `new` of `total` tokens add to their attention. A decoder cannot see ahead."""
    buckets = T5Attention._relative_position_bucket(torch.arange(-_FAR, _FAR + 1), bidirectional=not stack.is_decoder)
    distance = torch.arange(total)[None] - torch.arange(total - new, total)[:, None]
    table = stack.block[0].layer[0].SelfAttention.relative_attention_bias
    bias = table(torch.tensor(buckets.tolist())[distance.clamp(-_FAR, _FAR) + _FAR]).permute(2, 0, 1)
    return bias.masked_fill(distance > 0, -math.inf) if stack.is_decoder else bias


def _attend(attention: Module, states: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None = None) -> Tensor:
    scores = _heads(attention.q(states)) @ keys.transpose(2, 3)
    weights = (scores if bias is None else scores + bias).softmax(-1)
    return attention.o((weights @ values).transpose(1, 2).reshape(1, -1, _HEADS * _HEAD_SIZE))


def _feed_forward(layer: Module, hidden: Tensor) -> Tensor:
    normed, dense = layer.layer_norm(hidden), layer.DenseReluDense
    return dense.wo(functional.gelu(dense.wi_0(normed), approximate="tanh") * dense.wi_1(normed))


def _heads(states: Tensor) -> Tensor:
    return states.reshape(1, -1, _HEADS, _HEAD_SIZE).transpose(1, 2)


def _names(prefix: str) -> list[str]:
    return [f"{prefix}{number}" for number in range(2 * _LAYERS)]


def _states(tokens: int) -> list[Tensor]:
    return [torch.zeros(1, _HEADS, tokens, _HEAD_SIZE) for _ in range(2 * _LAYERS)]


def export(part: str, network: Part, example: tuple, states: list[str], outputs: list[str]) -> None:
    save_graph(
        network,
        example,
        WRITER.graphs[part],
        input_names=["ids", *states],
        output_names=outputs,
        dynamic_axes={"ids": {1: "new"}} | {name: {2: name.rstrip("0123456789")} for name in states},
        opset_version=20,
    )


if __name__ == "__main__":
    t5 = T5ForConditionalGeneration(T5Config.from_pretrained(WRITER.repository, revision=WRITER.revision))
    # The exporter merges parameters that are tied or equal, and the hub's file holds each under a name of its own.
    t5.encoder.embed_tokens = t5.decoder.embed_tokens = None
    t5.lm_head.weight = torch.nn.Parameter(torch.rand_like(t5.lm_head.weight))
    for name, parameter in t5.named_parameters():
        if "layer_norm" in name:
            torch.nn.init.uniform_(parameter)
    tokens = torch.ones((1, 3), dtype=torch.long)
    export("encoder", Encoder(t5), (tokens,), [], _names("prompt"))
    example = (tokens, _states(5), _states(2))
    export("decoder", Decoder(t5), example, _names("prompt") + _names("past"), ["next", *_names("present")])
