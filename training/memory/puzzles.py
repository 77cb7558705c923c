"""Stories of plans that change, rules, comparisons, directions, reasons and amounts."""

from itertools import pairwise

from training.memory.cast import Entity
from training.memory.lessons import UNTOLD, Span
from training.memory.telling import Telling


def tell_plans(telling: Telling) -> None:
    stock = telling.stock
    events = [telling.cast.thing("event") for _ in range(stock.rng.choice((1, 1, 2)))]
    latest: dict[tuple[Entity, str], Span | int] = {}
    for _ in range(stock.rng.randint(2, 6)):
        event, kind = stock.rng.choice(events), stock.choose("(place|place|place|time|time|time|kept|(kept|lost))")
        times = {role: Entity(stock.word("when"), "") for role in "tu"}
        spans = telling.say(
            f"event {kind}", x=event, a=telling.cast.person(), p=telling.cast.place(), q=telling.cast.place(), **times
        )
        if kind == "lost":
            latest[event, "time"] = telling.now
            latest.pop((event, "place"), None)
        elif kind != "kept":
            latest[event, kind] = spans["p" if kind == "place" else "t"]
        _digress(telling)
    for (event, kind), span in latest.items():
        hop, answer = (span.statement, span) if isinstance(span, Span) else (span, UNTOLD)
        telling.ask(stock.phrase(f"ask event {kind}"), [hop], answer, x=event)


def tell_rules(telling: Telling) -> None:
    stock = telling.stock
    is_place = stock.chance(0.5)
    verb, value = stock.phrase("rule place" if is_place else "rule thing"), "{v:in}" if is_place else "{v}"
    kinds = [Entity(telling.cast.fresh("kind"), "") for _ in range(stock.rng.randint(1, 3))]
    values = {kind: telling.cast.place() if is_place else telling.cast.thing() for kind in kinds}
    members = {telling.cast.person(): stock.rng.choice(kinds) for _ in range(stock.rng.randint(1, 3))}
    denied = {kind for kind in kinds if stock.chance(0.12)}
    told: dict[Entity, int] = {}
    for each in stock.rng.sample([*kinds, *members], len(kinds) + len(members)):
        if each in members:
            telling.tell(stock.phrase("member"), alone=True, a=each, k=members[each])
        elif stock.chance(0.9):
            among = f"{stock.phrase('among')} " * stock.chance(0.35)
            of_all = f"{stock.phrase('every')} {{k:all}} {among}(|||always |must |have to ){verb}"
            rule = f"({of_all}|(Every|Each|Any) {{k}} {among}{verb}s|Anyone who is {{k:a}} {verb}s)"
            if each in denied:
                rule = f"({{k:all}} (never|do not|don't|cannot|may not) {verb}|No {{k}} {verb}s)"
            rule = stock.choose(rule).strip()
            telling.tell(f"={rule} {value.replace('v}', 'v:n}')}", alone=True, k=each, v=values[each])
        else:
            continue
        told[each] = telling.now
        _digress(telling, each if each in members else None)
    for person, kind in members.items():
        hops = [told[each] for each in (person, kind) if each in told]
        question = stock.choose(f"{'Where' if is_place else 'What'} (does|does|will|should|must) {{a}} {verb}")
        is_told = kind in told and kind not in denied
        telling.ask(question, hops, values[kind].named[0] if is_told else UNTOLD, a=person)
        asked = values[kind] if stock.chance(0.6) else stock.rng.choice(list(values.values()))
        if kind in told and (is_told or asked is values[kind]):
            question = stock.choose(f"(Does|Does|Will|Can) {{a}} {verb} {value}")
            telling.ask(question, hops, "yes" if is_told and asked is values[kind] else "no", a=person, v=asked)


def tell_comparisons(telling: Telling) -> None:
    stock = telling.stock
    more, most, less, least = stock.word("comparison").split()
    are_people = stock.chance(0.5)
    ranked = [
        telling.cast.person() if are_people else telling.cast.thing("thing")
        for _ in range(stock.rng.choice((3, 3, 3, 4)))
    ]
    told = {}
    for index, (upper, lower) in stock.rng.sample(list(enumerate(pairwise(ranked))), len(ranked) - 1):
        first, word, second = (upper, more, lower) if stock.chance(0.65) else (lower, less, upper)
        phrase = stock.choose(f"={{x}} (is|is|is|was) (|||a bit |much |slightly |even ){word} than {{y:n}}")
        telling.tell(phrase, alone=True, x=first, y=second)
        told[index] = telling.now
        _digress(telling, first if are_people else None)
    for _ in range(3):
        start, end = stock.rng.sample(range(len(ranked)), 2)
        hops = [told[index] for index in range(min(start, end), max(start, end))][:: 1 if start < end else -1]
        word, roles = stock.rng.choice((more, less)), {"x": ranked[start], "y": ranked[end]}
        holds = (start < end) == (word == more)
        if stock.chance(0.7):
            telling.ask(f"Is {{x}} {word} than {{y}}", hops, "yes" if holds else "no", **roles)
        else:
            question = f"{'Who' if are_people else 'Which'} is {word}, {{x}} or {{y}}"
            telling.ask(question, hops, _within(roles["x" if holds else "y"], hops), **roles)
    hops = sorted(told.values(), reverse=True)
    for word, entity in ((most, ranked[0]), (least, ranked[-1])):
        question = stock.choose(
            f"{'Who' if are_people else '(Which|What|Which one)'} is (the |the |){word}(|| of them| of all)"
        )
        telling.ask(question, hops, _within(entity, hops))


