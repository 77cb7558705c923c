"""The memory of `serve` with Rasa under steady traffic: `python -m benchmarks.soak [SECONDS [THREADS]]`."""

import sys

import numpy as np

from benchmarks.report import print_table
from benchmarks.serving import served

_PER_SECOND, _ROWS = 10, 10


def run(seconds: int = 1200, threads: int = 100_000) -> None:
    with served(threads) as server:
        samples = np.array([(at, server.megabytes(), server.backlog()) for at in server.talk(_PER_SECOND, seconds)])
    rows = [[round(value) for value in part.max(axis=0)] for part in np.array_split(samples, _ROWS)]
    title = f"{threads:,} threads, {_PER_SECOND} messages a second (target: under 1,000 MB, and flat)"
    print_table(title, ("until second", "most resident MB", "largest inbox"), rows)
    times, megabytes, _ = samples[len(samples) // 2 :].T
    print(f"\nIn the second half, memory changes by {60 * np.polyfit(times, megabytes, 1)[0]:+.2f} MB a minute.")


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
