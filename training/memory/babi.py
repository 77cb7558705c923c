"""The bAbI training stories as lessons."""

from benchmarks.babi_tasks import NAMES, OBJECTS, PLACES, Query, Story, renamed, with_plurals
from nlu.memory.sentence import parse
from training.memory.lessons import ANSWER_WORDS, Ask, Lesson, Span
from training.memory.stock import Stock


def lesson_of(story: Story, names: dict[str, str]) -> Lesson:
    statements = [renamed(text, names) for text in story.statements]
    referents = {}
    for index, text in enumerate(statements):
        sentence = parse(text)
        for word, span in zip(sentence.words, sentence.spans, strict=True):
            if word in ("he", "she"):
                referents[Span(index, *span)] = Span(index - 1, *parse(statements[index - 1]).spans[0])
    # The network follows a pronoun by itself, so the statement with the name is not a hop.
    named = {noun.statement for noun in referents.values()}
    return Lesson(statements, [_ask(query, statements, names, named) for query in story.queries], referents)


def new_names(stock: Stock) -> dict[str, str]:
    names: dict[str, str] = {}
    for old, kind in ((NAMES, "(he|she)"), (PLACES, "(in|at)"), (OBJECTS, "(thing|animal|container)")):
        for word in old:
            while word not in names:
                new = stock.noun(stock.choose(kind)).split()[-1].lower()
                if new not in (*names.values(), *NAMES, *PLACES, *OBJECTS) and parse(f"{new}s").stems == (new,):
                    names[word] = new
    return with_plurals(names)


def _ask(query: Query, statements: list[str], names: dict[str, str], named: set[int]) -> Ask:
    hops = [hop for hop in dict.fromkeys(query.support) if hop not in named] or list(query.support)
    if "carrying" in query.text:  # These list their support in the story's order, and the network works backwards.
        hops.reverse()
    text = renamed(query.text, names)
    quotes = []
    for word in query.answer:
        (stem,) = parse(renamed(word, names)).stems
        for hop in sorted(hops, reverse=True):
            if stem in (sentence := parse(statements[hop])).stems:
                quotes.append(Span(hop, *sentence.spans[sentence.stems.index(stem)]))
                break
    if not quotes or query.answer[0] in ANSWER_WORDS[:-3]:
        return Ask(text, hops, query.answer, told=query.told)
    return Ask(text, hops, quotes=quotes, told=query.told)
