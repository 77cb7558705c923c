"""Infer which earlier message a message responds to, where a chat has no reply links.

It goes by who names whom, timing, shared words and the links so far. So it needs no encoder, and works in any language.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from math import log1p
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import safe_open

from knowledge.learning.reading import QUESTION_MARK
from knowledge.tables.messages import Message
from nlu.runtime import Floats
from nlu.words import split_words

WINDOW = 100
LONGEST_GAP = timedelta(days=2)
WEIGHTS = Path(__file__).with_name("links.safetensors")

_NAME_LIKE = re.compile(r"[^\s@:,.!?;>()，：]+")
_OPENS_WITH_NAME = re.compile(r"@\S|[^\s:,]+ ?[:,] ")
_MAX_CHARACTERS = 500


@dataclass(frozen=True)
class Scorer:
    """A small network that scores a line against each that it could follow, and against following none."""

    rows: Mapping[str, int]
    """The common words, and their rows in the weights."""
    weights: Mapping[str, Floats]

    @classmethod
    @cache
    def shipped(cls) -> Self:
        with safe_open(WEIGHTS, "numpy") as file:
            rows = {word: row for row, word in enumerate(file.metadata()["words"].split())}
            return cls(rows, {name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118

    def describe(self, shape: list[float], rows: list[int]) -> Floats:
        words = self.weights["words"][rows].sum(axis=0) / max(1, len(rows)) ** 0.5
        return np.concatenate([shape, words], dtype=np.float32)

    def choose(self, line: "Line", candidates: list["Line"], pairs: list[tuple[float, ...]]) -> int:
        weights, targets = self.weights, np.array([each.description for each in candidates])
        hidden = np.array(pairs, np.float32) @ weights["pair"] + targets @ weights["target"]
        hidden = np.maximum(hidden + line.description @ weights["reply"] + weights["bias"], 0)
        return int((np.maximum(hidden @ weights["second"] + weights["second_bias"], 0) @ weights["out"]).argmax())


@dataclass(eq=False)
class Talk:
    """A conversation so far."""

    starter: str
    speakers: Counter[str] = field(default_factory=Counter)
    stems: set[str] = field(default_factory=set)
    last_key: str = ""


@dataclass(eq=False)
class Line:
    key: str
    author: str
    aliases: tuple[str, ...]
    minute: int
    named: set[str]
    stems: set[str]
    description: Floats
    talk: Talk
    answers: str | None = None
    """The author of the line that it follows."""
    answered_by: list[str] = field(default_factory=list)


class Flow:
    """The last messages of one chat or topic."""

    def __init__(self, earlier: Iterable[Message], scorer: Scorer | None = None) -> None:
        self._scorer = scorer or Scorer.shipped()
        self._lines: deque[Line] = deque(maxlen=WINDOW)
        for message in earlier:
            self.add(message, infer=False)

    def add(self, message: Message, *, infer: bool) -> None:
        """Take the next message. With `infer`, set its `follows` unless it has a link of its own."""
        minute = int(message.sent_at.timestamp() // 60) if message.sent_at else 0
        while self._lines and abs(minute - self._lines[0].minute) > LONGEST_GAP.total_seconds() / 60:
            self._lines.popleft()
        link = message.reply_to or message.follows
        parent = next((each for each in self._lines if each.key == link), None) if link else None
        line = self._line(message, minute, {parent.author} if parent and message.reply_to else set())
        if infer and not link and not message.is_tombstone:
            candidates, pairs = self._candidates(line)
            if (best := candidates[self._scorer.choose(line, candidates, pairs)]) is not line:
                parent, message.follows = best, best.key
        if parent:
            line.talk, line.answers = parent.talk, parent.author
            parent.answered_by.append(line.author)
        line.talk.speakers[line.author] += 1
        line.talk.stems |= line.stems
        line.talk.last_key = line.key
        if not message.is_tombstone:
            self._lines.append(line)

    def _line(self, message: Message, minute: int, replied_to: set[str]) -> Line:
        text, author = message.text[:_MAX_CHARACTERS], message.author_key or message.key
        recent = list(reversed(self._lines))
        people = {alias: each.author for each in self._lines if each.author != author for alias in each.aliases}
        tokens = _NAME_LIKE.findall(text.casefold())
        opens_with_name = bool(tokens and _OPENS_WITH_NAME.match(text))
        if tokens and tokens[0] not in people and len(start := tokens[0][:6]) > (2 if opens_with_name else 4):
            # Nicknames get shortened and mistyped.
            for key in [key for alias, key in people.items() if alias.startswith(start)]:
                people[tokens[0]] = key
        names = [token for token in tokens if token in people and token not in self._scorer.rows]
        named = {people[name] for name in names} | replied_to | set(message.mentions)
        words = split_words(" ".join(token for token in tokens if token not in names))

        own = next((number for number, each in enumerate(recent) if each.author == author), None)
        shape = [
            log1p(len(words)),
            bool(QUESTION_MARK.search(text)),
            bool(QUESTION_MARK.search(text[-1:])),
            text[:1].isupper(),
            text[:1] == "!",
            text[-1:] in (".", "。"),
            text[-1:] in (",", ":", "，") or text.endswith(".."),
            "://" in text,
            bool(named),
            bool(replied_to) or tokens[:1] == names[:1] != [],
            opens_with_name,
            own is None,
            log1p(WINDOW if own is None else own) / 2,
            0 if own is None else _span(minute - recent[own].minute),
            log1p(sum(each.author == author for each in recent)) / 2,
            log1p(sum(author in each.named for each in recent[:own])),
            own is not None and bool(recent[own].named),
            _span(minute - recent[0].minute) if recent else 0,
            _span((minute - recent[:20][-1].minute) / len(recent[:20])) if recent else 0,
            len({each.author for each in recent[:20]}) / 10,
        ]
        rows = self._scorer.rows
        common = [rows[word] for word in {*words, *(f"^{word}" for word in words[:1])} if word in rows]
        stems = {word[:5] for word in words if word not in rows}
        name = (message.author_name or "").casefold()
        aliases = (*name.split()[:1], name.strip("_`^|[]-"))
        return Line(
            message.key, author, aliases, minute, named, stems, self._scorer.describe(shape, common), Talk(author)
        )

    def _candidates(self, line: Line) -> tuple[list[Line], list[tuple[float, ...]]]:
        """Return the lines that it could follow, itself last, and how it relates to each."""
        me, recent = line.author, list(reversed(self._lines))
        mine = [each for each in recent if each.author == me]
        i_named = Counter(name for each in mine for name in each.named)
        named_me = Counter(each.author for each in recent if me in each.named)
        partners = next((each.named for each in mine if each.named), set())
        rarity = {
            stem: 1 / count for stem, count in Counter(s for each in recent for s in line.stems & each.stems).items()
        }

        candidates: list[Line] = []
        pairs: list[tuple[float, ...]] = []
        spoke, called_me, called = Counter[str](), Counter[str](), Counter[str]()
        for distance, other in enumerate(recent):
            them, talk = other.author, other.talk
            is_related = them == me or them in line.named or me in other.named
            if distance < 8 or (spoke[them] < 2 and distance < 30) or (is_related and spoke[them] < 8):
                shared = line.stems & other.stems
                candidates.append(other)
                pairs.append(
                    (
                        1,
                        # How far back it is.
                        distance == 0,
                        log1p(distance) / 2,
                        _span(line.minute - other.minute),
                        spoke[them] == 0,
                        log1p(spoke[them]),
                        spoke[me] == 0,
                        log1p(spoke[me]),
                        # Who names whom.
                        them == me,
                        them in line.named,
                        me in other.named,
                        not line.named.isdisjoint(other.named),
                        them in partners,
                        log1p(i_named[them]),
                        log1p(named_me[them]),
                        log1p(called[them]),
                        log1p(called_me[them]),
                        log1p(called_me.total()),
                        log1p(sum(spoke[name] for name in line.named)),
                        # What they are about.
                        log1p(len(shared)),
                        log1p(sum(rarity[stem] for stem in shared)),
                        len(shared) / (1 + min(len(line.stems), len(other.stems))),
                        log1p(sum(rarity.get(stem, 0) for stem in line.stems & talk.stems)),
                        # Its conversation so far.
                        other.answers is None,
                        other.answers == me,
                        other.answers == them,
                        other.answers in line.named,
                        log1p(len(other.answered_by)),
                        me in other.answered_by,
                        them in other.answered_by,
                        talk.last_key == other.key,
                        talk.starter == me,
                        talk.starter == them,
                        bool(mine) and talk is mine[0].talk,
                        not line.named.isdisjoint(talk.speakers),
                        log1p(talk.speakers[me]),
                        log1p(talk.speakers.total()) / 2,
                        log1p(len(talk.speakers)),
                    )
                )
            spoke[them] += 1
            called_me[them] += me in other.named
            if them == me:
                called.update(other.named)
        return [*candidates, line], [*pairs, (0,) * PAIR_SIZE]


SHAPE_SIZE = 20
PAIR_SIZE = 38


def _span(minutes: float) -> float:
    return log1p(abs(minutes)) / 2
