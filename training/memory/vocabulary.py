"""The network's words, and their vectors from the English encoder's input layer."""

import torch
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer

from nlu.catalog import ENGLISH

_WORDS = 22_000
_DIMENSIONS = 160
_CLITICS = {"n't": "not", "'s": "s", "'ll": "will", "'ve": "have", "'d": "had", "'re": "are", "'m": "am"}


def pretrained_words() -> tuple[list[str], torch.Tensor]:
    """Return the words, commonest first after the unknown word, and the main directions of their vectors."""
    tokenizer, weights = (
        hf_hub_download(ENGLISH.repository, name, revision=ENGLISH.revision)
        for name in ("tokenizer.json", "model.safetensors")
    )
    ids = Tokenizer.from_file(tokenizer).get_vocab()
    whole = [word for word in sorted(ids, key=ids.__getitem__) if word.isascii() and (word.isalpha() or len(word) == 1)]
    words = ["[UNK]", *_CLITICS, *whole][:_WORDS]
    with safe_open(weights, "pt") as file:
        vectors = file.get_tensor("embeddings.word_embeddings.weight")[[ids[_CLITICS.get(w, w)] for w in words]]
    vectors -= vectors.mean(0)
    vectors = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -_DIMENSIONS:]
    vectors *= _DIMENSIONS**0.5 / vectors.norm(dim=1, keepdim=True)
    vectors[0] = 0
    return words, vectors
