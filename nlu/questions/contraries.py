"""Reword a clause so that it cannot hold together with the one that was written."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from nlu.names import NameFinder, NameKind
from nlu.questions.amounts import other_amounts
from nlu.questions.claims import Claim
from nlu.questions.clauses import Clause
from nlu.questions.english import LINKS, is_past, stem, words
from nlu.questions.models import QuestionModels


def _opposites(listing: str) -> dict[str, str]:
    """ "a=b" holds both ways, and "a>b" only from a to b."""
    pairs = re.findall(r"([\w -]+)([=>])([\w -]+)", re.sub(r",\s+", ",", listing))
    return {b: a for a, sign, b in pairs if sign == "="} | {a: b for a, _, b in pairs}


_VERBS = {
    stem(verb): other
    for verb, other in _opposites(
        """oppose>support, accept=reject, win>lose, increase=decrease, diminish>grow, decline>grow, shrink>grow,
        strengthen=weaken, enable=disable, include=exclude, forbid>allow, prohibit>allow, ban>allow,
        admire>despise, love=hate, import=export, encourage=discourage"""
    ).items()
}
_QUALITIES = _opposites(
    """good=poor, excellent>poor, strong=weak, powerful>weak, long=short, thick=thin, wealthy>poor,
    successful=unsuccessful, popular=unpopular, important>unimportant, influential>insignificant, major=minor,
    enthusiastic>reluctant, avid>reluctant,
    active=inactive, solitary=social, nocturnal=diurnal, carnivorous=herbivorous, carnivores=herbivores, warm=cold,
    hot>cold, dry=wet, heavy>light, easy=difficult, fast=slow, stable=unstable, independent>dependent,
    skilled>clumsy, different>similar, identical>different, uncommon>common, critical>supportive, official=unofficial,
    compulsory>optional, mandatory>optional, mutable=immutable, compatible=incompatible, synchronous=asynchronous"""
)
_EXTREMES = _opposites(
    """largest=smallest, biggest>smallest, highest=lowest, longest=shortest, tallest>shortest, hottest=coldest,
    warmest=coolest, wettest=driest, richest=poorest, wealthiest>poorest, heaviest=lightest,
    strongest=weakest, fastest=slowest, eldest>youngest"""
)
_DEGREES = _opposites(
    """more=less, bigger>smaller, taller>shorter, heavier=lighter, stronger=weaker, warmer=colder, richer=poorer,
    earlier=later, wider=narrower, thicker=thinner, greater>smaller"""
)
_ORDINALS = """second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_CONTINENTS = "Africa|Asia|Europe|Australia|South America|North America".split("|")
_CITIES = "Lisbon Toronto Vienna Sydney Dublin Madrid Chicago Oslo".split()
_CODE_LANGUAGES = "Python Ruby Java PHP Rust".split()

_BE = r"(?:is|are|was|were)"
_ONCE = r"(?:died|(?:was|were) (?:born|founded|established|built|invented|discovered|buried|completed))"
_NAME = r"[A-Z][\w.-]*(?:,? [A-Z][\w.-]*)*"
# Each pattern finds, in "verb rest", a place that holds only one value. Its group is the value.
_QUALITY = re.compile(
    rf"(?:{_BE}(?!.* (?:who|which|that) )"
    r"|(?:has|have)(?= (?:an? )?(?:very )?(?:long|short|thick|thin) (?!\w+ed|been)))"
    r" (?:an? )?((?:very |extremely |highly )?[a-z-]+)"
    r"(?=$| (?!(?:and|to|from|on|enough|friends?|known|before|after)\b))"
)
_EXTREME = re.compile(r"(?:[Tt]he|\w+'s) (\w+est) ")
_IDENTITY = re.compile(rf"{_BE} (?:the )?[A-Z]")
_DEGREE = re.compile(rf"{_BE} (?:\w+ly |much )?(more|less|\w+er)(?: [a-z-]+)? than (?!\d|one |two )")
_RANK = re.compile(rf"(?:(?:{_BE}|became) the|ranks|(?:{_BE} )?ranked) (\d+(?:st|nd|rd|th)|{'|'.join(_ORDINALS)})\b")
_ORDER = re.compile(rf"{_ONCE} (?:\w+ (?:days|weeks|months|years) |shortly )?(before|after) (?!\w+ing)")
_YEAR = re.compile(r"(?:was|were) (?:born|\w+ly \w+ed) (?:.* )?(?:in|on) (?:\w+ \d\d?, |\d\d? \w+ )?(1\d{3})\b(?!-)")
_ESTIMATE = re.compile(
    rf"{_BE} (?:estimated at )?(?:about|around|approximately|roughly) "
    r"(\d{1,3}(?:,\d{3})*)(?:$| (?!per|to |and )[a-z])"
)
_HABIT = re.compile(rf"{_BE} (usually|commonly|typically|frequently|normally) \w+ed ")
_CONTINENT = re.compile(
    rf"{_BE} (?:(?:endemic|native) to|(?:located|situated|an? [\w -]*(?:country|nation|state|city)) in) "
    rf"(?:the continent of )?((?:[A-Z]\w+ |\w+ern )?(?:{'|'.join(_CONTINENTS)}))$"
)
_SEAT = re.compile(rf"(?:{_ONCE}|{_BE} (?:[\w ]+ )?(?:headquartered|based)) in ({_NAME})(?=$| in \d| on )")
_CODE_LANGUAGE = re.compile(rf"is an? ((?:{'|'.join(_CODE_LANGUAGES)})\d?) (?:library|package|module)")


