"""Show a decision in a terminal."""

import re

from rich.console import Console

from knowledge.decision import Decision, Reason
from knowledge.tables.log import Outcome
from nlu.focus import headline

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def show_decision(decision: Decision) -> None:
    console = Console()

    def show(text: str, style: str = "") -> None:
        console.print(
            _CONTROL_CHARACTERS.sub("", text), style=style, markup=False, highlight=False, emoji=False, soft_wrap=True
        )

    best = decision.best
    if decision.outcome is Outcome.ANSWER and best:
        show(f"Asked before: {headline(best.question)}", "bold green")
        show(f"\n{best.text}\n")
        date = best.written_at and f"{'as of ' if best.is_history else ''}{best.written_at:%Y-%m-%d}"
        show(" · ".join(filter(None, (best.author, date, best.source_title, best.licence, best.url))), "cyan")
    elif decision.reason is Reason.NOT_A_QUESTION:
        show("(No reply.)", "dim")
    else:
        show("I don't know.", "bold yellow")
        if decision.outcome is Outcome.SUGGEST:
            show("These are related:")
            for each in decision.suggestions:
                show(f"  - {headline(each.question)} {each.url or ''}".rstrip())
    show(f"{decision.reason.explanation} Confidence: {decision.confidence:.0%}.", "dim")
