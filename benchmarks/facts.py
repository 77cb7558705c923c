"""Facts from end to end: FewRel's sentences are imported as plain documents, and a part of their facts as a table."""

import csv
import json
import random
import re
import time
from collections.abc import Sequence

from sqlalchemy import select

from benchmarks.data import scratch_community, shared
from benchmarks.report import print_table
from bot.importing import import_paths
from knowledge.audience import operator_audience
from knowledge.community import Community, ModelShelf
from knowledge.decision import Question
from knowledge.facts.answering import answer_from_facts
from knowledge.facts.known import Triple
from knowledge.facts.naming import name_key
from knowledge.facts.search import FactSearch
from knowledge.tables.facts import Fact

_KNOWN, _HIDDEN = 50, 50
# The last sentences of each relation were used in development.
_UNSEEN = 660
_ASKED = 10
_SURE = 0.8
# Model-written, one for each of the set's relations.
_QUESTIONS = {
    "P177": "what does {} cross?",
    "P364": "what is the original language of {}?",
    "P2094": "which class does {} compete in?",
    "P361": "what is {} part of?",
    "P641": "what sport does {} play?",
    "P59": "which constellation is {} in?",
    "P413": "what position does {} play?",
    "P206": "which body of water is {} next to?",
    "P412": "what is {}'s voice type?",
    "P155": "what does {} follow?",
    "P26": "who is {} married to?",
    "P410": "what rank did {} hold?",
    "P25": "who was {}'s mother?",
    "P463": "what is {} a member of?",
    "P40": "who are the children of {}?",
    "P921": "what is the main subject of {}?",
}


def untokenised(tokens: Sequence[str]) -> str:
    text = re.sub(r'" (.*?) "', r'"\1"', " ".join(" ".join(tokens).split()))
    return re.sub(r" (?=[,.;:)!?]|'s\b)|(?<=\() ", "", text).replace(" - ", "-")


def run() -> None:
    relations = json.loads(shared("data/fewrel/val_wiki.json").read_text(encoding="utf-8"))
    names = json.loads(shared("data/fewrel/pid2name.json").read_text(encoding="utf-8"))
    sentences, known, hidden = [], {}, []
    for code, examples in relations.items():
        triples = []
        for example in random.Random(0).sample(examples[:_UNSEEN], _KNOWN + _HIDDEN):
            subject, target = (untokenised([example["tokens"][n] for n in example[side][2][0]]) for side in "ht")
            triples.append(Triple(subject, names[code][0], target))
            sentences.append(untokenised(example["tokens"]))
        known[code] = triples[:_KNOWN]
        hidden += triples[_KNOWN:]
    table = [triple for triples in known.values() for triple in triples]
    hidden = [each for each in hidden if not any(_is_same(each, other, exactly=True) for other in table)]

    with ModelShelf() as shelf, scratch_community(shelf) as community:
        _import(community, sentences, table)
        started = time.process_time()
        FactSearch(community).run()
        seconds = time.process_time() - started
        with community.database.read() as session:
            found = session.scalars(select(Fact).where(Fact.wording.is_not(None)).order_by(Fact.score.desc()))
            proposed = list(dict.fromkeys(map(Triple.of, found)))
        title = f"FewRel, {len(sentences):,} sentences, {len(table)} known facts, {len(hidden)} to find"
        print_table(
            f"{title}: {len(proposed):,} proposals in {seconds:.0f} s of CPU time",
            ("names match", "recall", "right relation, for a labelled pair", "labelled, of the first 100", "of all"),
            [_scored(proposed, hidden, exactly=exactly) for exactly in (True, False)],
        )
        _ask(community, known)


def _import(community: Community, sentences: list[str], table: Sequence[Triple]) -> None:
    """Each sentence is a section, so that its neighbours, which have nothing to do with it, are not its context."""
    document, facts = community.home / "sentences.md", community.home / "facts.csv"
    document.write_text("".join(f"## {n}\n\n{each}\n\n" for n, each in enumerate(sentences)), encoding="utf-8")
    with facts.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("subject", "relation", "object"), *(vars(each).values() for each in table)])
    import_paths(community, [document, facts])


def _scored(proposed: Sequence[Triple], hidden: Sequence[Triple], *, exactly: bool) -> tuple[object, ...]:
    """FewRel labels one pair in each sentence, so a proposal that has no label may well be true."""
    labels = [[each for each in hidden if _is_same(each, guess, exactly=exactly)] for guess in proposed]
    right = [
        {each for each in its if each.relation == guess.relation} for its, guess in zip(labels, proposed, strict=True)
    ]
    count = sum(map(bool, right))
    return (
        "exactly" if exactly else "or one holds the other",
        len(set().union(*right)) / len(set(hidden)),
        count / sum(map(bool, labels)),
        sum(map(bool, right[:100])) / 100,
        count / len(right),
    )


def _is_same(one: Triple, other: Triple, *, exactly: bool) -> bool:
    """Whether they have the same pair."""
    sides = (
        (f" {name_key(a)} ", f" {name_key(b)} ") for a, b in ((one.subject, other.subject), (one.object, other.object))
    )
    return all(a == b if exactly else a in b or b in a for a, b in sides)


def _ask(community: Community, known: dict[str, list[Triple]]) -> None:
    with community.database.read() as session:
        audience = operator_audience(session)

    def answer(code: str, triple: Triple) -> str | None:
        text = _QUESTIONS[code].format(triple.subject)
        found = answer_from_facts(community, Question(text, audience), text)
        return found.short if found and found.confidence >= _SURE else None

    asked = [(code, triple) for code, triples in known.items() for triple in triples[:_ASKED]]
    has = {(code, name_key(triple.subject)) for code, triples in known.items() for triple in triples}
    own = [(answer(code, triple), triple.object) for code, triple in asked]
    others = [answer(code, each) for _, each in asked for code in known if (code, name_key(each.subject)) not in has]
    right = sum(target in short for short, target in own if short)
    rows = [
        ("its relation", len(own), right, sum(bool(short) for short, _ in own) - right),
        ("another relation", len(others), 0, sum(map(bool, others))),
    ]
    print_table("Questions about a known subject", ("asking for", "asked", "right", "wrong"), rows)
