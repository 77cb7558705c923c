"""Run a transformer on ONNX Runtime."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from tokenizers import Encoding, Tokenizer

from nlu.cache import SetupError, built, is_built
from nlu.catalog import Pretrained

Floats = NDArray[np.float32]
Item = TypeVar("Item")
Result = TypeVar("Result")

# No token is this long on average, and tokenising a pasted megabyte only to cut it would be slow.
_CHARACTERS_PER_TOKEN = 12


def prepared(pretrained: Pretrained) -> Path:
    """Return the folder with the model's ONNX file and tokenizer, fetching it on first use."""

    def build(folder: Path) -> None:
        from nlu.assembly import assemble

        try:
            assemble(pretrained, folder)
        except Exception as error:
            raise SetupError(
                f"Could not fetch the model {pretrained.repository}: {error}\n"
                "The first start needs to reach huggingface.co. Run `askedbefore setup` once it can."
            ) from error

    return built(_cache_name(pretrained), pretrained.repository, build)


def is_prepared(pretrained: Pretrained) -> bool:
    return is_built(_cache_name(pretrained))


def _cache_name(pretrained: Pretrained) -> str:
    shipped = b"".join(path.read_bytes() for path in (*pretrained.graphs.values(), pretrained.update) if path.exists())
    return f"models/{pretrained.name}-{pretrained.revision[:8]}-{hashlib.sha256(shipped).hexdigest()[:8]}"


def side_by_side(run: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Apply a model to each item on all cores. Each call has its own threads, so an import never queues a question."""
    if len(items) < 2:
        return [run(item) for item in items]
    cores = os.cpu_count() or 1
    # Three texts on two cores take a turn and a half if they all start at once, and two turns otherwise.
    with ThreadPoolExecutor(len(items) if len(items) < 2 * cores else cores) as pool:
        return list(pool.map(run, items))


def open_session(path: Path) -> onnxruntime.InferenceSession:
    # After each product, BLAS's idle threads spin on the cores that the models need.
    threadpool_limits(1, "blas")
    options = onnxruntime.SessionOptions()
    # Callers run texts side by side instead: that is faster on few cores, and idle threads never spin.
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


class Transformer:
    """One model and its tokenizer. Safe to share between threads."""

    def __init__(self, folder: Path, max_tokens: int) -> None:
        self._session = open_session(folder / "model.onnx")
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        self._max_characters = max_tokens * _CHARACTERS_PER_TOKEN

    def run(self, *texts: str) -> Floats:
        """Return the output for one text, or for one pair.

        There are no batches: int8 scales are shared within one, so a text's result would depend on its neighbours.
        """
        return self.run_tokens(self.tokenize(*texts))

    def tokenize(self, *texts: str) -> Encoding:
        first, *second = (text[: self._max_characters].encode(errors="replace").decode() for text in texts)
        return self._tokenizer.encode(first, second[0] if second else None)

    def run_tokens(self, tokens: Encoding) -> Floats:
        rows = {"input_ids": tokens.ids, "attention_mask": tokens.attention_mask, "token_type_ids": tokens.type_ids}
        output: Floats = self._session.run(None, {name: np.array([rows[name]], np.int64) for name in self._inputs})[0][
            0
        ]
        return output
