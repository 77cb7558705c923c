"""Train knowledge/learning/links.safetensors on the Ubuntu IRC logs: `python -m training.links`. Needs torch.

The scorer sees the links that it has made itself, so each round learns from the history that the last one leaves.
"""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import timedelta

import numpy as np
import torch
from safetensors.numpy import save_file
from torch.nn.functional import dropout, embedding_bag, relu

from benchmarks.irc import Log, figures, logs
from knowledge.learning.links import PAIR_SIZE, SHAPE_SIZE, WEIGHTS, Flow, Line, Scorer
from knowledge.learning.messages import as_message
from nlu.words import split_words

_COMMON_WORDS, _FIRST_WORDS = 350, 150
_WORD_SIZE, _HIDDEN, _SECOND = 24, 128, 64
_BATCH = 128
_EPOCHS = (3, 12)


@dataclass(frozen=True)
class Recorder(Scorer):
    """Notes what the scorer is shown in one log."""

    shapes: list[list[float]] = field(default_factory=list)
    words: list[list[int]] = field(default_factory=list)
    choices: list[tuple[list[str], np.ndarray]] = field(default_factory=list)

    def describe(self, shape: list[float], rows: list[int]) -> np.ndarray:
        self.shapes.append(shape)
        self.words.append(rows)
        return super().describe(shape, rows)

    def choose(self, line: Line, candidates: list[Line], pairs: list[tuple[float, ...]]) -> int:
        array = np.array(pairs, np.float32)
        self.choices.append(([each.key for each in candidates], array))
        return super().choose(line, candidates, array)


def quietened(log: Log, rng: random.Random) -> Log:
    """Most chats are far quieter than this one. Slow its conversations down, and lay them out with gaps between."""
    roots, talks = {}, defaultdict(list)
    for post in log.posts:
        if parents := log.links.get(int(post.key)):
            roots[int(post.key)] = roots.get(max(parents), max(parents))
            talks[roots[int(post.key)]].append(post)
    posts, start, gap = [], log.posts[0].sent_at, 10 ** rng.uniform(1, 3)
    for root, talk in talks.items():
        if root in log.links and len(talk) < 25:
            now = start = start + timedelta(minutes=rng.expovariate(1 / gap))
            for before, post in zip([talk[0], *talk], talk, strict=False):
                pause = max(post.sent_at - before.sent_at, timedelta(seconds=20))
                is_late = post.author != before.author and rng.random() < 0.4
                now += pause * (rng.uniform(1, gap) ** rng.random() if is_late else rng.uniform(1, 2))
                # With few people about, nobody needs to say whom they mean.
                first, _, rest = post.text.partition(" ")
                is_named = any(first.rstrip(":,") == other.author.name for other in talk)
                posts.append(replace(post, sent_at=now, text=rest if is_named and rng.random() < 0.6 else post.text))
    return replace(log, posts=sorted(posts, key=lambda post: post.sent_at))


def follow(log: Log, scorer: Scorer) -> dict[int, int]:
    messages, flow = [as_message(post, 0) for post in log.posts], Flow([], scorer)
    for message in messages:
        flow.add(message, infer=True)
    return {int(message.key): int(message.follows) for message in messages if message.follows}


def record(training: list[Log], scorer: Scorer) -> tuple[torch.Tensor, torch.Tensor, list[tuple[torch.Tensor, ...]]]:
    """Return each line's shape and words, and for each labelled line its candidates, their pairs and the right ones."""
    shapes, words, examples = [], [], []
    for log in training:
        follow(log, recorder := Recorder(scorer.rows, scorer.weights))
        numbers = {post.key: len(shapes) + number for number, post in enumerate(log.posts)}
        shapes += recorder.shapes
        words += [(rows + [len(scorer.rows)] * 24)[:24] for rows in recorder.words]
        for keys, pairs in recorder.choices:
            if any(right := [int(key) in log.links.get(int(keys[-1]), ()) for key in keys]):
                examples.append(
                    (torch.tensor([numbers[key] for key in keys]), torch.tensor(pairs), torch.tensor(right))
                )
    return torch.tensor(shapes), torch.tensor(words), examples


