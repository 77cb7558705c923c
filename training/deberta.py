"""DeBERTa-v3's forward pass for short inputs, on the hub's own weight names.

transformers' version scores all 512 relative positions in every layer. This one scores only those that occur.
"""

import torch
from torch import Tensor
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from nlu.catalog import VERIFIER

# Up to this distance a relative position is its own bucket.
MAX_TOKENS = 128
_CENTRE, _HEADS, _HEAD_SIZE = 256, 6, 64


class ShortDeberta(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(VERIFIER.repository, revision=VERIFIER.revision)

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        """Return the logits of contradiction, entailment and neutral."""
        body = self.model.deberta
        hidden = body.embeddings.LayerNorm(body.embeddings.word_embeddings(input_ids))
        positions = body.encoder.LayerNorm(body.encoder.rel_embeddings.weight)
        positions = positions[None, _CENTRE - MAX_TOKENS : _CENTRE + MAX_TOKENS]
        length = input_ids.shape[1]
        span = slice(MAX_TOKENS - length, MAX_TOKENS + length)
        steps = torch.arange(length)
        distance = (steps[:, None] - steps[None, :] + length).expand(input_ids.shape[0], _HEADS, -1, -1)
        reverse = distance.transpose(2, 3)
        padding = (attention_mask[:, None, None, :] - 1) * 10000.0

        for layer in body.encoder.layer:
            own = layer.attention.self
            query, key, value = (_heads(project(hidden)) for project in (own.query_proj, own.key_proj, own.value_proj))
            # Cut to the span last, so that the exported graph holds the projections as constants.
            position_keys = _heads(own.key_proj(positions)).transpose(2, 3)[..., span]
            position_queries = _heads(own.query_proj(positions)).transpose(2, 3)[..., span]
            scores = query @ key.transpose(2, 3) + (query @ position_keys).gather(3, distance)
            scores = scores + (key @ position_queries).gather(3, reverse).transpose(2, 3)
            attended = (scores / (3 * _HEAD_SIZE) ** 0.5 + padding).softmax(-1) @ value
            hidden = layer.attention.output(attended.transpose(1, 2).flatten(2), hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return self.model.classifier(functional.gelu(self.model.pooler.dense(hidden[:, 0])))


def _heads(states: Tensor) -> Tensor:
    return states.reshape(states.shape[0], -1, _HEADS, _HEAD_SIZE).transpose(1, 2)
