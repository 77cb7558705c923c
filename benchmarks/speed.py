"""Importing 10,000 threads, deciding in a running process, and a cold `ask`."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from actions.pipeline import Pipeline
from benchmarks.asking import import_faq
from benchmarks.data import scratch_community
from benchmarks.faq_sets import read_rows
from benchmarks.report import print_table
from knowledge.audience import operator_audience
from knowledge.community import ModelShelf
from knowledge.decision import Question
from knowledge.decision_log import log_decision

THREADS, QUERIES = 10_000, 300


def run() -> None:
    titles = [row["title"] for row in read_rows("stackexchange/travel-titles/questions.csv")]
    stored, later = titles[:THREADS], titles[THREADS:]
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        started = time.perf_counter()
        import_faq(community, [(title, title) for title in stored])
        importing = time.perf_counter() - started

        pipeline, encoder = Pipeline(community), community.models.encoder
        with community.database.read() as session:
            audience = operator_audience(session)

        def milliseconds(text: str) -> float:
            started, question = time.perf_counter(), Question(text, audience)
            decision = pipeline.decide(question)
            with community.database.write() as session:
                log_decision(session, question, decision, community.clock())
            return 1000 * (time.perf_counter() - started)

        milliseconds(stored[0])
        joined = (" ".join(later[start : start + 4]) for start in range(0, len(later), 4))
        long = [text for text in joined if 50 <= len(encoder.tokens(text)) <= 64][:QUERIES]
        rows = [
            [name, *(f"{each:.0f}" for each in np.percentile([milliseconds(text) for text in texts], [50, 95]))]
            for name, texts in (("titles", later[-QUERIES:]), ("50 to 64 tokens", long))
        ]

        cold = []
        for text in later[:5]:
            started = time.perf_counter()
            command = [Path(sys.executable).with_name("askedbefore"), "ask", text]
            subprocess.run(
                command, env=os.environ | {"ASKEDBEFORE_HOME": str(community.home)}, check=True, capture_output=True
            )
            cold.append(time.perf_counter() - started)

    print_table(
        f"A logged decision among {THREADS} threads (target: p95 of 150 ms)", ["questions", "p50, ms", "p95, ms"], rows
    )
    print(f"\nCold ask: {np.median(cold):.1f} s (target: 6 s). Import: {THREADS / importing:.0f} FAQ entries a second.")
