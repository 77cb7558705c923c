"""The 20 bAbI tasks, answered by the one shipped memory network, as written and with unseen names."""

import random
from collections.abc import Mapping, Sequence
from statistics import mean

from benchmarks.babi_tasks import NAMES, OBJECTS, PLACES, TASKS, Story, read_task, renamed, with_plurals
from benchmarks.data import shared
from benchmarks.report import print_table
from nlu.memory.network import MemoryNetwork
from nlu.memory.sentence import parse

# None of these is in the network's training text.
_PEOPLE = """abdullah agatha bartholomew cedric cordelia dmitri esperanza fitzgerald gwendolyn horatio ignatius jacinta
    kazimir lakshmi matilda nkechi octavia percival rosalind sebastian thandiwe ulrich valentina wolfgang xiomara"""
_PLACES = (
    "aviary boathouse brewery chalet crypt foundry hangar lagoon monastery observatory quarry sauna tavern vineyard"
)
_OBJECTS = """accordion anvil badger banjo cauldron chisel dagger easel ferret goblet harpoon heron javelin lantern
    llama mallet mandolin otter pelican pendant quiver sextant sickle tambourine telescope trombone tuba walnut yoyo"""


def run() -> None:
    network = MemoryNetwork()
    rows = [(task, *scores(network, read_task(shared("data/babi/en"), task, "test"))) for task in TASKS]
    means = ("mean", *(mean(column) for column in list(zip(*rows, strict=True))[1:]))
    print_table("bAbI, 1,000 test questions a task", ("task", "accuracy", "with unseen names"), [*rows, means])


def scores(network: MemoryNetwork, stories: Sequence[Story]) -> tuple[float, float]:
    rng = random.Random(0)
    return (
        mean(right for story in stories for right in _marks(network, story, {})),
        mean(right for story in stories for right in _marks(network, story, _unseen_names(rng))),
    )


def _marks(network: MemoryNetwork, story: Story, names: Mapping[str, str]) -> list[float]:
    """A quoted plural counts as its singular ("wolves" for "wolf"). The order of a list or a route must be right."""
    statements = [parse(renamed(text, names)) for text in story.statements]
    marks = []
    for query in story.queries:
        inference = network.infer(statements[: query.told], parse(renamed(query.text, names)))
        said = inference.answer if inference else ()
        marks.append(
            float([parse(each).stems for each in said] == [parse(renamed(each, names)).stems for each in query.answer])
        )
    return marks


def _unseen_names(rng: random.Random) -> dict[str, str]:
    kinds = ((NAMES, _PEOPLE), (PLACES, _PLACES), (OBJECTS, _OBJECTS))
    return with_plurals(
        {a: b for old, new in kinds for a, b in zip(old, rng.sample(new.split(), len(old)), strict=True)}
    )
