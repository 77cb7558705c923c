"""From a Stack Exchange answer alone, does the generated question find the real one among the site's titles?"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from benchmarks.data import is_dev
from benchmarks.report import print_table
from knowledge.community import ModelShelf
from knowledge.generating import question_models
from knowledge.importers.html_text import html_text
from nlu.questions.asking import questions_for
from nlu.questions.english import stems
from nlu.questions.passages import Passage
from training.stack_exchange import sites

SAMPLE_PER_SITE = 75


@dataclass(frozen=True)
class Site:
    titles: list[str]
    answers: list[tuple[str, int]]
    """Accepted answers, each with the place of its question's title."""


def sampled_sites(size: int, *, dev: bool = False) -> Iterator[Site]:
    for posts, _ in sites():
        questions = [post for post in posts if post["PostTypeId"] == "1"]
        bodies = {post["Id"]: post.get("Body") for post in posts}
        accepted = [
            (body, number)
            for number, post in enumerate(questions)
            if (body := bodies.get(post.get("AcceptedAnswerId", ""))) and is_dev(post["Title"]) == dev
        ]
        random.Random(0).shuffle(accepted)
        yield Site([post["Title"] for post in questions], [(html_text(body), n) for body, n in accepted[:size]])


def question_word(question: str) -> str:
    """A title that opens with none, such as "Is…?" or "Storing beer", counts as "other"."""
    found = re.search(r"\b(?:what|which|who|when|where|why|how)\b", question.lower())
    return found[0].replace("which", "what") if found else "other"


def run(size: int = SAMPLE_PER_SITE, *, dev: bool = False) -> None:
    first, first_if_asked, from_text, same_word, shared_words = [], [], [], [], []
    with ModelShelf() as shelf:
        models = question_models(shelf)
        for site in sampled_sites(size, dev=dev):
            titles = models.encoder.encode(site.titles)
            for answer, number in site.answers:
                asked = questions_for(models, Passage(answer), 1)
                found = (models.encoder.encode([answer, *asked]) @ titles.T).argmax(axis=1) == number
                from_text.append(found[0])
                first.append(found[1:].any())
                for question in asked:
                    first_if_asked.append(found[1])
                    same_word.append(question_word(question) == question_word(site.titles[number]))
                    shared_words.append(np.isin(stems(question), stems(site.titles[number])).mean())
    rows = {
        "the real question comes first (target: 0.60); no question is a miss": first,
        "the same, where a question was written": first_if_asked,
        "baseline: the answer's own text as the query": from_text,
        "precision of the question word": same_word,
        "precision of the content words": shared_words,
    }
    print_table(
        "From an accepted answer to its question",
        ["measure", "share", "95% margin", "of"],
        [[name, np.mean(each), 1.96 * np.std(each) / len(each) ** 0.5, len(each)] for name, each in rows.items()],
    )
