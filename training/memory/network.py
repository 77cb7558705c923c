"""The memory network in torch. `nlu.memory.layout` explains its inputs."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, relu

from nlu.memory.layout import DISTANCES, HOPS, SIDES, SLOTS, TIE_BITS
from nlu.memory.sentence import SHAPES

WIDTH = 96
WORD_WIDTH = 64
# The commonest words also get a vector of their own: pretrained ones hardly tell "north" from "south".
_COMMON_WORDS = 1100
_WORD_NOISE = 0.35


class Words(nn.Module):
    """Frozen pretrained vectors under a learned projection, so that a word never trained on lands among its kind."""

    def __init__(self, pretrained: Tensor) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.project = nn.Linear(pretrained.shape[1], WORD_WIDTH, bias=False)
        self.own = nn.Embedding(_COMMON_WORDS + 1, WORD_WIDTH, padding_idx=_COMMON_WORDS)
        self.own.weight.data *= 0.3

    def forward(self, words: Tensor) -> Tensor:
        vectors = self.pretrained[words]
        if self.training:
            vectors = vectors + _WORD_NOISE * (torch.rand_like(vectors) - 0.5) * 12**0.5
        return self.project(vectors) + self.own(words.clamp(max=_COMMON_WORDS))


class Along(nn.Module):
    """A residual two-way LSTM along each of several sequences that are stored end to end."""

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True)
        self.norm = nn.LayerNorm(WIDTH)

    def forward(self, tokens: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Return a vector for each token, and one for each sequence."""
        ends = lengths.cumsum(0)
        starts = ends - lengths
        padded = torch.cat([self.norm(tokens), tokens.new_zeros(1, WIDTH)])
        states = torch.zeros_like(padded)
        # Sequences of like length run together, which halves the time spent on padding.
        for group in lengths.argsort().chunk(4) if self.training else [torch.arange(lengths.shape[0])]:
            grid = starts[group] + torch.arange(lengths[group].max() + 1)[:, None]
            grid = torch.where(grid < ends[group], grid, tokens.shape[0]).flatten()
            output = self.lstm(_rows(padded, grid).view(-1, group.shape[0], WIDTH))[0]
            states = _add_rows(states, grid, output.flatten(0, 1))
        whole = torch.cat([_rows(states, ends - 1)[:, : WIDTH // 2], _rows(states, starts)[:, WIDTH // 2 :]], 1)
        return tokens + 2 * states[:-1], 2 * whole


class Tie(nn.Module):
    """What it means that a word in one role is the same as a word in another."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * WIDTH, WIDTH)
        self.kind = nn.Linear(TIE_BITS, WIDTH, bias=False)
        self.out = nn.Linear(WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.register_buffer("bits", (torch.arange(2**TIE_BITS)[:, None] >> torch.arange(TIE_BITS) & 1) * 3.0 - 1)

    def forward(self, tokens: Tensor, token: Tensor, source: Tensor, kind: Tensor) -> Tensor:
        tokens = self.norm(tokens)
        pair = torch.cat([_rows(tokens, token), _rows(tokens, source)], 1)
        return self.out(relu(self.hidden(pair) + _rows(self.kind(self.bits), kind)))


class Network(nn.Module):
    def __init__(self, pretrained: Tensor, answer_words: int) -> None:
        super().__init__()
        self.words: nn.Module = Words(pretrained)
        self.widen = nn.Linear(WORD_WIDTH, WIDTH)
        self.shape = _embedding(SHAPES)
        self.read = nn.ModuleList([Along(), Along()])

        self.distance = _embedding(DISTANCES)
        self.pronoun, self.referent = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.refers = _layers(WIDTH, 1)

        self.candidate_tie = Tie()
        self.pair = nn.Linear(2 * WIDTH, WIDTH)
        self.hop, self.first_side, self.last_side = _embedding(HOPS), _embedding(SIDES), _embedding(SIDES)
        self.candidate = _layers(WIDTH, WIDTH)
        self.supports = _layers(3 * WIDTH, WIDTH, 1)

        self.slot = _embedding(SLOTS)
        self.recall = nn.Linear(WIDTH, WIDTH)
        self.memory_ties = nn.ModuleList([Tie(), Tie()])
        self.reason = nn.ModuleList([Along(), Along()])
        self.quotes = _layers(WIDTH, 1)
        self.says = _layers(WIDTH, 2 * answer_words)

    def forward(
        self,
        tokens: Tensor,
        sentences: Tensor,
        referents: Tensor,
        candidates: Tensor,
        candidate_ties: Tensor,
        memories: Tensor,
        memory_tokens: Tensor,
        memory_ties: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return log odds for each referent, candidate and memory token, and two answer words for each memory."""
        states = dropout(self.widen(self.words(tokens[:, 0])) + self.shape(tokens[:, 1]), 0.05, self.training)
        for layer in self.read:
            states, wholes = layer(states, sentences[:, 0])

        pronoun, referent, distance = referents.unbind(1)
        pronouns, nouns = self.pronoun(_rows(states, pronoun)), self.referent(_rows(states, referent))
        refers = self.refers(pronouns * nouns + pronouns + nouns + self.distance(distance))

        statement, question, first, last, hop, first_side, last_side = candidates.unbind(1)
        offers = self.pair(torch.cat([_rows(wholes, statement), _rows(wholes, question)], 1))
        offers = offers + self.hop(hop) + self.first_side(first_side) + self.last_side(last_side)
        row, token, source, kind = candidate_ties.unbind(1)
        offers = _add_rows(offers, row, self.candidate_tie(states, token, source, kind))
        offers = offers + self.candidate(offers)
        supports = self.supports(torch.cat([offers, _rows(offers, first), _rows(offers, last)], 1))

        token, row, slot = memory_tokens.unbind(1)
        memory = _rows(states, token) + _rows(self.recall(offers), row) * 0.3 + self.slot(slot)
        token, source, kind = memory_ties.unbind(1)
        for tie, layer in zip(self.memory_ties, self.reason, strict=True):
            memory, whole = layer(_add_rows(memory, token, tie(memory, token, source, kind)), memories[:, 0])
        says = self.says(whole)
        return refers[:, 0], supports[:, 0], self.quotes(memory)[:, 0], says.view(-1, 2, says.shape[1] // 2)


def _rows(table: Tensor, rows: Tensor) -> Tensor:
    return table.index_select(0, rows)


def _add_rows(table: Tensor, rows: Tensor, values: Tensor) -> Tensor:
    return table.scatter_add(0, rows[:, None].expand(-1, WIDTH), values)


def _embedding(count: int) -> nn.Embedding:
    return nn.Embedding.from_pretrained(0.4 * torch.randn(count, WIDTH), freeze=False)


def _layers(inputs: int, *outputs: int) -> nn.Sequential:
    layers: list[nn.Module] = [nn.LayerNorm(inputs), nn.Linear(inputs, WIDTH)]
    for size in outputs:
        layers += [nn.ReLU(), nn.Linear(WIDTH, size)]
    return nn.Sequential(*layers)
