"""Fine-tune the entailment model to say whether two questions are the same, and save the low-rank update.

It learns from the invented communities, and from PAWS (Google) for word order.
"""

import csv
import random
import sys
from collections.abc import Iterator

import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer

from benchmarks.data import shared
from nlu.catalog import VERIFIER
from nlu.encoder import Encoder
from nlu.focus import focus
from training.communities import InventedCommunity, read_communities
from training.deberta import MAX_TOKENS, ShortDeberta
from training.edits import changed_meaning, same_meaning

Pair = tuple[str, str, bool]

EPOCHS, BATCH, RANK, RATE, FROZEN_LAYERS = 2, 16, 8, 1e-3, 2
PAWS_PAIRS = 300


class LowRank(torch.nn.Module):
    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.up = torch.nn.Parameter(torch.zeros(linear.out_features, RANK))
        self.down = torch.nn.Parameter(torch.randn(RANK, linear.in_features) / linear.in_features**0.5)
        linear.register_forward_hook(lambda _, inputs, output: output + inputs[0] @ self.down.T @ self.up.T)


def community_pairs(community: InventedCommunity, encoder: Encoder) -> Iterator[Pair]:
    """Pair each text with the phrasings that retrieval would put before the verifier."""
    stored = [
        (n, focus(text)) for n, entry in enumerate(community.entries) for text in (entry.question, *entry.rewordings)
    ]
    vectors = encoder.encode([text for _, text in stored])

    def nearest(text: str, entry: int, *, within: bool) -> tuple[float, str]:
        cosines = vectors @ encoder.encode([text])[0]
        return max(
            (c, other)
            for c, (n, other) in zip(cosines, stored, strict=False)
            if (n == entry) == within and other != text
        )

    for n, entry in enumerate(community.entries):
        question, rewordings = focus(entry.question), [focus(text) for text in entry.rewordings]
        for text in rewordings:
            yield text, question, True
        for _ in range(2):
            yield *random.sample(rewordings, 2), True
        for text in map(focus, entry.near_misses):
            yield text, question, False
            if (other := nearest(text, n, within=True)[1]) != question:
                yield text, other, False
        yield same_meaning(question), question, True
        if changed := changed_meaning(question):
            yield same_meaning(changed), question, False
            yield changed, random.choice(rewordings), False
        text = random.choice(rewordings)
        yield text, nearest(text, n, within=False)[1], False
    for text in map(focus, community.others):
        cosine, other = nearest(text, -1, within=False)
        if cosine > 0.45:
            yield text, other, False


def paws_pairs() -> list[Pair]:
    with shared("data/paws/dev.tsv").open(encoding="utf-8") as file:
        rows = sorted(
            csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), key=lambda row: len(row["sentence1"])
        )
    return [(row["sentence1"], row["sentence2"], row["label"] == "1") for row in rows[:PAWS_PAIRS]]


def as_typed(text: str) -> str:
    """Vary what must not matter: case, the question mark, a slip of the finger."""
    if random.random() < 0.25:
        text = text.lower().rstrip("?.")
    if random.random() < 0.1 and len(text) > 15:
        slip = random.randrange(1, len(text) - 1)
        text = text[:slip] + text[slip + 1 :] if text[slip].isalpha() else text
    return text


def epoch(pairs: list[Pair]) -> list[list[Pair]]:
    varied = [(*random.sample([as_typed(a), as_typed(b)], 2), same) for a, b, same in pairs]
    varied.sort(key=lambda pair: len(pair[0]) + len(pair[1]) + 20 * random.random())
    batches = [varied[start : start + BATCH] for start in range(0, len(varied), BATCH)]
    return random.sample(batches, len(batches))


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    encoder = Encoder("english")
    communities = [each for each in read_communities() if not each.calibrates]
    batches = []
    for _ in range(EPOCHS):
        batches += epoch([pair for each in communities for pair in community_pairs(each, encoder)] + paws_pairs())

    tokenizer = AutoTokenizer.from_pretrained(VERIFIER.repository, revision=VERIFIER.revision)
    network = ShortDeberta().requires_grad_(False).eval()
    frozen = tuple(f"deberta.encoder.layer.{n}." for n in range(FROZEN_LAYERS))
    updates = {
        name: LowRank(module)
        for name, module in network.model.named_modules()
        if isinstance(module, torch.nn.Linear) and not name.startswith(frozen)
    }
    optimizer = torch.optim.AdamW([p for update in updates.values() for p in update.parameters()], RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, RATE, len(batches), pct_start=0.06, anneal_strategy="linear"
    )
    mean_loss = 0.7
    for step, batch in enumerate(batches):
        first, second, same = map(list, zip(*batch, strict=True))
        tokens = tokenizer(first, second, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        logits = network(tokens.input_ids, tokens.attention_mask)
        target = 0.02 + 0.96 * torch.tensor(same)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits[:, 1] - logits[:, ::2].logsumexp(1), target)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(optimizer.param_groups[0]["params"], 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        mean_loss += 0.02 * (loss.item() - mean_loss)
        if step % 25 == 0:
            print(f"step {step} of {len(batches)}: loss {mean_loss:.3f}", file=sys.stderr, flush=True)

    halves = {
        f"{name}.{half}": p.detach().half() for name, each in updates.items() for half, p in each.named_parameters()
    }
    save_file(halves, VERIFIER.update)


if __name__ == "__main__":
    main()
