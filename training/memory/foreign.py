"""Help questions, chat and encyclopedia text, which the network must leave to others."""

import json
import random
import re
from collections.abc import Iterator, Sequence

from benchmarks.data import shared
from nlu.memory.sentence import parse
from nlu.sentences import sentences
from training.communities import read_communities
from training.memory.lessons import FOREIGN, Ask, Lesson

# With these the network would learn to tell a story by its style, and real stories do not have the generator's.
_LIKE_A_STORY = re.compile(r"where('s| is| are| was| were)( \S+){1,4}$|who has", re.IGNORECASE)
_MOST_WORDS = 30
_STATEMENTS = 4


def foreign_lessons(rng: random.Random) -> list[Lesson]:
    lessons = []
    for question, texts in _questions(rng):
        asked = parse(question)
        if not asked.names or len(asked.words) > 18 or _LIKE_A_STORY.match(question):
            continue
        shared_names = {
            text: len(parse(text).names & asked.names) for text in texts if len(text.split()) <= _MOST_WORDS
        }
        closest = sorted(shared_names, key=shared_names.__getitem__, reverse=True)[:_STATEMENTS]
        if closest and shared_names[closest[0]]:
            statements = [text for text in rng.sample(closest, len(closest)) if parse(text).words]
            ask = Ask(question, [statements.index(closest[0])], [FOREIGN], is_decoy=True)
            lessons.append(Lesson(statements, [ask], None))
    return lessons


def _questions(rng: random.Random) -> Iterator[tuple[str, Sequence[str]]]:
    for community in read_communities() + read_communities("desks"):
        for entry in community.entries:
            for question in (entry.question, *entry.rewordings, *entry.near_misses):
                yield question, sentences(entry.answer) + sentences(rng.choice(community.entries).answer)
    for row in json.loads(shared("data/selqa/selqa-ass-dev.json").read_text()):
        yield row["question"], row["candidates"]
    for path in sorted(shared("data/irc/train").glob("*.ascii.txt"))[:25]:
        lines = re.findall(r"^\[\d\d:\d\d\] <\S+> (.+)", path.read_text(), re.MULTILINE)
        yield from ((line, lines[index - 12 : index]) for index, line in enumerate(lines) if line.endswith("?"))
