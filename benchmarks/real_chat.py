"""Replay real help channels in `auto` mode, in time order, and print every reply to be read."""

from dataclasses import replace

from sqlalchemy import select

from actions.pipeline import Pipeline
from benchmarks.data import add_source, scratch_community, shared
from benchmarks.slack_chats import read_channel
from bot.importing import import_paths
from bot.replay import replay
from knowledge.community import Community, ModelShelf
from knowledge.learning.chat import learn_posts
from knowledge.store import batches
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Answer, Thread
from nlu.focus import headline

_ALL_DAYS = 10_000


def read_out(name: str, community: Community) -> None:
    with community.database.read() as session:
        chats = session.scalars(select(Thread.source_id).distinct()).all()
        replays = [replay(community, Pipeline(community), chat, lambda *_: None, _ALL_DAYS) for chat in chats]
        remarks = [remark for each in replays for remark in each.at(each.threshold)]
        print(f"\n{name}: {len(remarks)} replies to {sum(each.questions for each in replays)} questions")
        for remark in remarks:
            asked, answer = session.get_one(Thread, remark.thread_id), session.get_one(Answer, remark.answer_id)
            print(f"\n  {remark.confidence:.2f} {headline(asked.question)}")
            print(f"  was: {headline(answer.thread.question)}\n  said: {answer.text[:300]!r}")


def run() -> None:
    with ModelShelf() as shelf:
        with scratch_community(shelf) as community:
            import_paths(community, [shared("samples/slack-export/olake-help-2026")])
            read_out("OLake", community)
        with scratch_community(shelf) as community:
            chat = add_source(community, SourceKind.CHAT)
            for year in ("2017", "2018"):
                posts = [replace(post, key=f"{year}:{post.key}") for post, _ in read_channel(f"racket-{year}.xml")]
                for batch in batches(posts, 1000):
                    learn_posts(community, chat, batch)
            read_out("Racket, 2017 and 2018", community)
