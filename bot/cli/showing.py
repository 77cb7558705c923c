"""Show a decision in a terminal."""

from bot.cli.terminal import say
from knowledge.decision import Decision, Quote, Reason
from knowledge.tables.log import Outcome
from nlu.focus import headline


def show_decision(decision: Decision) -> None:
    best = decision.best
    if decision.outcome is Outcome.ANSWER and best:
        if best.short:
            say(best.short, "bold green")
        if best.question and all(each.question == best.question for each in decision.more):
            is_thread = decision.reason is Reason.SAME_QUESTION
            say(f"Asked before: {headline(best.question)}" if is_thread else f"From {best.question}", "bold green")
        say("\n{}\n".format("\n".join(each.text for each in decision.pieces)))
        for credit in dict.fromkeys(map(_credit, decision.pieces)):
            say(credit, "cyan")
    elif decision.reason is Reason.NOT_A_QUESTION:
        say("(No reply.)", "dim")
    else:
        say("I don't know.", "bold yellow")
        if decision.outcome is Outcome.SUGGEST:
            say("These are related:")
            for each in decision.suggestions:
                say(f"  - {headline(each.question)} {each.url or ''}".rstrip())
    say(f"{decision.reason.explanation} Confidence: {decision.confidence:.0%}.", "dim")


def _credit(quote: Quote) -> str:
    date = f"{'as of ' if quote.is_history else ''}{quote.written_at:%Y-%m-%d}" if quote.written_at else None
    return " · ".join(filter(None, (quote.author, date, quote.source_title, quote.licence, quote.url)))
