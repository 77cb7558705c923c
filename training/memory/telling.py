"""Put an invented story into words, keeping track of where each name and pronoun falls."""

import re

from training.memory.cast import Cast, Entity
from training.memory.lessons import QUOTE, Ask, Lesson, Span
from training.memory.stock import Stock

_SLOT = re.compile(r"\{(\w)(?::(\w+))?\}")
_CASES = {
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "it": ("it", "it", "its"),
    "they": ("they", "them", "their"),
    "I": ("I", "me", "my"),
}
_JOINTS = "( and | and | and |, then | and then |, and later |, but then |, and {a} |, so {a} |, and then {a} )"


class Telling:
    def __init__(self, stock: Stock) -> None:
        self.stock, self.cast = stock, Cast(stock)
        self.statements: list[str] = []
        self.asks: list[Ask] = []
        self._referents: dict[Span, Span] = {}
        self._subject: Entity | None = None
        self._salient: dict[str, Entity] = {}
        self._clauses = 0
        self._pronoun_rate = stock.rng.choice((0.2, 0.6, 0.8, 0.9))
        self._joining_rate = stock.rng.choice((0, 0.3, 0.55))

    @property
    def now(self) -> int:
        return len(self.statements) - 1

    def say(self, kind: str, **roles: Entity) -> dict[str, Span]:
        return self.tell(self.stock.phrase(kind), **roles)

    def tell(self, phrase: str, *, alone: bool = False, joined: bool = False, **roles: Entity) -> dict[str, Span]:
        """Add a clause, to the last statement or as a new one. Return where each role was named."""
        stock, is_whole = self.stock, phrase.startswith("=")
        subject = None if is_whole else roles["a"]
        phrase = phrase.removeprefix("=")
        if subject and stock.chance(0.1) and not phrase.startswith(("is ", "was ", "has ", "had ", "did")):
            phrase = f"{stock.phrase('manner')} {phrase}"
        if stock.chance(0.13):
            phrase += f" {stock.phrase('closing')}"
        joint = self._joint(subject, phrase) if not alone and 0 < self._clauses < 3 else None
        if joined and subject is self._subject:
            joint = stock.choose(_JOINTS)
        if joint is None:
            self.statements.append("")
            self._clauses = 0
            joint = (f"{stock.phrase('opening')} " if stock.chance(0.22) else "") + ("{a} " if subject else "")
        if joint and is_whole:
            phrase = phrase[0].lower() + phrase[1:]
        self._clauses += 1
        spans = self._write(joint + phrase, len(joint), roles)
        self._subject = subject
        return spans

    def ask(self, phrase: str, hops: list[int], *answer: Span | str, is_decoy: bool = False, **roles: Entity) -> None:
        text = _SLOT.sub(lambda slot: "".join(self._words(roles[slot[1]], slot[2] or "n", asking=True)), phrase)
        text = text.lower() if self.stock.chance(0.06) else text[0].upper() + text[1:]
        words = [each for each in answer if isinstance(each, str)] or [QUOTE]
        quotes = [each for each in answer if isinstance(each, Span)]
        hops = list(dict.fromkeys([*hops, *(quote.statement for quote in quotes)]))
        self.asks.append(Ask(text + "?" * self.stock.chance(0.93), hops, words, quotes, is_decoy=is_decoy))

    def name_of(self, entity: Entity, statement: int) -> Span:
        return [span for span in entity.named if span.statement <= statement][-1]

    def lesson(self) -> Lesson:
        is_chat = self.stock.chance(0.07)
        texts = [text if is_chat else f"{text[0].upper()}{text[1:]}." for text in self.statements]
        return Lesson(texts, self.asks, self._referents)

    def _joint(self, subject: Entity | None, phrase: str) -> str | None:
        stock = self.stock
        if subject and subject is self._subject:
            if stock.chance(self._joining_rate):
                ends_in_place = not any(self._ends_with(each) for each in self._salient.values())
                is_here = ends_in_place and "{p" not in phrase and "{q" not in phrase and stock.chance(0.2)
                return ", where {a} " if is_here else stock.choose(_JOINTS)
        elif subject and self._ends_with(subject) and subject.last in subject.named and stock.chance(0.35):
            return ", who "
        elif (subject or phrase[0] == "{") and stock.chance(self._joining_rate / 3):
            return stock.choose("(, and |, while | while |, but |; | and )") + ("{a} " if subject else "")
        return None

    def _ends_with(self, entity: Entity) -> bool:
        return bool(entity.last and (entity.last.statement, entity.last.end) == (self.now, len(self.statements[-1])))

    def _write(self, phrase: str, subject_at: int, roles: dict[str, Entity]) -> dict[str, Span]:
        spans, text, written = {}, self.statements[-1], 0
        for slot in _SLOT.finditer(phrase):
            entity, form = roles[slot[1]], slot[2] or ""
            text += phrase[written : slot.start()]
            lead, name = self._words(entity, form)
            if name == "they" and slot.start() > subject_at and not phrase.startswith(" {x:", slot.end()):
                name = "them"
            if name and lead.endswith("the ") and not entity.is_person:
                owner = roles.get("a")
                if owner and owner.last and owner.last.statement == self.now and self.stock.chance(0.14):
                    text += lead.removesuffix("the ")
                    lead = self._owned_by(owner, len(text)) or "the "
            elif entity.is_person and not entity.named and name != "I":
                lead = self._introduction(lead, len(text))
            text += lead
            span, written = Span(self.now, len(text), len(text) + len(name)), slot.end()
            text += name
            if not name:
                continue
            if entity.pronoun not in ("", "I") and name in _CASES[entity.pronoun]:
                if entity.last:
                    self._referents[span] = entity.last
            else:
                entity.named.append(span)
                spans[slot[1]] = span
                if entity.is_person and len(entity.named) == 1 and not lead and self.stock.chance(0.05):
                    text += f", the {self.stock.noun('role')}" + "," * (written < len(phrase))
            entity.last = span
            if slot[1] != "c" or self.stock.chance(0.3):
                self._salient[entity.pronoun] = entity
        self._salient.pop("", None)
        self.statements[-1] = text + phrase[written:]
        return spans

    def _owned_by(self, owner: Entity, start: int) -> str:
        if owner.pronoun not in ("he", "she") or not owner.last:
            return ""
        word = _CASES[owner.pronoun][2]
        span = Span(self.now, start, start + len(word))
        self._referents[span], owner.last = owner.last, span
        return f"{word} "

    def _introduction(self, article: str, start: int) -> str:
        """Return what comes before a person's first mention: "her brother ", "a guest called "."""
        stock = self.stock
        relative = self._salient.get(stock.choose("(he|she)"))
        if relative and article in ("", "the ") and stock.chance(0.5 if article else 0.2):
            return self._owned_by(relative, start) + ("" if article else f"{stock.word('kin')} ")
        if not article and stock.chance(0.03):
            return stock.choose(f"a {stock.word('role')} (called|named) ")
        return "a " if article == "the " and stock.chance(0.3) else article

    def _words(self, entity: Entity, form: str, *, asking: bool = False) -> tuple[str, str]:
        """Return the words that lead up to a mention, and the mention."""
        is_plural, cases = entity.pronoun == "they", _CASES.get(entity.pronoun)
        if form in ("is", "was"):
            return {"is": "are", "was": "were"}[form] if is_plural else form, ""
        if form == "all":
            return "", f"{entity.name}s"
        if form == "a":
            return "an " if entity.name[0] in "aeiou" else "a ", entity.name
        may_stand_in = form == "o" if asking else form != "n"
        if cases and (form in ("s", "it") or entity.pronoun == "I" or (may_stand_in and self._is_clear(entity))):
            return "", cases[2 if form == "s" else form == "o"]
        lead = entity.article
        is_short = entity.short and entity.named and self.stock.chance(0.3)
        if is_short:
            lead = "the "
        elif lead and entity.short and not entity.named and not asking and self.stock.chance(0.25):
            lead = self.stock.choose("(some |some |my )" if is_plural else "(a |a |a |a |my |our )")
        if form in ("in", "to") and entity.preposition:
            lead = f"{entity.preposition if form == 'in' else 'to'} {lead}"
        return lead, entity.short if is_short else entity.name

    def _is_clear(self, entity: Entity) -> bool:
        if not entity.last or self.now - entity.last.statement > 1 + self.stock.chance(0.25):
            return False
        is_salient = self._salient.get(entity.pronoun) is entity
        if entity.is_person and self._subject and self._subject.pronoun == entity.pronoun:
            is_salient = entity is self._subject and (is_salient or self.stock.chance(0.4))
        return is_salient and (entity.last.statement == self.now or self.stock.chance(self._pronoun_rate))
