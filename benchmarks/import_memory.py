"""Peak memory and time of importing an invented Telegram export, each size in a process of its own.

`IMPORT_MESSAGES=100000,1000000` sets the sizes of the whole import, which runs the models and is slow.
"""

import json
import multiprocessing
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.data import scratch_community
from benchmarks.report import print_table
from bot.importing import import_paths
from knowledge.community import ModelShelf
from knowledge.importers.formats import read_paths
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Spool

_VERBS = "install reset export rename back-up share upgrade schedule restore delete merge encrypt".split()
_THINGS = "account invoice cluster dashboard connector token workspace report snapshot webhook plugin".split()
_PLACES = "Windows Android Docker Kubernetes macOS staging production Postgres Firefox the-cloud".split()
_TALK = [
    "Good morning everyone",
    "The new {thing} page looks great",
    "I moved my {thing} to {place} last week and it has been fine so far",
    "lol",
    "We are meeting on Thursday to talk about the {thing}",
]


def run() -> None:
    whole_sizes = [int(size) for size in os.environ.get("IMPORT_MESSAGES", "2000").split(",")]
    steps = [("read and spool", _read, size) for size in (100_000, 1_000_000)]
    steps += [("whole import", _import, size) for size in whole_sizes]
    print_table(
        "Importing chat history (targets: flat memory; a whole import of 100,000 messages in 480 s)",
        ("step", "messages", "file, MB", "peak memory without Rasa's process, MB", "seconds", "CPU seconds"),
        ((name, f"{size:,}", *measure(step, size)) for name, step, size in steps),
    )


def measure(step: Callable[[Path], None], size: int) -> tuple[int, ...]:
    with tempfile.TemporaryDirectory() as folder:
        export = Path(folder, "result.json")
        with export.open("w", encoding="utf-8") as file:
            file.write('{"name": "Invented", "type": "private_supergroup", "id": 1, "messages": [')
            file.writelines("," * (message["id"] != 1) + json.dumps(message) for message in _messages(size))
            file.write("]}")
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            return export.stat().st_size // 10**6, *process.submit(_timed, step, export).result()


def _messages(size: int) -> Iterator[dict[str, object]]:
    """One message in ten asks, the next answers, the next thanks, and the rest is talk."""
    chance = random.Random(0)
    for number in range(1, size + 1):
        person, reply = chance.randrange(5000), {"reply_to_message_id": number - 1}
        if number % 10 == 1:
            verb, thing, place = (chance.choice(words) for words in (_VERBS, _THINGS, _PLACES))
            asker, reply, text = person, {}, f"How do I {verb} the {thing} on {place} with error E{number}?"
        elif number % 10 == 2:
            text = f"Open Settings, pick the {thing} and choose {verb}. On {place} it needs admin rights."
        elif number % 10 == 3:
            person, text = asker, "Thanks, that worked!"
        else:
            reply, text = {}, chance.choice(_TALK).format(thing=thing, place=place)
        sender = {"from": f"Member {person}", "from_id": f"user{person + 1}"}
        sent = {"date_unixtime": str(1_600_000_000 + 60 * number)}
        words = {"text": text, "text_entities": [{"type": "plain", "text": text}]}
        yield {"id": number, "type": "message", **sent, **sender, **reply, **words}


def _timed(step: Callable[[Path], None], export: Path) -> tuple[int, ...]:
    start = time.perf_counter()
    step(export)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return peak // 10**6, round(time.perf_counter() - start), round(time.process_time())


def _read(export: Path) -> None:
    with closing(Spool()) as spool:
        read_paths([export], spool, ImportOptions())
        for source in spool.sources.values():
            assert sum(1 for _ in spool.items(source)) == spool.count(source)


def _import(export: Path) -> None:
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        import_paths(community, [export])
