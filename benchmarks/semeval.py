"""SemEval-2016/17 Task 3, the Qatar Living forum: its XML as topics, and the official MAP."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from lxml import etree

from benchmarks.data import shared
from knowledge.learning.forum import Topic
from knowledge.posts import Author, Post

TRAINING_A = (
    "2015/SemEval2015-Task3-CQA-QL-train-reformatted-excluding-2016-questions-cleansed.xml",
    "2015/SemEval2015-Task3-CQA-QL-dev-reformatted-excluding-2016-questions-cleansed.xml",
    "2016/SemEval2016-Task3-CQA-QL-train-part2-subtaskA.xml",
    "2016/SemEval2016-Task3-CQA-QL-dev-subtaskA.xml",
    "2016/SemEval2016-Task3-CQA-QL-test-subtaskA.xml",
)
"""What the 2017 task gave its teams to train on, less 2016's first training part, which we lack."""
TEST_A = "2017/SemEval2017-task3-English-test-subtaskA.xml"


@dataclass(frozen=True)
class ForumThread:
    topic: Topic
    good: frozenset[str]
    """Subtask A: the keys of the replies that answer this thread's question."""
    is_relevant: bool
    """Subtask B: whether it asks what the new question does."""
    good_for_new: frozenset[str]
    """Subtask C: the keys of the replies that answer the new question."""


@dataclass(frozen=True)
class NewQuestion:
    key: str
    subject: str
    body: str
    related: list[ForumThread]
    """In the search engine's order."""


def read_threads(name: str) -> list[ForumThread]:
    return [_thread(element) for element in _elements(name, "Thread")]


def read_new_questions(name: str) -> list[NewQuestion]:
    questions: dict[str, NewQuestion] = {}
    for element in _elements(name, "OrgQuestion"):
        key, subject, body = element.get("ORGQ_ID"), element.findtext("OrgQSubject"), element.findtext("OrgQBody")
        questions.setdefault(key, NewQuestion(key, subject, body, [])).related.append(_thread(element.find("Thread")))
    return list(questions.values())


def official_map(rankings: Iterable[Sequence[bool]]) -> float:
    """Take each question's items, best first, as relevant or not. Only the top ten count, and none there scores 0."""
    precisions = []
    for ranking in rankings:
        ranks = [rank for rank, is_relevant in enumerate(ranking[:10], 1) if is_relevant]
        precisions.append(sum(found / rank for found, rank in enumerate(ranks, 1)) / max(1, len(ranks)))
    return 100 * sum(precisions) / len(precisions)


def _elements(name: str, tag: str) -> Iterator[etree._Element]:
    return etree.parse(shared(f"data/semeval/{name}")).iter(tag)


def _thread(element: etree._Element) -> ForumThread:
    question, comments = element.find("RelQuestion"), element.findall("RelComment")
    opening = _post(question, "RELQ", question.findtext("RelQBody"))
    replies = tuple(_post(comment, "RELC", comment.findtext("RelCText")) for comment in comments)
    good, good_for_new = (
        frozenset(comment.get("RELC_ID") for comment in comments if comment.get(label) == "Good")
        for label in ("RELC_RELEVANCE2RELQ", "RELC_RELEVANCE2ORGQ")
    )
    is_relevant = question.get("RELQ_RELEVANCE2ORGQ") in ("PerfectMatch", "Relevant")
    return ForumThread(Topic(question.findtext("RelQSubject"), opening, replies), good, is_relevant, good_for_new)


def _post(element: etree._Element, prefix: str, text: str) -> Post:
    user, name, date = (element.get(f"{prefix}_{field}") for field in ("USERID", "USERNAME", "DATE"))
    # Everyone who was not signed in shares one id.
    author = None if name == "anonymous" else Author(f"ql:{user}", name or None)
    sent_at = datetime.fromisoformat(date).replace(tzinfo=UTC) if date else None
    return Post(element.get(f"{prefix}_ID"), author, text, sent_at)
