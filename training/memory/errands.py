"""Stories of people and things on the move, and the questions that can be asked of them."""

from itertools import pairwise

from training.memory.cast import Entity
from training.memory.lessons import FOREIGN, UNTOLD, Span
from training.memory.telling import Telling
from training.memory.world import Bond, Fact, Trace, World

_COUNTS = ("none", "one", "two", "three", "four", "five")
_QUESTIONS = 6


def tell_errands(telling: Telling) -> None:
    world = World(telling)
    for _ in range(world.rng.randint(3, 12)):
        world.step()
    questions = _Questions(world)
    kinds = {
        questions.where: 9,
        questions.is_at: 2.5,
        questions.where_earlier: 5,
        questions.where_handled: 1.5,
        questions.who_has: 5,
        questions.who_had: 2,
        questions.giving: 3,
        questions.held: 3,
        questions.present: 1.5,
        questions.foreign: 1,
    }
    for kind in world.rng.choices(list(kinds), list(kinds.values()), k=3 * _QUESTIONS):
        if len(telling.asks) < _QUESTIONS:
            kind()
            if len({(*ask.hops, *ask.words, *ask.quotes, ask.text[:5]) for ask in telling.asks}) < len(telling.asks):
                telling.asks.pop()


class _Questions:
    """Each method asks one question of its kind, if the story allows."""

    def __init__(self, world: World) -> None:
        self._world, self._stock, self._rng = world, world.stock, world.rng

    def where(self) -> None:
        entity = self._any()
        trace = self._world.where(entity, self._world.time)
        if trace.fact or self._stock.chance(0.5):
            self._ask("where", trace.hops, _place(trace), x=entity)

    def is_at(self) -> None:
        world, entity = self._world, self._any()
        trace = world.where(entity, world.time)
        if trace.place in world.places:
            been = [place for time in range(world.time) if (place := world.where(entity, time).place) in world.places]
            place = trace.place if self._stock.chance(0.4) else self._rng.choice(been * 2 + world.places)
            assert place
            self._ask("is at", trace.hops, "yes" if place is trace.place else "no", x=entity, p=place)

    def where_earlier(self) -> None:
        world, entity = self._world, self._any()
        stays: list[Trace] = []
        for half in range(2 * world.time + 1):
            trace = world.where(entity, half / 2)
            if (stays or trace.fact) and (not stays or trace.place is not stays[-1].place):
                stays.append(trace)
        places = [stay.place for stay in stays]
        if len(stays) < 2 or None in places or len(set(places)) < len(places):
            return
        index = self._rng.randrange(1, len(stays))
        before, after, draw = stays[index - 1], stays[index], self._rng.random()
        assert before.place
        assert after.place
        if not (before.place.name and after.place.name):
            return
        # "After" and "first" cannot be told from one statement, so the whole way is walked back.
        way = [hop for stay in reversed(stays[index - 1 :]) for hop in stay.hops]
        start = [] if entity in world.people else list(world.facts[entity][-1].hops)
        if draw < 0.65:
            self._ask("where before", start + after.hops + before.hops, _place(before), x=entity, p=after.place)
        elif draw < 0.85:
            self._ask("where after", start + way, _place(after), x=entity, p=before.place)
        elif index == 1:
            self._ask("where first", start + way, _place(before), x=entity)

    def where_handled(self) -> None:
        thing, facts = self._history()
        if not facts:
            return
        last = facts[-1]
        if last.by and last.bond in (Bond.AT, Bond.BESIDE):
            trace = self._world.where(thing, last.time)
            self._ask("where left", trace.hops, _place(trace), a=last.by, x=thing)
        elif len(facts) == 1 and last.bond is Bond.HELD and last.other and not last.by and not last.span:
            trace = self._world.where(thing, last.time)
            if trace.fact and trace.fact.time < last.time:
                self._ask("where taken", trace.hops, _place(trace), a=last.other, x=thing)

    def who_has(self) -> None:
        thing, facts = self._history()
        if not facts:
            return
        fact, hops = facts[-1], list(facts[-1].hops)
        if fact.bond is Bond.INSIDE and fact.other and (outer := self._world.latest(fact.other)):
            fact, hops = outer, hops + list(outer.hops)
        holder = fact.other if fact.bond is Bond.HELD else None
        if self._stock.chance(0.25):
            had = [each.other for each in facts if each.other and each.bond is Bond.HELD]
            person = self._rng.choice(had * 2 + self._world.people)
            if fact.bond is not Bond.INSIDE:
                self._ask("has", hops, "yes" if person is holder else "no", a=person, x=thing)
        elif holder or self._stock.chance(0.3):
            self._ask("who has", hops, self._name(holder, fact) if holder else UNTOLD, x=thing)

    def who_had(self) -> None:
        thing, facts = self._history()
        turns: list[tuple[Entity, Fact]] = []
        for fact in facts:
            for person in (fact.by, fact.other if fact.bond is Bond.HELD else None):
                if person and (not turns or turns[-1][0] is not person):
                    turns.append((person, fact))
        if len(turns) < 2 or len({person for person, _ in turns}) < len(turns):
            return
        if self._stock.chance(0.3):
            self._ask("who had first", [fact.hops[0] for fact in reversed(facts)], self._name(*turns[0]), x=thing)
            return
        (earlier, _), (later, fact) = self._rng.choice(list(pairwise(turns)))
        own = [each for each in facts if each.time <= fact.time and earlier in (each.by, each.other)][-1]
        self._ask("who had before", [*fact.hops, *own.hops], self._name(earlier, own), x=thing, a=later)

    def giving(self) -> None:
        world = self._world
        gifts = [(x, f) for x in world.things for f in world.facts[x] if f.bond is Bond.HELD and f.by]
        if not gifts:
            return
        thing, fact = self._rng.choice(gifts)
        giver, taker = fact.by, fact.other
        assert giver
        assert taker
        later = [(x is thing, f.by is giver, f.other is taker) for x, f in gifts if f.time > fact.time]
        kind, answer, sought = self._rng.choice(
            (("what given", thing, 0), ("who gave", giver, 1), ("who got", taker, 2))
        )
        if not any(all(same[:sought] + same[sought + 1 :]) for same in later):
            self._ask(kind, list(fact.hops), self._name(answer, fact), a=giver, b=taker, x=thing)

    def held(self) -> None:
        world, person = self._world, self._rng.choice(self._world.people)
        hops, things = set(), []
        for thing in world.movables:
            had = False
            for fact in world.facts[thing]:
                has = fact.bond is Bond.HELD and fact.other is person
                if has or had or fact.by is person:
                    hops.add(fact.hops[0])
                had = has
            if had:
                things.append(self._name(thing, world.facts[thing][-1]))
        if hops and (things or self._stock.chance(0.3)):
            if self._stock.chance(0.45):
                self._ask("how many held", sorted(hops, reverse=True), _COUNTS[len(things)], a=person)
            else:
                self._ask("what held", sorted(hops, reverse=True), *things or ["nothing"], a=person)

    def present(self) -> None:
        world, place = self._world, self._rng.choice(self._world.places)
        if any(fact.bond not in (Bond.AT, Bond.LOST) for person in world.people for fact in world.facts[person]):
            return
        visits = [(f, p) for p in world.people for f in [f for f in world.facts[p] if f.other is place][-1:]]
        hops, present = [], []
        for fact, person in sorted(visits, key=lambda visit: -visit[0].time):
            last = world.facts[person][-1]
            hops += [*fact.hops, *last.hops]
            if last is fact:
                present.append(self._name(person, fact))
        if present and self._stock.chance(0.6):
            self._ask("who is at", hops, *present, p=place)
        elif visits:
            self._ask("how many at", hops, _COUNTS[len(present)], p=place)

    def foreign(self) -> None:
        world = self._world
        roles = {"a": self._rng.choice(world.people), "x": self._rng.choice(world.things or world.places)}
        phrase, roles["p"] = self._stock.phrase("not about a story"), self._rng.choice(world.places)
        for role, entity in roles.items():
            if f"{{{role}}}" in phrase and entity.last:
                world.telling.ask(phrase, [entity.last.statement], FOREIGN, is_decoy=True, **roles)

    def _any(self) -> Entity:
        world = self._world
        return self._rng.choice([each for each in world.people + world.things * 3 if each.named] or world.people)

    def _history(self) -> tuple[Entity, list[Fact]]:
        thing = self._rng.choice(self._world.things or self._world.people)
        return thing, self._world.facts[thing] if self._world.things else []

    def _name(self, entity: Entity, fact: Fact) -> Span:
        return self._world.telling.name_of(entity, fact.hops[0])

    def _ask(self, kind: str, hops: list[int], *answer: Span | str, **roles: Entity) -> None:
        self._world.telling.ask(self._stock.phrase(kind), hops, *answer, **roles)


def _place(trace: Trace) -> Span | str:
    return trace.fact.span if trace.fact and trace.fact.span else UNTOLD
