"""Questions on documents, from public sets and from our own, in one form."""

import csv
import json
import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.data import shared


@dataclass(frozen=True)
class Case:
    question: str
    document: str | Path
    """Markdown, or a file or folder."""
    evidence: Sequence[str] = ()
    """Words from each place that answers it. Empty if none does."""
    answers: Sequence[str] = ()
    """The right short answers."""
    sentences: Sequence[str] = ()
    """In a set for picking sentences, all the candidates. `evidence` then has the right ones."""

    def is_met_by(self, text: str) -> bool:
        return any(letters(each) in letters(text) for each in self.evidence)


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def sampled(cases: Sequence[Case], count: int) -> list[Case]:
    return random.Random(0).sample(cases, min(count, len(cases)))


def wikiqa(part: str) -> list[Case]:
    questions = defaultdict(list)
    for row in _rows(shared(f"data/wikiqa/WikiQA-{part}.tsv")):
        questions[row["QuestionID"]].append(row)
    return [
        picking(
            rows[0]["Question"],
            f"# {rows[0]['DocumentTitle']}",
            [row["Sentence"] for row in rows],
            [row["Sentence"] for row in rows if row["Label"] == "1"],
        )
        for rows in questions.values()
    ]


def selqa(part: str) -> list[Case]:
    return [
        picking(
            each["question"],
            f"# {each['article']}\n\n## {each['section']}",
            each["candidates"],
            [each["candidates"][n] for n in each["answers"]],
        )
        for each in json.loads(shared(f"data/selqa/selqa-ass-{part}.json").read_text("utf-8"))
    ]


def trecqa(part: str) -> list[Case]:
    """The questions that have both right and wrong candidates. The right ones come first in the file, so shuffle."""
    questions = defaultdict(list)
    with shared(f"data/trecqa/{part}.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            # This copy masks every number, years too.
            question, sentence = (_untokenised(row[name].replace("<num>", "1990")) for name in ("qtext", "atext"))
            questions[question].append((sentence, row["label"] == "1"))
    cases = []
    for question, rows in questions.items():
        sentences = random.Random(0).sample([text for text, _ in rows], len(rows))
        if 0 < len(right := [text for text, is_right in rows if is_right]) < len(rows):
            cases.append(Case(question, "# News\n\n" + "\n\n".join(sentences), right, sentences=sentences))
    return cases


def picking(question: str, headings: str, sentences: Sequence[str], right: Sequence[str]) -> Case:
    """The sentences make one text. One without a full stop, such as a caption, ends its paragraph."""
    text = "".join(each + (" " if each.rstrip('" )').endswith((".", "?", "!")) else "\n\n") for each in sentences)
    return Case(question, f"{headings}\n\n{text}", right, sentences=sentences)


def squad(name: str, *, dev: bool, whole_articles: bool) -> list[Case]:
    """Every third article, by its title's length, is for development."""
    cases = []
    for article in json.loads(shared(f"data/squad/{name}.json").read_text("utf-8"))["data"]:
        title, paragraphs = article["title"].replace("_", " "), article["paragraphs"]
        whole = "\n\n".join(each["context"] for each in paragraphs)
        for paragraph in paragraphs if (len(title) % 3 == 0) == dev else ():
            document = f"# {title}\n\n{whole if whole_articles else paragraph['context']}"
            for each in paragraph["qas"]:
                answers = [answer["text"] for answer in each["answers"]]
                cases.append(Case(each["question"], document, answers, answers))
    return cases


def cmu(year: str) -> list[Case]:
    """Each question once, with all the answers that students gave to it."""
    folder, answers = shared(f"data/cmu_qa/{year}"), defaultdict(list)
    for row in _rows(folder / "question_answer_pairs.txt", "latin-1"):
        if {"", "NULL"}.isdisjoint((row["Question"], row["Answer"], row["ArticleFile"])):
            answers[row["ArticleFile"], row["ArticleTitle"], row["Question"]].append(row["Answer"].strip(" .!"))
    return [
        Case(
            question,
            f"# {title.replace('_', ' ')}\n\n" + (folder / f"{file}.txt.clean").read_text("latin-1"),
            given,
            given,
        )
        for (file, title, question), given in answers.items()
    ]


def yes_or_no(case: Case) -> str | None:
    """What all who answered said, if it was yes or no."""
    said = {each.casefold() for each in case.answers} & {"yes", "no"}
    return said.pop() if len(said) == 1 else None


def home_made(questions: Path, document: Path) -> list[Case]:
    return [
        Case(row["question"], document, list(filter(None, row["evidence"].split(" || "))), [row["short"]])
        for row in _rows(questions)
    ]


def _rows(path: Path, encoding: str = "utf-8") -> list[dict[str, str]]:
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def _untokenised(text: str) -> str:
    text = re.sub(r"`` ?| ?''", '"', text).replace("-LRB- ", "(").replace(" -RRB-", ")")
    return re.sub(r" ([,.;:?!%]|'s\b|n't\b)", r"\1", text)