def contraries(models: QuestionModels, clause: Clause, claim: Claim) -> Iterator[Clause]:
    """Yield the clause with one part changed, the most natural first."""
    # What can be so can be otherwise too.
    if clause.verb == "can":
        return
    predicate = f"{clause.verb} {clause.rest}"
    for match, other in _exchanges(models, predicate, claim):
        if other and other not in claim.source:
            before = re.sub(r"\ban? $", "an " if other[0] in "aeiouAEIOU" else "a ", predicate[: match.start(1)])
            yield replace(clause, rest=f"{before}{other}{predicate[match.end(1) :]}".partition(" ")[2])
    if _IDENTITY.match(predicate) and (extreme := _EXTREME.match(clause.subject)) and extreme[1] in _EXTREMES:
        yield replace(clause, subject=clause.subject.replace(extreme[1], _EXTREMES[extreme[1]]))
    if bound := re.match(r"(?:More than|Over)(?= \d)", clause.subject):
        yield replace(clause, subject="fewer than" + clause.subject[bound.end() :])
    if verb := _opposite_verb(clause):
        do = "did" if is_past(clause.verb) else "does" if clause.verb.endswith("s") else "do"
        yield replace(clause, verb=do, rest=f"{verb} {clause.rest}")


def _exchanges(models: QuestionModels, predicate: str, claim: Claim) -> Iterator[tuple[re.Match[str], str | None]]:
    if match := _RANK.match(predicate):
        yield match, _other_rank(match[1])
    if match := _YEAR.match(predicate):
        yield match, next(iter(other_amounts(match[1], claim.passage.text)), None)
    if match := _CONTINENT.match(predicate):
        yield match, _unmentioned(_CONTINENTS, claim)
    if (match := _SEAT.match(predicate)) and _is_place(models, match[1], claim):
        yield match, _unmentioned(_CITIES, claim)
    if match := _CODE_LANGUAGE.match(predicate):
        yield match, _unmentioned(_CODE_LANGUAGES, claim)
    if match := _ESTIMATE.match(predicate):
        yield match, f"{4 * int(match[1].replace(',', '')):,}"
    if match := _ORDER.match(predicate):
        yield match, "after" if match[1] == "before" else "before"
    if match := _DEGREE.match(predicate):
        yield match, _DEGREES.get(match[1])
    if match := re.match(rf"{_BE} the (?:\w+'s )?(\w+est) ", predicate):
        yield match, _EXTREMES.get(match[1])
    if match := _QUALITY.match(predicate):
        yield match, _QUALITIES.get(match[1].split()[-1])
    if match := _HABIT.match(predicate):
        yield match, "rarely"


def _opposite_verb(clause: Clause) -> str | None:
    if not LINKS.isdisjoint(words(clause.rest)) or clause.rest.startswith("to ") or clause.subject.endswith("'s"):
        return None
    if clause.verb == "supports" and clause.subject.endswith("`"):
        return "lack support for"
    return _VERBS.get(stem(clause.verb))


def _other_rank(rank: str) -> str:
    if rank in _ORDINALS:
        place = _ORDINALS.index(rank)
        return _ORDINALS[place - 3 if place > 2 else place + 3]
    number = int(rank[:-2]) + 5
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _unmentioned(names: list[str], claim: Claim) -> str | None:
    """A name that the document has anywhere may be right too: Lisbon, of someone born in Belém."""
    others = [name for name in names if not any(word.startswith(name.split()[-1]) for word in claim.topic.vocabulary)]
    return random.Random(claim.text).choice(others) if others else None


def _is_place(models: QuestionModels, name: str, claim: Claim) -> bool:
    found = models.load(NameFinder).find(claim.text)
    return any(each.kind is NameKind.PLACE and name.startswith(each.text) for each in found)
