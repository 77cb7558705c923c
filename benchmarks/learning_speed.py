"""How fast chat is learned: real IRC and Slack messages, with no reply links, in an import's batches and live."""

import resource
import time
from dataclasses import replace
from datetime import timedelta
from itertools import chain, islice

import numpy as np

from benchmarks.data import add_source, scratch_community
from benchmarks.irc import logs
from benchmarks.report import print_table
from benchmarks.slack_chats import read_channel
from knowledge.community import ModelShelf
from knowledge.learning.chat import learn_posts
from knowledge.store import batches
from knowledge.tables.sources import SourceKind

_LIVE = 100


def run(count: int = 100_000) -> None:
    slack = (post for post, _ in read_channel("racket-2018.xml"))
    irc = (
        replace(post, key=f"{log.name}/{post.key}", sent_at=post.sent_at + timedelta(days=3 * number))
        for number, log in enumerate(logs("train"))
        for post in log.posts
    )
    posts = chain(islice(slack, count // 10), irc)
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        source_id = add_source(community, SourceKind.CHAT)
        live, learned = [], 0
        started = time.perf_counter()
        for batch in batches(islice(posts, count), 500):
            learn_posts(community, source_id, batch)
            learned += len(batch)
        minutes = (time.perf_counter() - started) / 60 * 100_000 / learned
        for post in [replace(post, key=f"live/{post.key}") for post in batch[-_LIVE:]]:
            started = time.perf_counter()
            learn_posts(community, source_id, [replace(post, sent_at=post.sent_at + timedelta(hours=6))])
            live.append(1000 * (time.perf_counter() - started))
    rows = [
        (f"minutes per 100,000 messages, over {learned:,}", minutes, 8),
        ("one live message, p95 ms", float(np.percentile(live, 95)), ""),
        ("peak memory, MB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, ""),
    ]
    print_table("Learning from chat", ("", "askedbefore", "target"), rows)
