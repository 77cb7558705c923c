"""Read the invented communities in training/data/communities/ and training/data/desks/.

A block is one entry: Q is its question, A its answer, P another stored phrasing, S the same question as a member
would ask it, and N a near miss. O lines are other messages, which no entry answers.
"""

from dataclasses import dataclass
from pathlib import Path

_CALIBRATING = {
    *("bicycle-shop", "compilers-and-builds", "etl-project", "food-delivery", "linux-desktop", "photo-video-editing"),
    *("town-information", "broadband", "bus-tickets", "exam-coaching", "plant-nursery", "water-purifier"),
}


@dataclass(frozen=True)
class InventedEntry:
    question: str
    answer: str
    phrasings: list[str]
    rewordings: list[str]
    near_misses: list[str]


@dataclass(frozen=True)
class InventedCommunity:
    name: str
    entries: list[InventedEntry]
    others: list[str]

    @property
    def calibrates(self) -> bool:
        """These are kept from the verifier, so that confidence is fitted to how it does on text it has not seen."""
        return self.name in _CALIBRATING


def read_communities(folder: str = "communities") -> list[InventedCommunity]:
    return [_read(path) for path in sorted((Path(__file__).parent / "data" / folder).glob("*.txt"))]


def _read(path: Path) -> InventedCommunity:
    text = path.read_text(encoding="utf-8")
    entries = [
        InventedEntry(_tagged(block, "Q")[0], _tagged(block, "A")[0], *(_tagged(block, tag) for tag in "PSN"))
        for block in text.split("\n\n")
        if _tagged(block, "Q")
    ]
    return InventedCommunity(path.stem, entries, _tagged(text, "O"))


def _tagged(block: str, tag: str) -> list[str]:
    return [line[2:].strip() for line in block.splitlines() if line.startswith(f"{tag} ")]
