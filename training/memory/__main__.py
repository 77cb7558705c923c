"""Train the memory network and write nlu/memory/network.onnx."""

import random

import torch

from nlu.memory.network import FILE
from training.memory.curriculum import batches
from training.memory.export import export
from training.memory.fitting import fit
from training.memory.lessons import ANSWER_WORDS, encode, joined
from training.memory.network import Network
from training.memory.vocabulary import pretrained_words

# Steps, and the share of the full learning rate.
_ROUNDS = ((2250, 1.0), (520, 0.35))


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    words, vectors = pretrained_words()
    vocabulary = {word: index for index, word in enumerate(words)}
    encoded = ([encode(lesson, vocabulary) for lesson in batch] for batch in batches(random.Random(0), words))
    network = Network(vectors, len(ANSWER_WORDS))
    for steps, peak in _ROUNDS:
        fit(network, encoded, steps, peak)
    export(network, words, joined(next(encoded)), FILE)


if __name__ == "__main__":
    main()
