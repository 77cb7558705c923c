"""Travel Stack Exchange's titles and duplicate links, cut at a date."""

from dataclasses import dataclass

from benchmarks.faq_sets import Labelled, read_rows


@dataclass(frozen=True)
class Travel:
    stored: list[Labelled]
    """Each title, with the id of the first question among its known duplicates."""
    queries: list[Labelled]
    """Later questions that were marked as duplicates of a stored one."""


def travel_as_of(cut: str, until: str = "9999") -> Travel:
    questions = {row["id"]: row for row in read_rows("stackexchange/travel-titles/questions.csv")}
    links = [row for row in read_rows("stackexchange/travel-titles/duplicates.csv") if row["linked_at"] < until]
    groups = {key: [key] for key, row in questions.items() if row["asked_at"] < cut}
    for link in links:
        ours, theirs = groups.get(link["id"]), groups.get(link["duplicate_of"])
        if link["linked_at"] < cut and ours and theirs and ours is not theirs:
            groups.update(dict.fromkeys(merged := sorted(ours + theirs, key=int), merged))
    later = {
        link["id"]: groups[link["duplicate_of"]][0]
        for link in links
        if link["duplicate_of"] in groups and link["id"] in questions and link["id"] not in groups
    }
    return Travel(
        [(questions[key]["title"], group[0]) for key, group in groups.items()],
        [(questions[key]["title"], first) for key, first in later.items()],
    )
