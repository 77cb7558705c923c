"""Find a plain statement's subject and verb, and put them in the order of a question."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from nlu.names import NameFinder
from nlu.questions.claims import Claim
from nlu.questions.english import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    LINKS,
    PREPOSITIONS,
    WORD,
    is_content,
    is_name,
    is_number,
    is_past,
    plain_forms,
    stem,
    words,
)
from nlu.questions.models import QuestionModels
from nlu.questions.passages import plain
from nlu.writer import Writer

_SETTING = re.compile(
    r"((?:In|On|By|At|During|Since(?= \d)|After|Before|From)(?: [^ ,]+){1,6}(?:, \d{4})?|(?:If|When) [^,]+), "
)
_LONGEST_SUBJECT = 8
_DO = {"has": "does", "have": "do", "had": "did"}


@dataclass(frozen=True)
class Clause:
    """In 1860 (the setting), Lincoln (the subject) was (the verb) elected president (the rest)."""

    setting: str
    subject: str
    verb: str
    rest: str

    @property
    def is_event(self) -> bool:
        """Whether it happened at one time. Who "was president in 1910" may have been so in 1909 too."""
        return is_past(self.rest.partition(" ")[0] if self.verb in ("was", "were") else self.verb)

    @property
    def is_advice(self) -> bool:
        """What "you" do or have is a step of a tutorial, and no fact. What "you" can or must do is one."""
        return self.subject.lower() in ("you", "we") and self.verb not in ("can", "must")

    @property
    def is_plain(self) -> bool:
        """Whether no second predicate or clause follows, so that the whole can be turned into a question."""
        found = words(self.rest)
        after_and = found[found.index("and") :] if "and" in found else []
        has_verb = any(word in AUXILIARIES or is_past(word) for word in after_and)
        has_present = any(word.endswith("s") and word.islower() for word in after_and[1:3]) and len(after_and) > 3
        has_comma = re.search(r", (?!\d{4}|[A-Z]\w+(?: [A-Z]\w+)?$)", self.rest)
        return not (has_verb or has_present or has_comma or {"but", "because", "so"} & set(found))


def clause_of(statement: str) -> Clause | None:
    """Return the main clause. There is no parser, so whatever is in doubt is refused."""
    text = statement.removesuffix(".").replace("cannot", "can not")
    text = re.sub(r"\b(is|are|was|were|do|does|did|should)n['’]t", r"\1 not", text)
    setting = ""
    if match := _SETTING.match(text):
        setting, text = match[1][0].lower() + match[1][1:], text[match.end() :]
    found = words(text)
    place = next((n for n in range(1, len(found) - 1) if _is_verb(found, n)), 0)
    if not _is_subject(found[:place]):
        return None
    verb = list(WORD.finditer(text))[place]
    return Clause(setting, text[: verb.start() - 1], verb[0], text[verb.end() + 1 :])


def inverted(models: QuestionModels, clause: Clause, claim: Claim) -> str | None:
    """Return "was Lincoln elected president in 1860"."""
    if not clause.is_plain:
        return None
    subject = plain(clause.subject if clause.setting else _uncapitalised(models, clause.subject, claim))
    verb, following = clause.verb, words(clause.rest)[:2]
    if verb in _DO and not any(is_past(word) or word == "been" for word in following):
        opening = f"{_DO[verb]} {subject} have"
    elif verb in AUXILIARIES:
        opening = f"{verb} {subject}"
    else:
        opening = f"{'Did' if is_past(verb) else 'Does' if re.search('[^s]s$', verb) else 'Do'} {subject}"
        # The writer knows each verb's plain form. If it goes on otherwise, the word was no verb.
        prompted = models.load(Writer).read(f"Turn this statement into a question: {plain(claim.text)}")
        written = prompted.write(opening, max_tokens=3)
        base = [*written.text.removeprefix(opening).split(), ""][0].rstrip("?")
        if stem(base) != stem(verb) or base.endswith("ing") or (base == verb) != opening.startswith("Do "):
            return None
        opening = f"d{opening[1:]} {base}"
    return plain(" ".join(filter(None, (opening, clause.rest, clause.setting))))


def with_did(models: QuestionModels, clause: Clause) -> Clause:
    """Turn a dated "died" into "did die", which `inverted` takes on trust. "Built in 1488 by" is a caption."""
    is_dated = re.search(r"\b(?:in|on) (?:\S+ ){0,2}\d{4}$", clause.setting or clause.rest)
    if not (is_dated and is_past(clause.verb)) or re.search(r"^(?:in|on) |\bby ", clause.rest):
        return clause
    # The writer's vocabulary has whole words as one token, and the commoner ones first.
    ids = models.load(Writer).ids
    forms = [form for form in plain_forms(clause.verb) if len(ids(form)) == 1 and form != clause.verb]
    return replace(clause, verb="did", rest=f"{min(forms, key=ids)} {clause.rest}") if forms else clause


def _is_verb(found: list[str], place: int) -> bool:
    previous, word, following = found[place - 1 : place + 2]
    if word in AUXILIARIES:
        return True
    if not (word.isalpha() and word.islower() and is_content(word) and is_content(previous)):
        return False
    takes_object = (
        following in DETERMINERS or following in ("how", "whether") or following[0] == "`" or is_number(following)
    )
    if is_past(word):
        return following != "by" and (is_name(previous) or takes_object or is_name(following))
    agrees = word.endswith("s") != previous.endswith("s")
    # "Salaries arrive on…" and "The office opens at…", but not the caption "Polar bears at the zoo".
    if following in ("at", "on", "to", "from") and (previous.endswith("s") or found[0] in ("The", "A", "An")):
        takes_object = AUXILIARIES.isdisjoint(found) and not any(map(is_past, found))
    # After a full name or a piece of code, a word in -s can hardly be anything else.
    is_named = all(map(is_name, found[:place])) and (place > 1 or not previous[1:].isalpha())
    is_told = is_named and word.endswith("s") and AUXILIARIES.isdisjoint(found)
    is_present = (agrees and takes_object) or (is_told and (takes_object or is_content(following)))
    return is_present and not word.endswith("ing")


def _is_subject(found: list[str]) -> bool:
    """Whether the words are a noun phrase, as far as their shape shows."""
    return (
        0 < len(found) <= _LONGEST_SUBJECT
        and found[0].lower() not in PREPOSITIONS | LINKS
        and not re.fullmatch(r"[A-Z][a-z]+ing|Make|Use|Set|Run|Remember|Ensure|Note", found[0])
        and (is_content(found[-1]) or found[-1].lower() in ("you", "we", "there"))
        and not re.fullmatch(r"[a-z]+(?:(?<![ia])ly|ing)|still|never|always|first|once|already|sometimes", found[-1])
        and "there" not in found[1:]
        # "`settings` argument" lacks its article.
        and not (found[0][0] == "`" and len(found) == 2 and not found[1].endswith("s"))
        and not any(word in LINKS - {"and"} or word in (",", "to") or is_past(word) for word in found)
        and all(a in PREPOSITIONS for a, b in pairwise(found) if b in DETERMINERS | {"you"})
    )


def _uncapitalised(models: QuestionModels, subject: str, claim: Claim) -> str:
    first = subject.split()[0]
    is_common = first.lower() in FUNCTION_WORDS or claim.topic.is_common(first)
    is_proper = not is_common and (
        not first[1:].islower()
        or (first in claim.passage.title and not claim.topic.vocabulary[first.lower()])
        or re.search(rf"[a-z,] {re.escape(first)}\b", claim.passage.text)
        or any(name.start == 0 for name in models.load(NameFinder).find(claim.text))
    )
    return subject if is_proper else subject[0].lower() + subject[1:]
