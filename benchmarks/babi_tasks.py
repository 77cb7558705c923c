"""Read the bAbI tasks (Weston et al. 2015)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

TASKS = range(1, 21)
NAMES = "antoine bernhard bill brian daniel emily fred gertrude greg jason jeff jessica john julie julius lily mary \
    sandra sumit winona yann".split()
PLACES = "bathroom bedroom cinema garden hallway kitchen office park school".split()
OBJECTS = "apple box cat cats chest chocolate chocolates container football frog lion mice milk mouse pajamas \
    rectangle rhino sheep sphere square suitcase swan triangle wolf wolves".split()
_PLURALS = {"cats": "cat", "chocolates": "chocolate", "mice": "mouse", "wolves": "wolf"}
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}


@dataclass(frozen=True)
class Query:
    text: str
    answer: tuple[str, ...]
    support: tuple[int, ...]
    told: int
    """How many statements come before it."""


@dataclass(frozen=True)
class Story:
    statements: list[str] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)


def read_task(folder: Path, task: int, part: str) -> list[Story]:
    """`part` is "test", or "train" or "dev", which are nine tenths and one tenth of the training file."""
    (path,) = folder.glob(f"qa{task}_*_{'test' if part == 'test' else 'train'}.txt")
    stories: list[Story] = []
    places: dict[str, int] = {}
    for line in path.read_text().splitlines():
        number, text = line.split(" ", 1)
        if number == "1":
            stories.append(Story())
        story = stories[-1]
        if "\t" in text:
            question, answer, support = text.split("\t")
            words = tuple(_COMPASS.get(word, word) for word in answer.split(","))
            supporting = tuple(places[each] for each in support.split())
            story.queries.append(Query(question.strip(), words, supporting, len(story.statements)))
        else:
            places[number] = len(story.statements)
            story.statements.append(text)
    return [story for index, story in enumerate(stories) if part == "test" or (index % 10 == 0) == (part == "dev")]


def with_plurals(names: dict[str, str]) -> dict[str, str]:
    return names | {plural: names[singular] + "s" for plural, singular in _PLURALS.items()}


def renamed(text: str, names: Mapping[str, str]) -> str:
    def rename(match: re.Match[str]) -> str:
        word = names.get(match[0].lower(), match[0])
        return word.capitalize() if match[0].istitle() else word

    return re.sub(r"\w+", rename, text)
