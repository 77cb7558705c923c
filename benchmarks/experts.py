"""Replay a Stack Exchange site in time order: do the top 3 experts include someone who did answer?"""

from collections import Counter
from datetime import timedelta

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from actions.executor import Executor
from actions.find_expert import FindExpert
from benchmarks.data import scratch_community, shared
from benchmarks.report import print_table
from bot.importing import import_paths
from knowledge.audience import operator_audience
from knowledge.community import Community, ModelShelf
from knowledge.decision import Question
from knowledge.tables.threads import Thread

SITES = {"beer (dev)": "beer.stackexchange.com.7z", "quantumcomputing (test)": "quantumcomputing-2018"}
_WARM_UP = 50


def replay(community: Community) -> tuple[int, float, float, float]:
    """Only earlier answers count. Their votes and accept marks are the dump's final ones, which carry no date."""
    with community.database.read() as session:
        audience = operator_audience(session)
        threads = session.scalars(select(Thread).order_by(Thread.asked_at).options(selectinload(Thread.answers))).all()
    answers = [(each.written_at, each.author_key) for thread in threads for each in thread.answers if each.author_key]
    executor, hits = Executor(FindExpert(community)), []
    for thread in threads[_WARM_UP:]:
        now = thread.asked_at
        if not (answerers := {each.author_key for each in thread.answers} - {None, thread.asker_key}):
            continue
        experts = executor.run("action_find_expert", {"question": Question(thread.question, audience, as_of=now)})
        ever = Counter(key for time, key in answers if time < now)
        lately = Counter(key for time, key in answers if now - timedelta(days=30) < time < now)
        rankings = (
            [each.key for each in experts["experts"]],
            [key for key, _ in ever.most_common()],
            sorted(ever, key=lambda key: (-lately[key], -ever[key])),
        )
        tops = ([key for key in ranking if key != thread.asker_key][:3] for ranking in rankings)
        hits.append([not answerers.isdisjoint(top) for top in tops])
    ours, most_active, most_active_lately = np.mean(hits, axis=0).tolist()
    return len(hits), ours, most_active, most_active_lately


def run() -> None:
    rows = []
    with ModelShelf() as shelf:
        for name, path in SITES.items():
            with scratch_community(shelf) as community:
                import_paths(community, [shared(f"data/stackexchange/{path}")])
                rows.append((name, *replay(community)))
    header = ("site", "questions", "askedbefore", "most active", "most active in 30 days")
    print_table("An answerer among the top 3 (target: beat most active)", header, rows)
