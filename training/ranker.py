"""Train knowledge/learning/ranker.json: `python -m training.ranker`, after `training.moves`.

Stack Exchange teaches it an answer from a comment, with nobody's labelling. The Ubuntu IRC conversations in
training/data/irc_answers.tsv, which are model-labelled, teach it how that looks in a chat,
and invented threads how it looks in a forum.
"""

import csv
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.irc import logs
from knowledge.community import Models, ModelShelf
from knowledge.learning.exchanges import exchanges
from knowledge.learning.forum import Topic, as_messages
from knowledge.learning.messages import as_message
from knowledge.learning.ranker import WEIGHTS, Example, Ranker
from knowledge.learning.reading import read
from knowledge.learning.signals import CUE_SLOTS, signals
from knowledge.posts import Author, Post
from knowledge.tables.messages import Message
from nlu.catalog import ENCODERS
from nlu.encoder import DIMENSIONS
from training.stack_exchange import Row, opening_of, sites

DATA = Path(__file__).parent / "data"
Labelled = tuple[list[Message], set[str]]

_LINK = re.compile(r"https?://\S+")  # The answers lose theirs with their markup.
_TOPICS_A_SITE = 80


def chats() -> Iterator[Labelled]:
    with (DATA / "irc_answers.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for log in logs("train"):
        for row in (row for row in rows if row["log"] == log.name):
            posts: dict[int, Post] = {}
            for post in log.posts:
                if post.key == row["question"] or max(log.links.get(int(post.key), [0])) in posts:
                    posts[int(post.key)] = replace(post, thread_key=row["question"])
            names = {post.author.name for post in posts.values()}
            yield [as_message(_with_mention(post, names), 0) for post in posts.values()], set(row["answers"].split())


def _with_mention(post: Post, names: set[str]) -> Post:
    first, _, rest = post.text.partition(" ")
    name = first.rstrip(":,")
    return replace(post, text=f"@{name} {rest}", mentions=(f"irc:{name}",)) if name in names else post


def topics(rng: random.Random) -> Iterator[Labelled]:
    """Lay a question's answers and all its comments out in time order, as a forum would have them."""
    for posts, comments in sites():
        answers, remarks = defaultdict(list), defaultdict(list)
        for post in posts:
            answers[post.get("ParentId")].append(post)
        for comment in comments:
            remarks[comment["PostId"]].append(comment)
        questions = [post for post in posts if post["PostTypeId"] == "1" and len(answers[post["Id"]]) > 1]
        for question in rng.sample(questions, _TOPICS_A_SITE):
            own = answers[question["Id"]]
            replies = [_post(f"a{post['Id']}", post, opening_of(post, rng.choice((20, 100, 300)))) for post in own]
            replies += [
                _post(f"c{each['Id']}", each, _LINK.sub("", each["Text"]))
                for post in (question, *own)
                for each in remarks[post["Id"]]
            ]
            replies.sort(key=lambda post: post.sent_at)
            topic = Topic(question["Title"], _post("q", question, opening_of(question, 200)), tuple(replies[:10]))
            yield as_messages(topic, 0), {f"a{post['Id']}" for post in own if int(post["Score"]) >= 0}


def invented() -> Iterator[Labelled]:
    for thread in (DATA / "forum_threads.txt").read_text().split("\nQ ")[1:]:
        lines = [re.fullmatch(r"([+-] )?(\w+): (.*)", line).groups() for line in thread.splitlines()]
        opening, *replies = (Post(str(n), Author(name, name), text, None) for n, (_, name, text) in enumerate(lines))
        title, body = opening.text.split(" | ")
        topic = Topic(title, replace(opening, text=body), tuple(replies))
        yield as_messages(topic, 0), {str(number) for number, line in enumerate(lines) if line[0] == "+ "}


def _post(key: str, row: Row, text: str) -> Post:
    user = row.get("OwnerUserId") or row.get("UserId")
    sent_at = datetime.fromisoformat(row["CreationDate"]).replace(tzinfo=UTC)
    return Post(key, Author(f"se:{user}", None) if user else None, text, sent_at)


def examples(labelled: list[Labelled], models: Models) -> list[Example]:
    read(models, [message for messages, _ in labelled for message in messages], find_questions=False)
    found = []
    for messages, good in labelled:
        messages[0].asks = 1.0
        for exchange in (each for each in exchanges(messages)[:1] if each.replies):
            labels = [any(each.message.key in good for each in reply.readings) for reply in exchange.replies]
            found.append((exchange, labels))
    return found


def main() -> None:
    labelled = [*chats(), *topics(random.Random(0)), *invented(), *invented()]
    rankers = {}
    with ModelShelf() as shelf:
        for name in ENCODERS:
            found = examples(labelled, shelf.get(name))
            blank = Ranker(name, 0, dict.fromkeys(signals(found[0][0])[0], 0), [0] * DIMENSIONS, [0] * CUE_SLOTS)
            rankers[name] = asdict(blank.fit(found))
    WEIGHTS.write_text(json.dumps(rankers, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
