"""Examples for Rasa beyond nlu/data, from public data and the invented communities. Rules supply missing labels."""

import csv
import html
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from lxml import etree

from benchmarks.data import shared
from benchmarks.question_types import trec
from nlu.labels import Act, Form
from nlu.rasa_worker.prose import AUXILIARIES, asking_clause, has_question_order


@dataclass(frozen=True)
class Example:
    text: str
    act: Act
    weight: float = 0.12
    """How much it counts for the act, beside 1 for an example in nlu/data."""
    type: str | None = None
    form: Form | None = None


def _pattern(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.IGNORECASE)


_AUXILIARY = "|".join(sorted(AUXILIARIES))
_MARKED = _pattern(r"\?(?:\s|$)")
_PROBLEM = _pattern(
    r"\b(?:help|problems?|trouble|issues?|errors?|fail\w*|crash\w*|freez\w*|can'?t|cannot|won'?t|doesn'?t|unable|"
    r"not work\w*|i need|i want|trying to|looking for|wondering|how to)\b"
)
_THANKS = _pattern(r"\b(?:thanks?|thx|ty|cheers|(?:it|that) work(?:s|ed))\b")
_DID_NOT_HELP = _pattern(
    r"\b(?:still (?:no|not|the same|doesn'?t|can'?t|get\w*)|did(?:n'?t| not) (?:work|help)|no luck|"
    r"same (?:error|problem)|tried that)\b"
)
_LIST = re.compile(
    r"(?:What|Which|Who|Name) (?:(?:are|were) (?:the|some|all)|(?:the )?(?:two|three|four|five|six|seven))\b|List\b|"
    r"(?:What|Which) (?:[a-z]+[^\Wsui]s|people) (?:are|were|do|did|can|have|\w+ed)\b"
)
_CHAT_TYPES = {
    _pattern(rf"(?:{_AUXILIARY}) (?!you|any|some)(?!.* or )"): ("DESC:desc", Form.YES_NO),
    _pattern(r"(?!.*\b(?:wh\w+|how|or|any\w*|some\w+|tell|explain|help)\b).{15,}\?$"): ("DESC:desc", Form.YES_NO),
    _pattern(r"how (?:do|can|should|to) "): ("DESC:manner", Form.DESCRIPTIVE),
    _pattern(r"why "): ("DESC:reason", Form.DESCRIPTIVE),
    _pattern(r"what happens|what.* difference"): ("DESC:desc", Form.DESCRIPTIVE),
    _pattern(r"how much (?:is|.* cost)|what.{,20} (?:price|fee|cost)\b"): ("NUM:money", Form.FACTOID),
    _pattern(r"how long "): ("NUM:period", Form.FACTOID),
    _pattern(r"how many "): ("NUM:count", Form.FACTOID),
    _pattern(rf"when (?:{_AUXILIARY}) |what (?:time|day|date) "): ("NUM:date", Form.FACTOID),
    _pattern(r"where "): ("LOC:other", Form.FACTOID),
}


def converted_examples() -> list[Example]:
    # The questions come first. Some are typed too, since TREC has nothing like them.
    chat = _sample(_irc(), question=3500, answer=2500, other=3000, thanks=400, did_not_help=200)
    return [
        *_trec(),
        *_sample(_communities(), question=2000, answer=600),
        *map(_typed, chat[:1000]),
        *chat[1000:],
        *_sample(_stack_exchange(), question=700, answer=900),
        *_sample(_assistant_requests(), question=400),
    ]


def _sample(examples: Iterable[Example], **limits: int) -> list[Example]:
    distinct = {example.text: example for example in examples}.values()
    chosen = []
    for act, limit in limits.items():
        found = [example for example in distinct if example.act == act]
        chosen += random.Random(0).sample(found, min(len(found), limit))
    return chosen


