"""Is it a question? On NPS Chat and on 500 model-labelled Slack messages, beside "it has a question mark"."""

import csv
import html
import re
from contextlib import closing
from zipfile import ZipFile

import numpy as np
from lxml import etree
from sklearn.metrics import precision_recall_fscore_support

from benchmarks.data import SETS, shared
from benchmarks.report import print_table
from nlu.catalog import ENCODERS
from nlu.classifier import Classifier
from nlu.encoder import Encoder
from nlu.labels import Act


def nps_chat() -> list[tuple[str, bool]]:
    """Return what people posted, without the chat's own notices and with the corpus's user ids as mentions."""
    with ZipFile(shared("data/nps_chat/nps_chat.zip")) as archive:
        files = [etree.fromstring(archive.read(name)) for name in archive.namelist() if name.endswith(".xml")]
    return [
        (re.sub(r"[\d-]+\w*User\d+", "@Sam", post.text or ""), post.get("class") in ("whQuestion", "ynQuestion"))
        for file in files
        for post in file.iter("Post")
        if post.get("class") != "System"
    ]


def slack_messages(name: str) -> list[str]:
    messages = etree.parse(shared(f"data/slack_chats/{name}")).iter("message")
    return [html.unescape(re.sub(r"<(@\w+|http[^>|]+)[^>]*>", r"\1", each.findtext("text") or "")) for each in messages]


def slack() -> list[tuple[str, bool]]:
    texts = slack_messages("racket-2018.xml")
    with (SETS / "slack_questions.tsv").open(encoding="utf-8") as file:
        return [(texts[int(row["index"])], row["is_question"] == "1") for row in csv.DictReader(file, delimiter="\t")]


def run() -> None:
    for title, labelled in (("NPS Chat", nps_chat()), ("Slack", slack())):
        texts = [text for text, _ in labelled]
        truth = np.array([label for _, label in labelled])
        marked = np.array(["?" in text for text in texts])
        guesses = {"has a question mark": marked}
        for name in ENCODERS:
            with closing(Classifier(Encoder(name))) as classifier:
                results = classifier.acts(texts)
            guesses[name] = np.array([result.act is Act.QUESTION for result in results])
        print_table(
            f"Is it a question? {title}: {len(texts)} messages, {truth.sum()} questions, "
            f"{truth[~marked].sum()} of them without a mark. The target is F1 0.90.",
            ["method", "precision", "recall", "F1", "no mark: precision", "no mark: recall", "no mark: F1"],
            [
                [name, *_scores(truth, guess), *_scores(truth[~marked], guess[~marked])]
                for name, guess in guesses.items()
            ],
        )


def _scores(truth: np.ndarray, guess: np.ndarray) -> list[float]:
    return [
        float(score) for score in precision_recall_fscore_support(truth, guess, average="binary", zero_division=0)[:3]
    ]
