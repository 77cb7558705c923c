"""The whole `generate` command, models' loading included, on articles cut to 5,000 words."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.data import shared
from benchmarks.report import print_table

WORDS = 5000


def run() -> None:
    texts = (path.read_text("utf-8", "replace") for path in sorted(shared("data/cmu_qa/S09/data").glob("*/*.clean")))
    rows = []
    for text in [text for text in texts if len(text.split()) >= WORDS][:3]:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "article.txt")
            path.write_text(text.removesuffix(text.split(maxsplit=WORDS)[-1]), "utf-8")
            began = time.perf_counter()
            command = [Path(sys.executable).with_name("askedbefore"), "generate", path, "-n", "10", "--json"]
            printed = subprocess.run(command, capture_output=True, check=True).stdout
            rows.append([text.split("\n")[0], len(printed.splitlines()), time.perf_counter() - began])
    print_table("Ten questions from 5,000 words (target: 20 s)", ["article", "questions", "seconds"], rows)
