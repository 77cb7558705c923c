"""Lay a story out as the network's inputs, the same way for training and for answering.

The network is never told which name a word is, only which words are the same. Each such pair is a *tie*.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from nlu.memory.sentence import PRONOUNS, Sentence, is_name

Arrays = dict[str, NDArray[np.int64]]
Row = tuple[int, ...]

# What each input's columns count. A column that names another input holds row numbers of it.
COLUMNS = {
    "tokens": ("word", "shape"),
    "sentences": ("length",),
    "referents": ("tokens", "tokens", "distance"),
    "candidates": ("sentences", "sentences", "candidates", "candidates", "hop", "side", "side"),
    "candidate_ties": ("candidates", "tokens", "tokens", "tie"),
    "memories": ("length",),
    "memory_tokens": ("tokens", "candidates", "slot"),
    "memory_ties": ("memory_tokens", "memory_tokens", "tie"),
}
DISTANCES, HOPS, SIDES, SLOTS, TIE_BITS = 6, 5, 6, 16, 8
UNKNOWN_WORD = 0
_REFERENT_REACH, _UNTIED_REACH = 80, 8
_BRIDGE = 128


class Layout:
    """Statements and the questions about them, numbered together."""

    def __init__(self, sentences: Sequence[Sentence], vocabulary: Mapping[str, int]) -> None:
        self.starts = [0, *accumulate(len(sentence.words) for sentence in sentences)]
        self.owners = [index for index, sentence in enumerate(sentences) for _ in sentence.words]
        self.words = [word for sentence in sentences for word in sentence.words]
        self._contexts = [
            context
            for sentence in sentences
            for context in zip(("", *sentence.stems), sentence.stems, (*sentence.stems[1:], ""), strict=False)
        ]
        shapes = (shape for sentence in sentences for shape in sentence.shapes)
        self.rows: dict[str, list[Row]] = {name: [] for name in COLUMNS}
        self.rows["sentences"] = [(len(sentence.words),) for sentence in sentences]
        self.rows["tokens"] = [
            (vocabulary.get(word, UNKNOWN_WORD), shape) for word, shape in zip(self.words, shapes, strict=True)
        ]
        self.resolve({})

    @property
    def pronouns(self) -> list[int]:
        return [token for token, word in enumerate(self.words) if word in PRONOUNS]

    def tokens_of(self, sentence: int) -> range:
        return range(self.starts[sentence], self.starts[sentence + 1])

    def add_referents(self, pronoun: int, down_to: int = 0) -> list[int]:
        """Offer the words that a pronoun may stand for, latest first, and return them."""
        earlier = range(pronoun - 1, max(down_to, pronoun - _REFERENT_REACH) - 1, -1)
        offered = [token for token in earlier if is_name(self._contexts[token][1]) or self.words[token] in PRONOUNS]
        for token in offered:
            distance = min(self.owners[pronoun] - self.owners[token], DISTANCES - 1)
            self.rows["referents"].append((pronoun, token, distance))
        return offered

    def resolve(self, referents: Mapping[int, int]) -> None:
        """Make each pronoun the same word as the token that it stands for."""
        for pronoun in sorted(referents):
            self._contexts[pronoun] = self._contexts[referents[pronoun]]
        self._mentions: dict[str, list[int]] = defaultdict(list)
        for token, (_, stem, _) in enumerate(self._contexts):
            if is_name(stem):
                self._mentions[stem].append(token)

    def add_hop(self, question: int, picks: Mapping[int, int], among: range, wanted: int = -1) -> dict[int, int]:
        """Offer the statements that could be picked next, latest first. Both dicts give a statement's candidate row.

        A statement is offered if it is tied to the question or to a pick, or stands beside the last pick. A question
        that is tied to none ("Who is youngest?") is offered the last few.
        """
        picked = list(picks)
        asked = self._stems(question)
        ties: dict[int, list[Row]] = defaultdict(list)
        for age, anchor in [(0, question), *enumerate(reversed(picked), 1)]:
            for source in self.tokens_of(anchor):
                for token in self._mentions.get(self._contexts[source][1], ()):
                    if self.owners[token] in among:
                        ties[self.owners[token]].append((token, source, self._tie(token, source, age, asked)))
        if not picked:
            for statement, bridges in self._bridges(question, among).items():
                ties[statement] += bridges
        beside = [picked[-1] - 1, picked[-1] + 1] if picked else []
        if not picked and all(
            self.owners[each[0]] >= among.stop for stem in asked if (each := self._mentions.get(stem))
        ):
            beside = list(among[-_UNTIED_REACH:])
        rows, offered = self.rows["candidates"], {}
        for statement in sorted({*ties, *beside, wanted}.difference(picked), reverse=True):
            if statement in among:
                row = offered[statement] = len(rows)
                if picked:
                    first, last = picked[0], picked[-1]
                    place = (min(len(picked), HOPS - 1), _side(statement, first), _side(statement, last))
                    rows.append((statement, question, picks[first], picks[last], *place))
                else:
                    rows.append((statement, question, row, row, 0, 0, 0))
                self.rows["candidate_ties"] += [(row, *tie) for tie in ties[statement]]
        return offered

    def add_memory(self, question: int, picks: Mapping[int, int]) -> list[int]:
        """Put the question and the picked statements in a row to be answered from, and return their tokens."""
        rows, tokens = self.rows["memory_tokens"], list(self.tokens_of(question))
        offset, previous = len(rows), -1
        rows += [(token, next(iter(picks.values())), 0) for token in tokens]
        for hop, (statement, row) in enumerate(picks.items()):
            slot = 1 + 4 * min(hop, 2) + 2 * (hop == len(picks) - 1) + (statement > previous)
            rows += [(token, row, slot) for token in self.tokens_of(statement)]
            tokens += self.tokens_of(statement)
            previous = statement
        self.rows["memories"].append((len(tokens),))

        asked, places = self._stems(question), {token: offset + index for index, token in enumerate(tokens)}
        for token, place in places.items():
            for source in self._mentions.get(self._contexts[token][1], ()):
                if source != token and source in places:
                    owner = self.owners[source]
                    role = (
                        0 if owner == question else 1 if owner == self.owners[token] else 2 + (places[source] < place)
                    )
                    self.rows["memory_ties"].append((place, places[source], self._tie(token, source, role, asked)))
        return tokens

    def forget_memories(self) -> None:
        for name in ("memories", "memory_tokens", "memory_ties"):
            self.rows[name].clear()

    def arrays(self) -> Arrays:
        return {name: np.array(rows, np.int64).reshape(-1, len(COLUMNS[name])) for name, rows in self.rows.items()}

    def _bridges(self, question: int, among: range) -> dict[int, list[Row]]:
        """Tie statements that share a word and name different things from the question: a look one hop ahead."""
        asked = self._stems(question)
        near: dict[str, dict[str, int]] = defaultdict(dict)
        naming: dict[int, set[str]] = defaultdict(set)
        for stem in asked:
            for mention in self._mentions.get(stem, ()):
                if (owner := self.owners[mention]) < among.stop:
                    naming[owner].add(stem)
        for owner in sorted(naming):
            for token in self.tokens_of(owner):
                if (stem := self._contexts[token][1]) in self._mentions and stem not in asked:
                    near[stem] |= dict.fromkeys(naming[owner], token)
        return {
            owner: [
                (token, source, _BRIDGE + self._tie(token, source, 0, asked))
                for token in self.tokens_of(owner)
                for source in {each for stem, each in near[self._contexts[token][1]].items() if stem not in stems}
            ]
            for owner, stems in naming.items()
            if owner in among
        }

    def _stems(self, sentence: int) -> set[str]:
        return {self._contexts[token][1] for token in self.tokens_of(sentence)}

    def _tie(self, token: int, source: int, role: int, asked: set[str]) -> int:
        """Pack what tells ties apart. The neighbours tell "the red box" from "the blue box"."""
        (before, stem, after), other = self._contexts[token], self._contexts[source]
        facts = (before == other[0]) + 2 * (after == other[2]) + 4 * (stem in asked) + 8 * (source < token)
        return facts + (8 << min(role, 3) if role else 0)


def _side(statement: int, pick: int) -> int:
    return 3 + max(-2, min(2, statement - pick))
