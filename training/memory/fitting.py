"""The training loop."""

import time
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from nlu.memory.layout import COLUMNS, UNKNOWN_WORD, Arrays
from training.memory.lessons import joined
from training.memory.network import Network

_MATRIX_RATE = 0.012
_VECTOR_RATE = 0.004
_DECAY = 0.03
# This share of the rarer words is hidden, as words outside the vocabulary are.
_FORGETTING, _FIRST_RARE_WORD = 0.03, 1100


def fit(network: Network, batches: Iterator[Sequence[Arrays]], steps: int, peak: float) -> None:
    """Matrices take orthogonalised steps (Muon, Jordan et al. 2024), which need far fewer examples than Adam's."""
    inner = {name: each for name, each in network.named_parameters() if each.dim() == 2 and min(each.shape) >= 48}
    matrices = [each for name, each in inner.items() if "own" not in name]
    others = [each for each in network.parameters() if all(each is not matrix for matrix in matrices)]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    momenta = [torch.zeros_like(matrix) for matrix in matrices]
    totals = torch.zeros(4)
    network.train()
    for step in range(1, steps + 1):
        pace = peak * min(step / 40, 1, 0.02 + 1.25 * (1 - step / steps))
        losses = _losses(network, next(batches))
        network.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        adam.param_groups[0]["lr"] = _VECTOR_RATE * pace
        adam.step()
        with torch.no_grad():
            for matrix, momentum in zip(matrices, momenta, strict=True):
                momentum.lerp_(matrix.grad, 0.08)
                matrix.mul_(1 - _MATRIX_RATE * pace * _DECAY)
                matrix.sub_(_orthogonal(matrix.grad.lerp(momentum, 0.92)), alpha=_MATRIX_RATE * pace)
        totals += losses.detach()
        if step % 100 == 0:
            print(step, f"{time.process_time():.0f} s", *(f"{total / 100:.3f}" for total in totals), flush=True)
            totals.zero_()
    network.eval()


def _losses(network: Network, lessons: Sequence[Arrays]) -> Tensor:
    batch = {name: torch.from_numpy(array) for name, array in joined(lessons).items()}
    words = batch["tokens"][:, 0]
    words[(torch.rand(len(words)) < _FORGETTING) & (words >= _FIRST_RARE_WORD)] = UNKNOWN_WORD
    *odds, says = network(*(batch[name] for name in COLUMNS))
    losses = [
        binary_cross_entropy_with_logits(each, batch[name].float(), reduction="sum")
        for name, each in zip(("refers", "supports", "quotes"), odds, strict=True)
    ]
    return torch.stack([*losses, cross_entropy(says.flatten(0, 1), batch["says"], reduction="sum")]) / len(says)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T * (len(matrix) / matrix.shape[1]) ** 0.5
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
