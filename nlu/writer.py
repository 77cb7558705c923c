"""Write English text from an instruction, or weigh given replies to it, with flan-t5."""

from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from nlu.catalog import WRITER
from nlu.runtime import Floats, open_session, prepared

_START, _END = 0, 1
_VOCABULARY = 32128
_FAVOUR = 3
_MAX_PROMPT_TOKENS = 512
_MAX_PROMPT_CHARACTERS = 6000


@dataclass(frozen=True)
class Written:
    text: str
    log_probability: float
    """The mean over the tokens that the model chose."""


class Writer:
    """Safe to share between threads."""

    def __init__(self) -> None:
        folder = prepared(WRITER)
        self._encoder, self._decoder = (open_session(folder / f"{part}.onnx") for part in WRITER.parts)
        self._decoder_inputs = [each.name for each in self._decoder.get_inputs()]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.enable_truncation(_MAX_PROMPT_TOKENS)

    def read(self, prompt: str) -> "Prompted":
        """Read an instruction. Whatever lies past 512 tokens is cut."""
        return Prompted(self, self._encoder.run(None, {"ids": np.array([[*self.ids(prompt), _END]], np.int64)}))

    def ids(self, text: str) -> list[int]:
        text = text[:_MAX_PROMPT_CHARACTERS].encode(errors="replace").decode()
        return list(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def step(self, ids: list[int], prompt: list[Floats], past: list[Floats] | None) -> tuple[Floats, list[Floats]]:
        """Return the log-probabilities of the token after each of `ids`, and the next step's `past`."""
        values = [np.array([ids], np.int64), *prompt, *(past or [each[:, :, :0] for each in prompt])]
        following, *present = self._decoder.run(None, dict(zip(self._decoder_inputs, values, strict=True)))
        return following[0], present


class Prompted:
    """The writer after it has read a prompt, which is the costly part."""

    def __init__(self, writer: Writer, prompt: list[Floats]) -> None:
        self._writer = writer
        self._prompt = prompt

    def write(self, prefix: str = "", max_tokens: int = 40, favoured: str = "") -> Written:
        """Continue `prefix` with the likeliest token at each step. The text includes the prefix.

        Each token of `favoured` counts as likelier than it is, until it has been used.
        """
        given = self._writer.ids(prefix)
        favour = np.zeros(_VOCABULARY, np.float32)
        favour[self._writer.ids(favoured)] = _FAVOUR
        chosen: list[int] = []
        new, past, total = [_START, *given], None, 0.0
        while len(chosen) < max_tokens and new != [_END]:
            following, past = self._writer.step(new, self._prompt, past)
            new = [int((following[-1] + favour).argmax())]
            total += float(following[-1, new[0]])
            favour[new] = 0
            chosen += new
        return Written(self._writer.tokenizer.decode(given + chosen), total / len(chosen))

    def openings(self, *words: str) -> list[float]:
        """Return the log-probability that the reply starts with each word's first token."""
        following, _ = self._writer.step([_START], self._prompt, None)
        return [float(following[0, self._writer.ids(word)[0]]) for word in words]
