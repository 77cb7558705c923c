"""Fine-tune the entailment model on pairs of questions, and save the low-rank update.

Its three classes become: another entry, the same question, and the same broad entry only.
"""

import random
import sys
from collections.abc import Sequence

import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer

from nlu.catalog import VERIFIER
from nlu.encoder import Encoder
from training.deberta import MAX_TOKENS, ShortDeberta
from training.pairs import Label, Pair, entry_pairs, invented_pairs, word_order_pairs

BATCH, RANK, FROZEN_LAYERS, SMOOTHING = 16, 8, 2, 0.02
CLASSES = {Label.SAME: [0, 1, 0], Label.NEAR_MISS: [1, 0, 1], Label.SAME_ENTRY: [0, 1, 1], Label.OTHER_ENTRY: [1, 0, 0]}
"""The classes that each label allows."""


class LowRank(torch.nn.Module):
    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.up = torch.nn.Parameter(torch.zeros(linear.out_features, RANK))
        self.down = torch.nn.Parameter(torch.randn(RANK, linear.in_features) / linear.in_features**0.5)
        linear.register_forward_hook(lambda _, inputs, output: output + inputs[0] @ self.down.T @ self.up.T)


def as_typed(text: str) -> str:
    """Vary what must not matter: case, the question mark, a slip of the finger."""
    if random.random() < 0.25:
        text = text.lower().rstrip("?.")
    if random.random() < 0.1 and len(text) > 15:
        slip = random.randrange(1, len(text) - 1)
        text = text[:slip] + text[slip + 1 :] if text[slip].isalpha() else text
    return text


def epoch(pairs: Sequence[Pair]) -> list[list[Pair]]:
    varied = [(*random.sample([as_typed(a), as_typed(b)], 2), label) for a, b, label in pairs]
    varied.sort(key=lambda pair: len(pair[0]) + len(pair[1]) + 20 * random.random())
    batches = [varied[start : start + BATCH] for start in range(0, len(varied), BATCH)]
    return random.sample(batches, len(batches))


class Trainer:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(VERIFIER.repository, revision=VERIFIER.revision)
        self.network = ShortDeberta().requires_grad_(False).eval()
        frozen = tuple(f"deberta.encoder.layer.{n}." for n in range(FROZEN_LAYERS))
        self.parameters = {
            f"{name}.{half}": parameter
            for name, module in self.network.model.named_modules()
            if isinstance(module, torch.nn.Linear) and not name.startswith(frozen)
            for half, parameter in LowRank(module).named_parameters()
        }

    def train(self, batches: Sequence[Sequence[Pair]], rate: float) -> None:
        optimizer = torch.optim.AdamW(self.parameters.values(), rate)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, rate, len(batches), pct_start=0.06, anneal_strategy="linear"
        )
        mean_loss = 0.7
        for step, batch in enumerate(batches):
            first, second, labels = map(list, zip(*batch, strict=True))
            tokens = self.tokenizer(
                first, second, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
            )
            classes = self.network(tokens.input_ids, tokens.attention_mask).softmax(1)
            allowed = (classes * torch.tensor([CLASSES[label] for label in labels])).sum(1).clamp(1e-6, 1 - 1e-6)
            loss = torch.nn.functional.binary_cross_entropy(allowed, torch.full_like(allowed, 1 - SMOOTHING))
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.parameters.values(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            mean_loss += 0.02 * (loss.item() - mean_loss)
            if step % 25 == 0:
                print(f"step {step} of {len(batches)}: loss {mean_loss:.3f}", file=sys.stderr, flush=True)

    def learn_sameness(self, encoder: Encoder) -> None:
        """This stage knows only "same" and "not the same"."""
        pairs = [invented_pairs(encoder) + word_order_pairs(300) for _ in range(2)]
        pairs = [[(a, b, label if label is Label.SAME else Label.NEAR_MISS) for a, b, label in each] for each in pairs]
        self.train([batch for each in pairs for batch in epoch(each)], 1e-3)

    def learn_entries(self, encoder: Encoder) -> None:
        self.train(epoch(random.sample(invented_pairs(encoder), 5000) + entry_pairs(encoder)), 7e-4)

    def update(self) -> dict[str, torch.Tensor]:
        return {name: parameter.detach().half() for name, parameter in self.parameters.items()}


if __name__ == "__main__":
    random.seed(0)
    torch.manual_seed(0)
    trainer, english = Trainer(), Encoder("english")
    trainer.learn_sameness(english)
    trainer.learn_entries(english)
    save_file(trainer.update(), VERIFIER.update)
