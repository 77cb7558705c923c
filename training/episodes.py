"""Knowledge bases with queries, of many sizes and kinds, for fitting confidence.

They come from the invented communities that the verifier has not seen, HWU64 (Heriot-Watt University) and
Travel Stack Exchange before 2016.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.faq_sets import Labelled, read_rows
from benchmarks.travel import travel_as_of
from training.communities import InventedCommunity, read_communities
from training.edits import changed_meaning, same_meaning


@dataclass(frozen=True)
class Episode:
    kind: str
    stored: list[Labelled]
    queries: list[Labelled]
    is_faq: bool = True
    """In a FAQ an entry is one thread. Otherwise each phrasing is a thread of its own."""


def episodes() -> list[Episode]:
    random.seed(0)
    communities = [each for each in read_communities() if each.calibrates]
    return [
        *(episode for each in communities for episode in _community_episodes(each)),
        *(_desk_episode(each) for each in read_communities("desks") if each.calibrates),
        *_intent_episodes(),
        _travel_episode(),
    ]


def _community_episodes(community: InventedCommunity) -> Iterator[Episode]:
    """A handful of entries; one phrasing each; several phrasings each; near misses stored beside their entries."""
    for share, most_phrasings, with_rivals in ((0.15, 0, False), (0.8, 0, False), (0.8, 2, False), (0.8, 0, True)):
        stored, queries = [], [(text, "") for text in random.sample(community.others, 8)]
        for entry in community.entries:
            label, extra = entry.question, random.randint(0, most_phrasings)
            asked = random.sample(entry.rewordings, len(entry.rewordings))
            if random.random() > share:
                queries.append((asked[0], ""))
                continue
            stored += [(text, label) for text in (entry.question, *asked[:extra])]
            queries += [(text, label) for text in (*asked[extra:][:3], same_meaning(entry.question))]
            misses = [*filter(None, [changed_meaning(entry.question)]), *random.sample(entry.near_misses, 2)]
            if with_rivals:
                stored.append((misses[0], misses.pop(0)))
            queries += [(text, "") for text in misses[:2] if text != stored[-1][0]]
        yield Episode("community", stored, queries, is_faq=with_rivals)


def _desk_episode(desk: InventedCommunity) -> Episode:
    stored, queries = [], [(text, "") for text in random.sample(desk.others, 50)]
    for entry in desk.entries:
        asked = len(entry.phrasings) // 3
        stored += [(text, entry.question) for text in (entry.question, *entry.phrasings[asked:])]
        queries += [(text, entry.question) for text in (*entry.phrasings[:asked], *entry.rewordings[:2])]
    return Episode("desk", stored, queries)


def _intent_episodes() -> Iterator[Episode]:
    texts = defaultdict(list)
    for row in read_rows("hwu64/train.tsv", "\t"):
        texts[row["label"]].append(row["text"])
    queries = [(row["text"], row["label"]) for row in read_rows("hwu64/test.tsv", "\t")]
    for sizes in ((3, 5, 8), (4, 10, 25)):
        intents = random.sample(sorted(texts), 36)
        stored = [(text, intent) for intent in intents for text in random.sample(texts[intent], random.choice(sizes))]
        yield Episode("intents", stored, random.sample(queries, 450))


def _travel_episode() -> Episode:
    travel = travel_as_of("2015", until="2016")
    return Episode("travel", travel.stored, travel.queries, is_faq=False)
