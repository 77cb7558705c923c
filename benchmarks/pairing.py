"""Finding the answer in a real chat thread: 150 model-labelled threads, learned as an import would learn them."""

import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from sqlalchemy import select

from benchmarks.data import SETS, add_source, scratch_community, shared
from benchmarks.report import print_table
from benchmarks.slack_chats import read_channel
from knowledge.community import Community, ModelShelf
from knowledge.importers.slack_text import slack_post
from knowledge.learning.chat import learn_posts
from knowledge.posts import Post
from knowledge.ranking import ranked, trusted
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Answer, Thread


def _threads() -> Iterator[tuple[str, list[Post], set[str]]]:
    """Yield each thread's community, its question and replies, and the keys of its answers."""
    racket = read_channel("racket-2018.xml")
    with (SETS / "thread_answers.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            key, (community, _, channel) = row["question"], row["file"].partition("/")
            if channel:
                posts = [post for post in _olake(channel) if key in (post.key, post.thread_key)]
            else:
                talk = racket[int(key)][1]
                posts = [replace(post, thread_key=key) for post, each in racket[int(key) :] if each == talk]
            yield community, posts, set(row["answers"].split())


def _olake(channel: str) -> list[Post]:
    days = shared(f"samples/slack-export/olake-help-2026/{channel}").glob("*.json")
    messages = {message["ts"]: message for day in days for message in json.loads(day.read_text())}
    return [post for _, message in sorted(messages.items()) if (post := slack_post(message, lambda _: None))]


def score_thread(community: Community, posts: list[Post], good: set[str]) -> tuple[bool, ...]:
    source_id = add_source(community, SourceKind.CHAT, posts[0].key)
    learn_posts(community, source_id, posts)
    start = next(number for number, post in enumerate(posts) if post.author != posts[0].author)
    first = [post.key for post in takewhile(lambda post: post.author == posts[start].author, posts[start:])]
    with community.database.read() as session:
        thread = session.scalar(select(Thread).where(Thread.source_id == source_id, Thread.key == posts[0].key))
        best = ranked(thread.answers)[0] if thread and thread.answers else None
        is_offered = bool(best and session.scalar(select(Answer.id).where(Answer.id == best.id, trusted())))
    quoted = best.message_keys if best else [None]
    is_right = not good.isdisjoint(quoted)
    return (
        first[0] in good,
        not good.isdisjoint(first),
        quoted[0] in good,
        is_right,
        is_offered,
        is_offered and is_right,
    )


def run() -> None:
    results = defaultdict(list)
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        for name, posts, good in _threads():
            results[name].append(score_thread(community, posts, good))
    results["all (target 0.80)"] = [row for rows in results.values() for row in rows]
    table = []
    for name, rows in results.items():
        *shares, offered, rightly = (sum(column) / len(rows) for column in zip(*rows, strict=True))
        table.append((name, len(rows), *shares, offered, rightly / max(offered, 1e-9)))
    header = (
        "",
        "threads",
        "first reply",
        "with its continuations",
        "quote starts with an answer",
        "P@1: quote holds one",
    )
    print_table("Pairing questions with answers", (*header, "offered", "right when offered"), table)
