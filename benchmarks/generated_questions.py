"""The share of generated questions that a model judged good, by benchmarks/sets/question_rubric.md.

`python -m benchmarks.generated_questions` writes the questions anew, with empty judgements.
"""

import csv
import subprocess
import tempfile
import time
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path

import numpy as np
from uv import find_uv_bin

from benchmarks.data import SETS, shared
from benchmarks.report import print_table
from knowledge.community import ModelShelf
from knowledge.generating import passages_in, question_models
from nlu.questions.generating import generate
from nlu.questions.question import QuestionKind

JUDGED = SETS / "generated_questions.tsv"
CRITERIA = ("fluent", "answerable", "right")
# Set 4 is left out: S08, on which the generator was developed, has the same subjects.
ARTICLES = [
    f"set{part}/a{number}" for part, count in {1: 3, 2: 2, 3: 3, 5: 2}.items() for number in range(1, count + 1)
]
PACKAGES = ("yapf==0.43.0", "bump2version==1.0.1", "python-decouple==3.8", "vulture==2.14", "docopt==0.6.2")


def documents(folder: Path) -> Iterator[tuple[str, str, Path]]:
    """Yield the group, title and file of the CMU S09 articles, and of the packages' descriptions."""
    for name in ARTICLES:
        text = shared(f"data/cmu_qa/S09/data/{name}.txt.clean").read_text("utf-8", errors="replace")
        path = folder / f"{name.replace('/', '-')}.txt"
        path.write_text(text, "utf-8")
        yield "article", text.split("\n")[0].strip(), path
    subprocess.run([find_uv_bin(), "pip", "install", "-q", "--no-deps", "--target", folder, *PACKAGES], check=True)
    for package in sorted(distributions(path=[str(folder)]), key=lambda package: package.name):
        is_markdown = "markdown" in package.metadata.get("Description-Content-Type", "")
        path = folder / f"{package.name}.{'md' if is_markdown else 'rst'}"
        path.write_text(package.metadata["Description"], "utf-8")
        yield "technical", package.name, path


def write_questions() -> None:
    with ModelShelf() as shelf, tempfile.TemporaryDirectory() as folder, JUDGED.open("w", encoding="utf-8") as file:
        table = csv.writer(file, delimiter="\t", lineterminator="\n")
        table.writerow(["group", "title", "kind", "question", "answer", "source", "passage", *CRITERIA, "note"])
        for group, title, path in documents(Path(folder)):
            began, passages = time.process_time(), passages_in(path)
            questions = generate(question_models(shelf), passages, 10)
            for each in questions:
                place = passages.index(each.claim.passage)
                around = " ".join(f"{near.heading}: {near.text}" for near in passages[max(0, place - 1) : place + 1])
                row = [group, title, each.kind, each.text, each.answer, each.claim.source, " ".join(around.split())]
                table.writerow([*row, "", "", "", ""])
            print(f"{title}: {len(questions)} questions in {time.process_time() - began:.0f} CPU seconds", flush=True)


def run() -> None:
    with JUDGED.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    parts = {"all": rows} | {
        name: [row for row in rows if name in (row["group"], row["kind"])]
        for name in ("article", "technical", *QuestionKind)
    }
    marks = {name: np.array([[row[each] == "1" for each in CRITERIA] for row in part]) for name, part in parts.items()}
    print_table(
        "Generated questions, model-labelled (target: 0.90 good)",
        ["questions", "count", *CRITERIA, "good"],
        [[name, len(each), *each.mean(axis=0), each.all(axis=1).mean()] for name, each in marks.items()],
    )


if __name__ == "__main__":
    write_questions()
