"""Print results."""

from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean, pstdev


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, with three decimals for each float."""
    print(f"\n{title}\n")
    for row in chain([header, ["---"] * len(header)], rows):
        print(
            "| " + " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row) + " |",
            flush=True,
        )


def with_interval(values: Sequence[float]) -> str:
    """Return their mean with its 95% interval."""
    return f"{fmean(values):.3f} ± {1.96 * pstdev(values) / len(values) ** 0.5:.3f}" if values else ""
