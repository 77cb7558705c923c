"""The people, things and places of an invented story."""

from dataclasses import dataclass, field

from training.memory.lessons import Span
from training.memory.stock import Stock


@dataclass(eq=False)
class Entity:
    name: str
    article: str = "the "
    pronoun: str = ""
    preposition: str = "in"
    short: str = ""
    """What it may be called once it is known."""
    named: list[Span] = field(default_factory=list)
    last: Span | None = None

    @property
    def is_person(self) -> bool:
        return self.pronoun in ("he", "she", "I")


class Cast:
    def __init__(self, stock: Stock) -> None:
        self.stock = stock
        self._taken: set[str] = set()

    def fresh(self, kind: str) -> str:
        """Return a noun that does not end like another in this story."""
        while (name := self.stock.noun(kind)).split()[-1].lower().removesuffix("s") in self._taken:
            if self.stock.chance(0.2) and " " in name and name not in self._taken:
                break
        self._taken |= {name, name.split()[-1].lower().removesuffix("s")}
        return name

    def person(self) -> Entity:
        stock, pronoun = self.stock, self.stock.rng.choice(("he", "she"))
        if stock.chance(0.03) and "I" not in self._taken:
            self._taken.add("I")
            return Entity("I", "", "I")
        if stock.chance(0.25):
            return Entity(
                self.fresh(stock.choose("(role|role|kin)")), stock.choose("(the |the |the |the |our )"), pronoun
            )
        return Entity(self.fresh(pronoun), "", pronoun)

    def thing(self, kind: str = "") -> Entity:
        kind = kind or ("things" if self.stock.chance(0.2) else "thing")
        name, pronoun = self.fresh(kind), "they" if kind == "things" else "it"
        if self.stock.chance(0.15):
            name = f"{self.stock.word('quality')} {name}"
        return Entity(name, "the ", pronoun, short=name.split()[-1])

    def place(self, kind: str = "") -> Entity:
        kind = kind or self.stock.choose("(in|in|in|in|in|in|at|at|at|on|bare|bare)")
        if kind == "bare":
            if self.stock.chance(0.2) and (name := self.stock.word("adverbial place")) not in self._taken:
                self._taken.add(name)
                return Entity(name, "", preposition="")
            return Entity(self.fresh(kind), "", preposition=self.stock.choose("(in|in|at)"))
        preposition = self.stock.choose("(on|on|on|on|under|by|behind|next to)") if kind == "spot on" else kind[-2:]
        name = self.fresh(kind)
        if self.stock.chance(0.2 if kind.startswith("spot") else 0.02):
            name += self.stock.choose(f" (in the {self.fresh('in')}|(by|near|behind) the (door|window|bar|stairs))")
        elif self.stock.chance(0.03):
            name += f" on the {self.stock.word('on')}"
        elif self.stock.chance(0.06):
            name = f"{self.stock.word('which')} {name}"
        return Entity(name, preposition=preposition)
