"""Reply links and whole conversations in interleaved chat: the Ubuntu IRC logs of Kummerfeld et al. (2019)."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from benchmarks.data import scratch_community, shared
from benchmarks.report import print_table
from knowledge.community import ModelShelf
from knowledge.learning.conversations import place
from knowledge.learning.links import WINDOW
from knowledge.learning.messages import as_message
from knowledge.posts import Author, Post

_LINE = re.compile(r"\[(\d\d):(\d\d)\] +(?:<([^>]+)>|\* (\S+)) ?(.*)")


@dataclass(frozen=True)
class Log:
    name: str
    posts: list[Post]
    """The labelled lines and some before them, keyed by line number. Joins and quits are no posts."""
    links: dict[int, set[int]]
    """For each labelled line, the lines that it responds to: itself, if it starts a conversation."""


def logs(part: str) -> Iterator[Log]:
    for path in sorted(shared(f"data/irc/{part}").glob("*.annotation.txt")):
        links = defaultdict(set)
        for row in path.read_text().splitlines():
            earlier, later = sorted(map(int, row.split()[:2]))
            links[later].add(earlier)
        name = path.name.removesuffix(".annotation.txt")
        posts, now = [], datetime(2020, 1, 1, tzinfo=UTC)
        for number, line in enumerate(path.with_name(f"{name}.ascii.txt").read_text().split("\n")):
            if min(links) - 2 * WINDOW <= number <= max(links) and (match := _LINE.match(line)):
                # Some logs have a twelve-hour clock.
                now += timedelta(minutes=(int(match[1]) * 60 + int(match[2]) - now.hour * 60 - now.minute) % 720)
                nick = match[3] or match[4]
                posts.append(Post(str(number), Author(f"irc:{nick}", nick), match[5], now))
        yield Log(name, posts, dict(links))


def figures(part: str, guessed: Iterable[tuple[Log, Mapping[int, int]]]) -> tuple[float, float]:
    """Return link F1 and the F1 of exactly matching conversations, single lines aside, as the data's authors do."""
    gold_links, links, talks = set(), set(), set()
    for log, follows in guessed:
        gold_links |= {(log.name, line, parent) for line, parents in log.links.items() for parent in parents}
        roots, members = {}, defaultdict(set)
        for line in sorted(log.links):
            parent = follows.get(line, line)
            links.add((log.name, line, parent))
            roots[line] = roots.get(parent, parent)
            members[roots[line]].add(line)
        talks |= {(log.name, frozenset(lines)) for lines in members.values() if len(lines) > 1}
    rows = (row.split(":") for row in shared(f"data/irc/gold.{part}.clusters.txt").read_text().splitlines())
    gold_talks = {(name, frozenset(map(int, lines.split()))) for name, lines in rows if len(lines.split()) > 1}
    return _f1(links, gold_links), _f1(talks, gold_talks)


def _f1(guessed: set, gold: set) -> float:
    return 2 * len(guessed & gold) / (len(guessed) + len(gold))


def run(part: str = "test") -> None:
    previous, product = [], []
    with ModelShelf() as shelf, scratch_community(shelf) as community, community.database.read() as session:
        for log in logs(part):
            messages = [as_message(post, 0) for post in log.posts]
            place(session, messages, {})
            product.append((log, {int(each.key): int(each.follows) for each in messages if each.follows}))
            numbers = [int(post.key) for post in log.posts]
            previous.append((log, dict(zip(numbers[1:], numbers, strict=False))))
    rows = [
        ("the previous message", *figures(part, previous)),
        ("askedbefore", *figures(part, product)),
        ("target", 0.72, 0.38),
    ]
    print_table(f"Ubuntu IRC, {part}", ("", "reply-link F1", "exact-conversation F1"), rows)
