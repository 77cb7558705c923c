"""What `doctor` learns about a set-up."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    text: str
    fix: str | None = None
    is_problem: bool = False


def problem(text: str, fix: str) -> Finding:
    return Finding(text, fix, is_problem=True)