def _trec() -> Iterator[Example]:
    """Quiz questions teach types. They are unlike chat, so only some of them teach acts."""
    for number, (text, fine) in enumerate(trec("train_5500")):
        described = fine.startswith("DESC") or fine == "HUM:desc"
        listed = _LIST.match(text) and (not described or fine == "DESC:desc") and not fine.startswith("NUM")
        form = Form.LIST if listed and "difference" not in text else Form.DESCRIPTIVE if described else Form.FACTOID
        yield Example(text, Act.QUESTION, 0 if number % 4 else 0.12, fine, form)


def _typed(question: Example) -> Example:
    clause = asking_clause(question.text)
    fine, form = next((labels for rule, labels in _CHAT_TYPES.items() if rule.match(clause)), (None, None))
    return replace(question, type=fine, form=form)


def _communities() -> Iterator[Example]:
    for file in sorted((Path(__file__).parent / "data/communities").glob("*.txt")):
        for kind, text in re.findall(r"^([QSNA]) (.+)", file.read_text(encoding="utf-8"), re.MULTILINE):
            yield Example(text, Act.ANSWER) if kind == "A" else _typed(Example(text, Act.QUESTION))


def _irc() -> Iterator[Example]:
    """A message's act follows from its wording and from its place in the conversation."""
    for log in sorted(shared("data/irc/train").glob("*.ascii.txt")):
        lines = log.read_text(encoding="utf-8").split("\n")
        said = {n: m.groups() for n, line in enumerate(lines) if (m := re.match(r"\[\S+ <(\S+)> ([^!].*)", line))}
        nicks = {nick.lower() for nick, _ in said.values()}
        links = log.with_name(log.name.replace("ascii", "annotation")).read_text(encoding="utf-8").splitlines()
        roots: dict[int, int] = {}
        for number, parent in sorted(sorted(map(int, link.split()[:2]), reverse=True) for link in links):
            root = roots[number] = roots.get(parent, parent)
            if number in said and root in said and not said[number][0].startswith("ubot"):
                nick, line = said[number]
                text = " ".join(word for word in line.split() if word.lower().rstrip(":,") not in nicks)
                if act := _irc_act(text, opens=number == root, by_asker=nick == said[root][0]):
                    # Many people leave the question mark out.
                    yield Example(text.rstrip("? ") if has_question_order(text) and number % 3 == 0 else text, act)


def _irc_act(text: str, *, opens: bool, by_asker: bool) -> Act | None:
    length = len(text.split())
    if _MARKED.search(text) or has_question_order(text):
        return Act.QUESTION if length > 3 else None
    if opens:
        return (Act.QUESTION if length > 6 else None) if _PROBLEM.search(text) else Act.OTHER if length < 7 else None
    if not by_asker:
        return Act.ANSWER if length > 4 and not _THANKS.search(text) else None
    if _DID_NOT_HELP.search(text):
        return Act.DID_NOT_HELP
    if _THANKS.search(text):
        return None if re.search(r"\b(?:but|if|not|how|when)\b", text) else Act.THANKS
    return None if _PROBLEM.search(text) else Act.OTHER


def _stack_exchange() -> Iterator[Example]:
    """Longer messages, whose question is often in the middle."""
    site = shared("data/stackexchange/quantumcomputing-2018")
    for row in (*etree.parse(site / "Posts.xml").getroot(), *etree.parse(site / "Comments.xml").getroot()):
        text = html.unescape(re.sub(r"<[^>]+>|\$+[^$]*\$+", "", row.get("Body") or row.get("Text") or "")).strip()
        asks = bool(_MARKED.search(text))
        if 40 < len(text) < 600 and not _THANKS.match(text) and (asks or row.get("PostTypeId") != "1"):
            yield Example(text, Act.QUESTION if asks else Act.ANSWER)


def _assistant_requests() -> Iterator[Example]:
    with shared("data/hwu64/train.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if has_question_order(row["text"]) and not row["label"].startswith(("general", "weather")):
                yield Example(row["text"], Act.QUESTION)
