"""Whether `serve` keeps up with one busy group: `python -m benchmarks.busy_chat [PER_SECOND [SECONDS]]`."""

import sys

from benchmarks.report import print_table
from benchmarks.serving import served

_THREADS, _ROWS = 10_000, 6


def run(per_second: int = 100, seconds: int = 180) -> None:
    rows, backlogs, every = [], [], seconds // _ROWS
    with served(_THREADS) as server:
        cpu = server.cpu_seconds()
        for second in server.talk(per_second, seconds):
            backlogs.append(server.backlog())
            if second % every == 0:
                before, cpu = cpu, server.cpu_seconds()
                latest, each = backlogs[-every:], 1000 * (cpu - before) / (every * per_second)
                rows.append((second, sum(latest) // every, max(latest), each, len(server.room.replies)))
    title = f"{per_second} messages a second, one in ten a question, {_THREADS:,} threads (target: no growing inbox)"
    print_table(title, ("until second", "mean inbox", "largest inbox", "CPU ms a message", "replies so far"), rows)


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
