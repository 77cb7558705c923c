"""Show a decision in a terminal."""

from bot.cli.terminal import say
from knowledge.decision import Decision, Reason
from knowledge.tables.log import Outcome
from nlu.focus import headline


def show_decision(decision: Decision) -> None:
    best = decision.best
    if decision.outcome is Outcome.ANSWER and best:
        say(f"Asked before: {headline(best.question)}", "bold green")
        say(f"\n{best.text}\n")
        date = f"{'as of ' if best.is_history else ''}{best.written_at:%Y-%m-%d}" if best.written_at else None
        say(" · ".join(filter(None, (best.author, date, best.source_title, best.licence, best.url))), "cyan")
    elif decision.reason is Reason.NOT_A_QUESTION:
        say("(No reply.)", "dim")
    else:
        say("I don't know.", "bold yellow")
        if decision.outcome is Outcome.SUGGEST:
            say("These are related:")
            for each in decision.suggestions:
                say(f"  - {headline(each.question)} {each.url or ''}".rstrip())
    say(f"{decision.reason.explanation} Confidence: {decision.confidence:.0%}.", "dim")