def tell_directions(telling: Telling) -> None:
    stock = telling.stock
    places = [telling.cast.place(stock.choose("(in|at)")) for _ in range(stock.rng.randint(3, 5))]
    steps: dict[tuple[Entity, Entity], tuple[str, int]] = {}
    for index in stock.rng.sample(range(1, len(places)), len(places) - 1):
        one, other = stock.rng.sample([places[index], stock.rng.choice(places[:index])], 2)
        way, back = stock.word("compass").split()
        if any((start, taken) in ((other, way), (one, back)) for (start, _), (taken, _) in steps.items()):
            continue
        telling.tell(stock.phrase("direction"), alone=True, x=one, y=other, d=_towards(telling, way))
        steps[other, one], steps[one, other] = (way, telling.now), (back, telling.now)
        _digress(telling)
    for (start, end), (way, hop) in stock.rng.sample(list(steps.items()), min(6, len(steps))):
        onward = [(goal, *step) for (middle, goal), step in steps.items() if middle is end and goal is not start]
        if stock.chance(0.2):
            telling.ask(stock.phrase("which is"), [hop], telling.name_of(end, hop), y=start, d=_towards(telling, way))
        elif not onward or stock.chance(0.3):
            # Were both as common, the word alone would say nothing of the answer, and learning would not start.
            if way in telling.statements[hop].lower() or stock.chance(0.5):
                telling.ask(stock.phrase("which way"), [hop], way, x=end, y=start)
        else:
            goal, then, second = stock.rng.choice(onward)
            phrase = stock.phrase("which way")
            if stock.chance(0.45):
                asked = stock.rng.choice((way, then, steps[end, start][0], steps[goal, end][0]))
                answer = "no" if asked in (way, then) else "yes"
                telling.ask("Is {x} {d} {y}", [hop, second], answer, x=start, y=goal, d=_towards(telling, asked))
            else:
                ways = [way] if then == way and not phrase.startswith("How") else [way, then]
                telling.ask(phrase, [hop, second], *ways, x=goal, y=start)


def tell_reasons(telling: Telling) -> None:
    for _ in range(telling.stock.rng.randint(1, 3)):
        person, place = telling.cast.person(), telling.cast.place()
        span = telling.say("feel", a=person, f=Entity(telling.stock.word("feeling"), ""))["f"]
        _digress(telling)
        telling.tell(f"{telling.stock.phrase('going')} {{p:to}}", a=person, p=place)
        telling.ask(telling.stock.phrase("why"), [span.statement], span, a=person, p=place)


def tell_amounts(telling: Telling) -> None:
    """The network cannot do sums, and must know that it cannot."""
    stock, person, things = telling.stock, telling.cast.person(), Entity(telling.cast.fresh("things"), "")
    for kind in ["amount"] + ["amount changed"] * stock.rng.randint(1, 2):
        number = Entity(stock.choose("(two|three|four|five|six|eight|ten|twelve|a dozen|3|7|20)"), "")
        telling.say(kind, a=person, b=telling.cast.person(), n=number, m=things)
        last = telling.now
        _digress(telling)
    telling.ask(stock.phrase("ask amount"), [last], UNTOLD, a=person, m=things)


def _digress(telling: Telling, person: Entity | None = None) -> None:
    if telling.stock.chance(0.25):
        phrase = telling.stock.phrase(telling.stock.choose("(idle|aside)"))
        telling.tell(phrase, alone=True, a=person or telling.cast.person())


def _towards(telling: Telling, way: str) -> Entity:
    return Entity(way if way in ("above", "below") else telling.stock.choose(f"(|to the ){way} of"), "")


def _within(entity: Entity, hops: list[int]) -> Span:
    return next((span for span in reversed(entity.named) if span.statement in hops), entity.named[0])
