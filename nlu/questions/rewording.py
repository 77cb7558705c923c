"""Make wh-questions by moving a claim's own words, where its shape allows. Nothing can be invented that way."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nlu.names import NameFinder, NameKind
from nlu.questions.claims import Claim
from nlu.questions.clauses import Clause, clause_of, inverted
from nlu.questions.english import AUXILIARIES, LINKS, MONTHS, NEGATIONS, is_name, is_past, stems, words
from nlu.questions.models import QuestionModels
from nlu.questions.passages import plain

Asked = tuple[str, str]
"""A question and its answer."""

_DOING = "use|run|set|pass|add|call|install|create|specify|open|send|ask|fill|click|go|email|contact|press|select"
_INSTRUCTIONS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:To|In order to|If you (?:want|need|wish|would like) to) (?P<aim>[^,]+?),? "
        rf"(?:you (?:can|must|should|need to) )?(?:just |simply )?(?P<means>(?<!to )(?<!and )(?:{_DOING}) .+)\.",
        r"(?:You can )?(?P<means>(?i:use|pass|set|run|call) (?:the )?`[^`]+`(?: \w+)?) "
        r"to (?!an? |the |your |true|false)(?P<aim>[a-z][^,]+)\.",
        r"(?P<means>(?:The )?`[^`]+`(?: \w+)?) (?:can be used to|lets you|allows you to) (?P<aim>[^,]+)\.",
        r"[Yy]ou can (?P<aim>(?!use )[^,]+?) (?P<means>(?:(?:with|via|using) (?:the )?`|by \w+ing )[^,]+)\.",
    )
]
_ENDINGS = [
    (opening, re.compile(pattern))
    for opening, pattern in (
        ("Why", r"(?<!\bis)(?<!\bare)(?<!\bnot)(?<!ly),? ((?:because|due to|in order to|so that) [^,]+)\.$"),
        ("How", r" (by (?!\w*thing)[a-z]{2,}ing [^,]+)\.$"),
    )
]
_DATE = re.compile(rf"(?:^| )(?:in|on) ((?:\d\d? )?(?:(?:{'|'.join(MONTHS)}),? )?(?:\d\d?, )?(?:1\d|20)\d\d)$")
_NAMING = re.compile(
    r"(?P<lead>(?:\w+ly |first )?(?:called|(?:[a-z]+ed|born|known|written|built|found|made|held) "
    r"(?:by|as|to as|after|from|in|at|on|to)) )?"
    r"(?P<answer>`[^`]+`|(?:the )?[A-Z][\w.-]*(?:(?: of|,)? [A-Z][\w.-]*)*|(?:about |around )?\d[\d,.]*%?(?: [a-z]+)?)"
)
_FEWEST_CLUES = 3


def reworded(models: QuestionModels, claim: Claim) -> Iterator[Asked]:
    for pattern in _INSTRUCTIONS:
        if (
            (told := pattern.fullmatch(claim.text))
            and len(stems(told["aim"])) >= _FEWEST_CLUES
            and AUXILIARIES.isdisjoint(words(told["aim"])[:5])
        ):
            yield plain(f"How do you {told['aim']}?"), plain(told["means"])
    for opening, pattern in _ENDINGS:
        if (ending := pattern.search(claim.text)) and (head := clause_of(claim.text[: ending.start()])):
            yield from _fronting(models, opening, head, plain(ending[1]), claim)
    if (clause := clause_of(claim.text)) and clause.is_plain and NEGATIONS.isdisjoint(words(claim.text)):
        yield from _when(models, clause, claim)
        yield from _about_the_ending(models, clause, claim)
        if not clause.setting:
            yield from _about_the_subject(models, clause, claim)


def _fronting(models: QuestionModels, opening: str, clause: Clause, answer: str, claim: Claim) -> Iterator[Asked]:
    """The answer must belong to the main verb, so no other verb may stand between them."""
    has_other_verb = any(word in LINKS | AUXILIARIES or is_past(word) for word in words(clause.rest)[2:])
    if not has_other_verb and (asked := inverted(models, clause, claim)) and len(stems(asked)) >= _FEWEST_CLUES:
        yield f"{opening} {asked}?", answer


def _when(models: QuestionModels, clause: Clause, claim: Claim) -> Iterator[Asked]:
    if clause.is_event and (date := _DATE.match(clause.setting)):
        yield from _fronting(models, "When", replace(clause, setting=""), date[1], claim)
    elif clause.is_event and (date := _DATE.search(clause.rest)):
        yield from _fronting(models, "When", replace(clause, rest=clause.rest[: date.start()]), date[1], claim)


def _about_the_ending(models: QuestionModels, clause: Clause, claim: Claim) -> Iterator[Asked]:
    """Ask "What is the capital of Ghana?" or "Who was the opera written by?"."""
    if clause.verb not in ("is", "was", "are", "were") or not (ending := _NAMING.fullmatch(clause.rest)):
        return
    lead, answer = ending["lead"] or "", plain(ending["answer"])
    if not lead and not re.match(r"[Tt]he .* (?:of|in|for) |[Tt]he default ", clause.subject):
        return
    names = [] if "`" in ending["answer"] else models.load(NameFinder).find(claim.text)
    kind = next((each.kind for each in names if answer.endswith(each.text)), None)
    opening = "Who" if kind is NameKind.PERSON and not lead.endswith(("as ", "called ")) else "What"
    if lead.endswith((" in ", " at ", " on ")):
        if kind is not NameKind.PLACE:
            return
        opening, lead = "Where", lead[:-3]
    if kind or not answer[0].isupper():
        yield from _fronting(models, opening, replace(clause, rest=lead.strip()), answer, claim)


def _about_the_subject(models: QuestionModels, clause: Clause, claim: Claim) -> Iterator[Asked]:
    subject, predicate = plain(clause.subject), plain(f"{clause.verb} {clause.rest}")
    name = words(re.sub(r"^The |(?<=`) \w+$", "", clause.subject))
    is_code = len(name) == 1 and name[0][0] == "`"
    is_topic = claim.topic.is_all_of(subject)
    gives_away = not set(stems(subject)).isdisjoint(stems(predicate))
    if len(stems(predicate)) < _FEWEST_CLUES + is_code or gives_away or not (is_topic or all(map(is_name, name))):
        return
    found = [] if is_code else models.load(NameFinder).find(claim.text)
    kind = next((each.kind for each in found if each.end == len(subject)), None)
    opening = "Who" if kind is NameKind.PERSON else "What"
    if re.match(r"(?:is|was) an? ", predicate):
        if is_code or (is_topic and claim.source[:40] in plain(claim.topic.opening)):
            asked = inverted(models, replace(clause, rest=""), claim)
            yield f"{opening if len(name) > 1 else 'What'} {asked}?", plain(clause.rest)
    elif not is_topic and (
        (re.match(r"(?:is|was) the ", predicate) and (kind or is_code))
        or (is_code and re.match(r"(?!is like|has|supports)(?:\w+[^s]s|is|can) ", predicate))
        or (opening == "Who" and clause.verb not in AUXILIARIES and len(name) > 1)
    ):
        yield f"{opening} {predicate}?", subject
