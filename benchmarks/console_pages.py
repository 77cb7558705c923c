"""Time each page of the console over HTTP, with 100,000 threads and as many decisions from one year.

The data is random words and vectors, inserted in bulk. Try it is timed without a question.
The dashboard is timed over 30 days, the longest period that it offers.
"""

import random
import statistics
import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import httpx
import numpy as np
from sqlalchemy import insert

from actions.pipeline import Pipeline
from benchmarks.data import scratch_community
from benchmarks.report import print_table
from bot.console.queue import KINDS
from bot.console.server import running_console
from bot.console.sign_in import make_link
from knowledge.audit import OPERATOR
from knowledge.community import Community, ModelShelf
from knowledge.roles import appoint, person_of
from knowledge.tables.base import Base
from nlu.encoder import DIMENSIONS

THREADS = 100_000
TARGET_MS = 200
_CHATS = 5
_REPEATS = 5
_PAGES = [
    "/review",
    *(f"/review?kind={name}" for name in KINDS),
    "/log",
    "/log?q=absent",
    "/log?q=отсутствует",
    "/log?decision=answer&verdict=wrong&type=HUM",
    "/log?before=5000",
    "/entries",
    "/entries?q=word7",
    "/entries?q=word7+word12",
    "/entries?q=absent",
    "/entries?q=отсутствует",
    *(f"/entries?show={show}" for show in ("repeated", "unanswered", "taught", "retired")),
    "/entries?item=1",
    "/threads/5",
    "/dashboard",
    *("/teach", "/try", "/replay?chat=1", "/sources", "/uploads", "/export", "/audit"),
]


def run() -> None:
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        fill(community)
        with running_console(community, Pipeline(community), port=0) as address:
            people = (OPERATOR.key, "slack:OWNER", "slack:MODERATOR")
            timings = [_time_pages(community, address, person) for person in people]
    rows = [(page, *(f"{each[page][0]:.0f} ({each[page][1]:.0f})" for each in timings)) for page in _PAGES]
    title = f"Console pages, {THREADS:,} threads: median ms of {_REPEATS} (CPU ms). Target: under {TARGET_MS}"
    print_table(title, ("page", "operator", "owner", f"moderator of 1 chat in {_CHATS}"), rows)


def _time_pages(community: Community, address: str, person_key: str) -> dict[str, tuple[float, float]]:
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        client.post("/sign-in", data={"token": make_link(community, person_key).partition("=")[2]})

        def time_page(page: str) -> tuple[float, float]:
            started = time.perf_counter(), time.process_time()
            client.get(page).raise_for_status()
            return 1000 * (time.perf_counter() - started[0]), 1000 * (time.process_time() - started[1])

        runs = {page: zip(*(time_page(page) for _ in range(_REPEATS)), strict=True) for page in _PAGES}
    return {page: (statistics.median(wall), statistics.median(cpu)) for page, (wall, cpu) in runs.items()}


def fill(community: Community) -> None:
    tables: dict[str, list[dict[str, Any]]] = {table.name: [] for table in Base.metadata.sorted_tables}
    for name, row in _rows(community):
        tables[name].append(row)
    with community.database.write() as session:
        for name, rows in tables.items():
            if rows:
                session.connection().execute(insert(Base.metadata.tables[name]), rows)
        person_of(session, "slack:OWNER").is_owner = True
        appoint(session, "slack:MODERATOR", 1, "moderator")


def _rows(community: Community) -> Iterator[tuple[str, dict[str, Any]]]:
    chance, now = random.Random(0), community.clock()
    words = [f"word{number}" for number in range(5000)]
    vectors = np.random.default_rng(0).normal(0, DIMENSIONS**-0.5, (THREADS + 1, DIMENSIONS)).astype(np.float16)
    scores = {"threshold": 0.9, **{f"signal{number}": chance.random() for number in range(8)}}
    candidates = [{"thread_id": number, "score": chance.random()} for number in range(1, 11)]

    def text(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    for chat in range(1, _CHATS + 1):
        yield "sources", {"id": chat, "key": f"slack:C{chat}", "kind": "chat", "title": f"#chat-{chat}"}
        yield "chats", {"id": chat, "state": "approved"}
    entry_ids = [0]
    for n in range(1, THREADS + 1):
        chat, key, at = n % _CHATS + 1, str(n), now - timedelta(days=365 * (1 - n / THREADS))
        # A few questions are repeated very often, as in a real chat.
        earlier, luck, question = 1 + int((n - 1) * chance.random() ** 4), chance.random(), text(12)
        is_repeat = n > 1 and luck < 0.1
        entry_ids.append(entry_ids[earlier] if is_repeat else n)
        if not is_repeat:
            yield "entries", {"id": n}
        thread = {"source_id": chat, "key": key, "question": question, "asker_name": f"Member {n % 900}"}
        yield "threads", {"id": n, "entry_id": entry_ids[n], "asked_at": at, **thread}
        phrasing = {"encoder": "english", "vector": vectors[n].tobytes(), "words": b""}
        yield "phrasings", {"thread_id": n, "text": question, **phrasing}
        yield "messages", {"source_id": chat, "key": key, "conversation": key, "text": question, "sent_at": at}
        author = {"author_key": f"slack:U{n % 40}", "author_name": f"Expert {n % 40}", "score": chance.random() ** 0.5}
        held = {"held_for": "hedged" if n % 50 == 0 else None, "written_at": at + timedelta(hours=luck)}
        yield "answers", {"id": n, "thread_id": n, "key": key, "text": text(30), **author, **held}
        if n > 1 and luck < 0.13:
            state = "merged" if is_repeat else "proposed"
            yield "duplicates", {"thread_id": n, "original_id": earlier, "score": luck, "state": state}

        reason = "same_question" if is_repeat else "unsure" if luck < 0.25 else "nothing_similar"
        decided = {"outcome": "answer" if is_repeat else "silent", "reason": reason, "confidence": 1 - luck}
        best = {"thread_id": earlier, "answer_id": earlier, "scores": scores, "candidates": candidates}
        kind = {"act": "question", "fine_type": "DESC:manner", "form": "descriptive", "overheard": True}
        asked = {"chat_id": chat, "message_key": key, "decided_at": at, "text": question}
        yield "decisions", {"id": n, **asked, **decided, **best, **kind}
        if luck < 0.05:
            verdict = {"person_key": "slack:U1", "by_moderator": False, "is_right": luck > 0.01, "given_at": at}
            yield "verdicts", {"decision_id": n, **verdict}
        if is_repeat:
            sent = {"state": "unconfirmed" if luck < 0.001 else "sent", "created_at": at, "due_at": at}
            yield "outbox", {"key": key, "purpose": "answer", "decision_id": n, **sent}
        if luck > 0.9:
            change = {"person_key": "slack:OWNER", "summary": "Approved an answer", "steps": []}
            yield "audit", {"made_at": at, "source_id": chat, "thread_id": n, **change}