def fresh_weights(words: int) -> dict[str, torch.Tensor]:
    line = SHAPE_SIZE + _WORD_SIZE
    sizes = {
        "words": (words + 1, _WORD_SIZE),
        "pair": (PAIR_SIZE, _HIDDEN),
        "target": (line, _HIDDEN),
        "reply": (line, _HIDDEN),
        "bias": (_HIDDEN,),
        "second": (_HIDDEN, _SECOND),
        "second_bias": (_SECOND,),
        "out": (_SECOND,),
    }
    return {name: (0.1 * torch.randn(size)).requires_grad_() for name, size in sizes.items()}


def fit(weights: dict[str, torch.Tensor], recorded: tuple, epochs: int, rng: random.Random) -> None:
    shapes, words, examples = recorded
    blank = len(weights["words"]) - 1
    optimizer = torch.optim.AdamW(weights.values(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, total_steps=epochs * (len(examples) // _BATCH + 1))
    for _ in range(epochs):
        rng.shuffle(examples)
        for start in range(0, len(examples), _BATCH):
            lines, pairs, right = zip(*examples[start : start + _BATCH], strict=True)
            counts = torch.tensor([len(each) for each in lines])
            group, lines = torch.repeat_interleave(counts), torch.cat(lines)
            # Some examples lose their words, as every line does in another language.
            rows = words[lines].masked_fill((torch.rand(len(counts)) < 0.1)[group, None], blank)
            bags = embedding_bag(rows, weights["words"], mode="sum", padding_idx=blank)
            bags = dropout(bags / (rows != blank).sum(1, keepdim=True).clamp(min=1).sqrt(), 0.2)
            described = torch.cat([shapes[lines], bags], 1)
            hidden = torch.cat(pairs) @ weights["pair"] + described @ weights["target"]
            hidden = relu(hidden + (described[counts.cumsum(0) - 1] @ weights["reply"] + weights["bias"])[group])
            odds = (relu(hidden @ weights["second"] + weights["second_bias"]) @ weights["out"]).clamp(-40, 40).exp()
            total, wanted = (
                torch.zeros(len(counts)).index_add(0, group, each) for each in (odds, odds * torch.cat(right))
            )
            optimizer.zero_grad()
            (total / wanted).log().mean().backward()
            optimizer.step()
            schedule.step()


def vocabulary(training: list[Log]) -> dict[str, int]:
    """Count each word once a log, so that no nickname gets in."""
    anywhere, first = Counter(), Counter()
    for log in training:
        lines = [split_words(post.text) for post in log.posts if int(post.key) in log.links]
        counts = Counter(word for words in lines for word in words)
        anywhere.update({word: min(count, 4) for word, count in counts.items()})
        first.update({f"^{words[0]}" for words in lines if words})
    chosen = anywhere.most_common(_COMMON_WORDS) + first.most_common(_FIRST_WORDS)
    return {word: row for row, word in enumerate(sorted(word for word, _ in chosen))}


def main() -> None:
    rng = random.Random(0)
    torch.manual_seed(0)
    training = list(logs("train"))
    rows = vocabulary(training)
    weights = fresh_weights(len(rows))
    # The scorer's arrays share the tensors' memory.
    scorer = Scorer(rows, {name: tensor.detach().numpy() for name, tensor in weights.items()})
    rounds = (training[::4], training + [quietened(log, rng) for log in training])
    for chosen, epochs in zip(rounds, _EPOCHS, strict=True):
        fit(weights, record(chosen, scorer), epochs, rng)
        print("dev:", figures("dev", ((log, follow(log, scorer)) for log in logs("dev"))), flush=True)
    save_file(dict(scorer.weights), WEIGHTS, {"words": " ".join(rows)})


if __name__ == "__main__":
    main()
