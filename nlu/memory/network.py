"""Run the memory network: resolve pronouns, pick statements hop by hop, then answer from those."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from nlu.memory.layout import Layout
from nlu.memory.sentence import Sentence
from nlu.runtime import Floats, open_session

FILE = Path(__file__).with_name("network.onnx")
QUOTE, UNTOLD, FOREIGN = "<quote>", "<untold>", "<foreign>"
_MOST_HOPS = 12
# To link the "it" of "it rained" does little harm, and to miss a real one does much.
_UNLINKED = 0.05


@dataclass(frozen=True)
class Inference:
    answer: tuple[str, ...]
    """Quoted words, or closed ones such as "yes" and "north". Empty if the statements do not tell."""
    support: tuple[int, ...]
    """In the statements' order, with those that name what a pronoun stands for."""
    confidence: float
    """The product of every choice's probability."""
    competence: float
    """The probability that it is the kind of question that the network was taught."""


class MemoryNetwork:
    """Safe to share between threads."""

    def __init__(self, path: Path = FILE) -> None:
        self._session = open_session(path)
        stored = self._session.get_modelmeta().custom_metadata_map
        self._vocabulary = {word: index for index, word in enumerate(stored["words"].split(" "))}
        self._answer_words = stored["answers"].split(" ")

    def infer(self, statements: Sequence[Sentence], question: Sentence) -> Inference | None:
        """Return None if no statement bears on the question. No sentence may be without words."""
        layout, asked = Layout([*statements, question], self._vocabulary), len(statements)
        referents, sureness = self._resolve(layout, asked)
        picks: dict[int, int] = {}
        confidence = 1.0
        while True:
            offered = layout.add_hop(asked, picks, range(asked))
            tokens = layout.add_memory(asked, picks) if picks else []
            _, supports, quotes, says = self._run(layout)
            choice, probability = _latest_fit(supports[list(offered.values())])
            confidence *= probability
            if choice is None or len(picks) == _MOST_HOPS:
                break
            statement = list(offered)[choice]
            picks[statement] = offered[statement]
            layout.forget_memories()
        if not picks:
            return None

        support = set(picks)
        for pronoun in sorted(referents, reverse=True):
            if layout.owners[pronoun] in picks:
                support.add(layout.owners[_first_mention(pronoun, referents)])
        # A pronoun that was misread could hide a statement that matters.
        confidence *= min((each for token, each in sureness.items() if layout.owners[token] >= min(picks)), default=1)
        probabilities = np.exp(says[0] - np.logaddexp.reduce(says[0], axis=1, keepdims=True))
        answer = tuple(word for index in probabilities.argmax(1) if (word := self._answer_words[index]))
        confidence *= probabilities.max(1).prod()
        if QUOTE in answer:
            answer, probability = _quoted(layout, statements, dict(zip(tokens, _chance(quotes), strict=True)))
            confidence *= probability
        if {UNTOLD, FOREIGN} & set(answer) or choice is not None:
            answer = ()
        competence = 1 - probabilities[0, self._answer_words.index(FOREIGN)]
        return Inference(answer, tuple(sorted(support)), float(confidence) if answer else 0.0, float(competence))

    def _resolve(self, layout: Layout, statements: int) -> tuple[dict[int, int], dict[int, float]]:
        """Return what the pronouns stand for, and how sure each of them is."""
        offers = {each: layout.add_referents(each) for each in layout.pronouns if layout.owners[each] < statements}
        referents, sureness = {}, {}
        odds = self._run(layout)[0] if offers else np.zeros(0, np.float32)
        for pronoun, tokens in offers.items():
            choice, sureness[pronoun] = _latest_fit(odds[: len(tokens)], _UNLINKED)
            odds = odds[len(tokens) :]
            if choice is not None:
                referents[pronoun] = tokens[choice]
        layout.resolve(referents)
        layout.rows["referents"].clear()
        return referents, sureness

    def _run(self, layout: Layout) -> list[Floats]:
        # The graph cannot run with an empty input, so such a one gets a row whose results nobody reads.
        arrays = layout.arrays()
        spare = {"candidate_ties": "candidates", "memory_ties": "memory_tokens"}
        for name, array in arrays.items():
            if not len(array) and name not in spare:
                arrays[name] = np.full((1, array.shape[1]), name == "memories", np.int64)
        outputs: list[Floats] = self._session.run(None, arrays)
        return outputs


def _chance(odds: Floats) -> Floats:
    chance: Floats = (1 + np.tanh(odds / 2)) / 2
    return chance


def _latest_fit(odds: Floats, weight_of_none: float = 1) -> tuple[int | None, float]:
    """Of options listed latest first, return the likeliest to be the first that fits, or None, and how likely."""
    fits = np.append(_chance(odds), weight_of_none)
    chances = fits * np.cumprod(np.append(1, 1 - fits[:-1]))
    best = int(chances.argmax())
    return best if best < len(odds) else None, float(chances[best] / chances.sum())


def _first_mention(token: int, referents: dict[int, int]) -> int:
    while token in referents:
        token = referents[token]
    return token


def _quoted(layout: Layout, statements: Sequence[Sentence], chances: dict[int, float]) -> tuple[tuple[str, ...], float]:
    """Return each run of marked words once, and the probability that the right ones are marked."""
    quotes = {}
    for (owner, is_marked), run in groupby(sorted(chances), lambda each: (layout.owners[each], chances[each] > 0.5)):
        if is_marked and owner < len(statements):
            places, statement = [token - layout.starts[owner] for token in run], statements[owner]
            text = statement.text[statement.spans[places[0]][0] : statement.spans[places[-1]][1]]
            quotes[text.lower()] = text
    return tuple(quotes.values()), float(np.prod([max(each, 1 - each) for each in chances.values()]))
