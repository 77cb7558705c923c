"""`askedbefore facts`."""

import json
from itertools import groupby
from typing import Annotated

import typer
from sqlalchemy import case, true

from bot.cli.opening import open_community
from bot.cli.progress import progress_bar
from bot.cli.terminal import say
from knowledge.decision import Quote
from knowledge.facts.answering import quote_fact
from knowledge.facts.known import Triple
from knowledge.facts.search import FactSearch
from knowledge.facts.standing import holds, is_accepted, is_known, is_waiting, stated
from knowledge.tables.facts import Fact


def command(
    as_json: Annotated[
        bool, typer.Option("--json", help="One JSON object a line, for each fact and sentence.")
    ] = False,
) -> None:
    """Look for new facts in threads and documents, and list the known, accepted and proposed ones."""
    with open_community() as community:
        with progress_bar("Starting") as progress:
            FactSearch(community).run(progress)
        state = case((is_known(), "known"), (is_accepted(), "accepted"), else_="proposed")
        listed = stated(community.clock(), Fact, state).where(holds() | is_waiting(rejected_in=true()))
        with community.database.read() as session:
            ordered = session.execute(listed.order_by(~is_known(), ~holds(), Fact.score.desc(), Fact.id))
            rows = [(state, fact, quote_fact(session, fact)) for fact, state in ordered]
    if as_json:
        for state, fact, quote in rows:
            evidence = {"evidence": quote.text, "source": quote.source_title, "url": quote.url}
            line = {**vars(Triple.of(fact)), "state": state, "score": round(fact.score, 3), **evidence}
            print(json.dumps(line, ensure_ascii=False))
        return
    for state, group in groupby(rows, lambda row: row[0]):
        claims: dict[str, tuple[Fact, Quote]] = {}
        for _, fact, quote in group:
            claims.setdefault(fact.claim, (fact, quote))
        say(f"{state.capitalize()} ({len(claims):,}):", "bold")
        for fact, quote in claims.values():
            say(f"  {Triple.of(fact).text}")
            if fact.wording:
                say(f"    {quote.source_title}: {' '.join(quote.text.split())}", "dim")
    if not rows:
        say("There are no facts. Import a table with the columns subject, relation and object, or with --subject.")
    elif rows[-1][0] == "proposed":
        say("\nA proposed fact answers nothing until it is accepted, under Review in `askedbefore console`.")
    else:
        say("\nNo new fact is waiting.")
