"""People who go about and pass things around. Each fact remembers the statement that told it."""

from dataclasses import dataclass, field
from enum import Enum, auto

from training.memory.cast import Entity
from training.memory.lessons import Span
from training.memory.telling import Telling

_WITH_ONE_IN_HAND = {"give": 5, "drop": 4, "(carry|put at|put on)": 6, "lose": 1, "(give at|pocket|use at)": 1}


class Bond(Enum):
    AT = auto()
    HELD = auto()
    INSIDE = auto()
    BESIDE = auto()
    """Where the other was at the time: a thing put down, or someone who joined them."""
    LOST = auto()


@dataclass(frozen=True)
class Fact:
    time: float
    hops: tuple[int, ...]
    bond: Bond
    other: Entity | None = None
    span: Span | None = None
    """The words that say where."""
    by: Entity | None = None
    """Who put it there or gave it."""


@dataclass(frozen=True)
class Trace:
    hops: list[int] = field(default_factory=list)
    fact: Fact | None = None
    """The one that names the place, if any does."""

    @property
    def place(self) -> Entity | None:
        return self.fact and self.fact.other


class World:
    def __init__(self, telling: Telling) -> None:
        self.telling, self.stock, self.rng = telling, telling.stock, telling.stock.rng
        self.people = [telling.cast.person() for _ in range(self.rng.choice((1, 2, 2, 2, 3, 3, 4)))]
        self.things = [telling.cast.thing() for _ in range(self.rng.choice((0, 1, 1, 1, 1, 2, 2, 3, 4)))]
        if len(self.things) > 1 and self.stock.chance(0.3):
            first, second = self.things[:2]
            colours = self.rng.sample(self.stock.words["quality"], 2)
            first.name, second.name = (f"{colour} {first.short}" for colour in colours)
            first.short, second.short, second.pronoun = "", "", first.pronoun
        if self.stock.chance(0.04):
            self.people.append(Entity(telling.cast.fresh("animal"), pronoun="it"))
        self.box = (
            telling.cast.thing(self.stock.choose("(container|container|vehicle)")) if self.stock.chance(0.25) else None
        )
        self.places = [telling.cast.place() for _ in range(self.rng.randint(3, 6))]
        for owned in (*self.things[:1], self.places[0]):
            if self.stock.chance(0.08) and owned.article and (owner := self.rng.choice(self.people)).name != "I":
                owned.name, owned.article = f"{owner.name}'s {owned.name}", owner.article
        self.facts: dict[Entity, list[Fact]] = {each: [] for each in (*self.people, *self.movables)}
        self.time = 0
        self._actor = self.people[0]
        for thing in self.things[:2] if self.stock.chance(0.3) else ():
            self._act("lie", {"a": self._actor, "b": self._actor, "x": thing} | self._somewhere())

    def _somewhere(self) -> dict[str, Entity]:
        cast = self.telling.cast
        return {"p": self.rng.choice(self.places), "q": cast.place(), "s": cast.place("spot on")}

    @property
    def movables(self) -> list[Entity]:
        return [*self.things, self.box] if self.box else self.things

    def latest(self, entity: Entity, time: float | None = None) -> Fact | None:
        return next((fact for fact in reversed(self.facts[entity]) if time is None or fact.time <= time), None)

    def holder(self, thing: Entity) -> Entity | None:
        fact = self.latest(thing)
        return fact.other if fact and fact.bond is Bond.HELD else None

    def where(self, entity: Entity, time: float) -> Trace:
        fact = self.latest(entity, time)
        if fact is None or fact.other is None:
            return Trace(list(fact.hops) if fact else [])
        if fact.bond is Bond.AT:
            return Trace(list(fact.hops), fact)
        other, until = fact.other, fact.time - (entity in self.people) / 4 if fact.bond is Bond.BESIDE else time
        known = self.latest(other, until)
        giver = self.latest(fact.by, fact.time) if fact.by and fact.bond is Bond.HELD else None
        # A gift is made face to face, so the later news of the two says where.
        if fact.by and giver and (not known or known.time < giver.time):
            other, until = fact.by, fact.time
        if fact.span and (not known or (fact.bond is Bond.HELD and known.time < fact.time)):
            return Trace(list(fact.hops), Fact(fact.time, fact.hops, Bond.AT, Entity(""), fact.span))
        rest = self.where(other, until)
        return Trace([*fact.hops, *rest.hops], rest.fact)

    def step(self) -> None:
        self.time += 1
        if self.stock.chance(0.42):
            self._actor = self.rng.choice(self.people)
        actor = self._actor
        here = self.where(actor, self.time).place
        place = self.rng.choice([each for each in self.places if each is not here])
        others = [each for each in self.people if each is not actor]
        roles = {
            "a": actor,
            "b": self.rng.choice(others) if others else self.telling.cast.person(),
            "p": place,
            "q": self.telling.cast.place()
            if self.stock.chance(0.6)
            else self.rng.choice([p for p in self.places if p is not place]),
        }
        draw = self.rng.random()
        if draw < 0.2:
            self._idle(roles)
        elif draw < 0.52 or not self.things or not actor.is_person:
            self._move(roles, here)
        else:
            self._handle(roles, here)

    def _note(
        self,
        entity: Entity,
        bond: Bond,
        other: Entity | None = None,
        span: Span | None = None,
        by: Entity | None = None,
    ) -> None:
        if entity in self.facts:
            self.facts[entity].append(Fact(self.time, (self.telling.now,), bond, other, span, by))

    def _idle(self, roles: dict[str, Entity]) -> None:
        kind = self.stock.choose(
            "(idle|idle|idle with|idle about|idle about|idle using|idle place|idle place|aside|aside)"
        )
        thing = self.rng.choice(self.things) if self.things else self.telling.cast.thing()
        if kind == "idle using" and thing in self.facts and self.holder(thing) is not roles["a"]:
            kind = "idle"
        self.telling.say(kind, x=thing, **roles)

    def _move(self, roles: dict[str, Entity], here: Entity | None) -> None:
        say, actor, other, place = self.telling.say, roles["a"], roles["b"], roles["p"]
        draw = self.rng.random()
        if draw < 0.1 and other in self.facts:
            phrase = self.stock.phrase("move together")
            span = self.telling.tell(phrase, **roles)["p"]
            for each in (actor, other):
                self._note(each, Bond.AT, place, span)
            if phrase.startswith("=") and self.stock.chance(0.5):
                self.time += 1
                place, named = roles["q"], self.telling.now
                span = self.telling.tell(
                    self.stock.phrase("move on together"), alone=True, p=place, a=Entity("", "", "they")
                )["p"]
                for each in (actor, other):
                    self.facts[each].append(Fact(self.time, (named, self.telling.now), Bond.AT, place, span))
        elif draw < 0.22 and other in self.facts and self.where(other, self.time).place not in (None, here):
            say("join", **roles)
            self._note(actor, Bond.BESIDE, other)
        elif draw < 0.27 and here in self.places:
            say("leave", **roles | {"p": here})
            self._note(actor, Bond.LOST)
        elif draw < 0.3 and self.box and not self.facts[self.box]:
            say("board", c=self.box, **roles)
            self._note(actor, Bond.INSIDE, self.box, self.box.named[-1])
            self.time += 1
            self._note(self.box, Bond.AT, place, say("travel", x=self.box, p=place)["p"])
            self.box = None
        else:
            origin = {"q": here} if here in self.places and self.stock.chance(0.5) else {}
            is_first = not self.facts[actor]
            self._note(actor, Bond.AT, place, say("send" if draw > 0.97 else "move", **roles | origin)["p"])
            if is_first and not self.things and self.stock.chance(0.15):
                span = self.telling.tell(self.stock.phrase("move earlier"), alone=True, a=actor, p=roles["q"])["p"]
                self.facts[actor].insert(0, Fact(self.time - 0.5, (self.telling.now,), Bond.AT, roles["q"], span))

    def _handle(self, roles: dict[str, Entity], here: Entity | None) -> None:
        actor = roles["a"]
        held = [each for each in self.movables if self.holder(each) is actor]
        thing = self.rng.choice(
            held if held and self.stock.chance(0.75 if len(self.things) < 3 else 0.4) else self.movables
        )
        packed = [each for each in self.things if (fact := self.latest(each)) and fact.bond is Bond.INSIDE]
        if self.box and thing in packed and self.stock.chance(0.75):
            thing = self.box
        roles |= {"x": thing, "s": self.telling.cast.place(self.stock.choose("(spot on|spot in)"))}
        fact, holder = self.latest(thing), self.holder(thing)
        if holder is actor:
            kind = self.rng.choices(list(_WITH_ONE_IN_HAND), list(_WITH_ONE_IN_HAND.values()))[0]
            kind = "pack" if self.box and thing is not self.box and self.stock.chance(0.6) else kind
        elif holder:
            roles |= {"a": holder, "b": actor}
            kind = "(give|give|give|take over)"
        elif self.box and thing in packed:
            kind = "unpack"
        elif fact and self.where(thing, self.time).place in self.places:
            lies = self.where(thing, self.time).place
            kind = "take" if lies is here else "(take at|take at|carry|carry|shift|lie|put on)"
            if (kind := self.stock.choose(kind)) == "take at" and lies:
                roles["p"] = lies
            elif lies is roles["p"]:
                kind = "take at"
        elif self.box and thing is not self.box and self.stock.chance(0.5):
            kind = "pack"
        else:
            kind = "(take|take|take|take|take at|take at|carry|carry|lie|lie|put at|put on|drop|give|shift)"
        kind = self.stock.choose(kind)
        if kind.startswith("give") and roles["b"] not in self.facts:
            self.people.append(roles["b"])
            self.facts[roles["b"]] = []
        self._act(kind, roles)
        if kind in ("drop", "put at", "put on", "give") and self.stock.chance(0.6 if kind == "drop" else 0.25):
            self._walk_off(roles["a"], roles["p"])

    def _walk_off(self, actor: Entity, last: Entity) -> None:
        """Within one statement, "she put it down and went home" is easily misread as taking it home."""
        self.time += 1
        here = self.where(actor, self.time).place
        place = self.rng.choice([each for each in self.places if each not in (here, last)])
        phrase = f"{self.stock.phrase('going')} {{p:to}}"
        self._note(actor, Bond.AT, place, self.telling.tell(phrase, joined=True, a=actor, p=place)["p"])

    def _act(self, kind: str, roles: dict[str, Entity]) -> None:
        actor, other, thing, place = roles["a"], roles["b"], roles["x"], roles["p"]
        spare = [each for each in self.things if each is not thing and not self.facts[each]]
        if kind == "take" and spare and self.stock.chance(0.5):
            kind, roles = "take three" if spare[1:] else "take two", roles | dict(zip("yz", spare, strict=False))
        if kind == "lie" and self.stock.chance(0.4):
            place = roles["p"] = roles["s"]
        if kind == "pocket":
            roles["w"] = Entity(self.stock.word("worn"), "")
        spans = self.telling.say(kind, **roles, **({"c": self.box} if self.box else {}))
        if kind in ("take at", "carry", "put at", "give at", "use at"):
            self._note(actor, Bond.AT, place, spans["p"])
        if kind == "give at":
            self._note(other, Bond.AT, place, spans["p"])
        for role in roles.keys() & {"y", "z"}:
            self._note(roles[role], Bond.HELD, actor)
        match kind:
            case "take" | "take two" | "take three" | "take at" | "carry" | "unpack" | "use at" | "pocket":
                self._note(thing, Bond.HELD, actor, spans.get("w"))
            case "give" | "give at" | "take over":
                self._note(thing, Bond.HELD, other, by=None if kind == "take over" else actor)
                self._actor = other
            case "put at" | "lie" | "shift":
                self._note(thing, Bond.AT, place, spans["p"], actor if kind == "put at" else None)
            case "put on":
                self._note(thing, Bond.AT, roles["s"], spans["s"], actor)
            case "drop":
                self._note(thing, Bond.BESIDE, actor, by=actor)
            case "pack":
                self._note(thing, Bond.INSIDE, self.box, spans["c"])
            case "lose":
                self._note(thing, Bond.LOST)
