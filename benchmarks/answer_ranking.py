"""Ranking the replies of a forum thread: SemEval-2017 Task 3, subtask A, as shipped and after fitting."""

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from benchmarks.data import add_source, scratch_community
from benchmarks.report import print_table
from benchmarks.semeval import TEST_A, TRAINING_A, ForumThread, official_map, read_threads
from knowledge.community import Community, ModelShelf
from knowledge.learning.fitting import fit_ranker
from knowledge.learning.forum import learn_topics
from knowledge.ranking import ranked
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Answer, Thread


def _stored_map(community: Community, source_id: int, threads: list[ForumThread]) -> float:
    query = select(Thread).where(Thread.source_id == source_id).options(selectinload(Thread.answers))
    with community.database.read() as session:
        order = {thread.key: [answer.key for answer in ranked(thread.answers)] for thread in session.scalars(query)}
    return official_map([key in each.good for key in order[each.topic.opening.key]] for each in threads)


def _learn(community: Community, name: str, threads: list[ForumThread]) -> int:
    source_id = add_source(community, SourceKind.FORUM, name)
    learn_topics(community, source_id, (each.topic for each in threads))
    return source_id


def run() -> None:
    test, training = read_threads(TEST_A), [each for name in TRAINING_A for each in read_threads(name)]
    rows = [("the given order", official_map([r.key in each.good for r in each.topic.replies] for each in test), "")]
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        test_id = _learn(community, "test", test)
        rows.append(("askedbefore, as shipped", _stored_map(community, test_id, test), 86.4))

        good = {key for each in training for key in each.good}
        answers = (
            select(Answer.id, Answer.key)
            .join(Thread)
            .where(Thread.source_id == _learn(community, "training", training))
        )
        with community.database.read() as session:
            good_ids = [id_ for id_, key in session.execute(answers) if key in good]
        fit_ranker(community, good_ids)
        rows.append(("askedbefore, fitted to the training part", _stored_map(community, test_id, test), 90.0))
    print_table("SemEval-2017 A", ("", "MAP", "target"), [*rows, ("the task's winner", 88.43, "")])
