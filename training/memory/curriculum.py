"""What each training step sees."""

import random
from collections.abc import Iterator, Sequence

from benchmarks.babi_tasks import TASKS, read_task
from benchmarks.data import shared
from training.memory import babi, puzzles
from training.memory.errands import tell_errands
from training.memory.foreign import foreign_lessons
from training.memory.lessons import Lesson
from training.memory.stock import Stock
from training.memory.telling import Telling

_INVENTED = {
    tell_errands: 26,
    puzzles.tell_directions: 3,
    puzzles.tell_rules: 2.5,
    puzzles.tell_plans: 1.5,
    puzzles.tell_comparisons: 1.5,
    puzzles.tell_reasons: 0.3,
    puzzles.tell_amounts: 0.6,
}
# Most tasks are learned in one pass. The others get more of the time, as do those with one question a story.
_TASK_WEIGHTS = dict.fromkeys(TASKS, 0.4) | {4: 1.5, 7: 0.8, 8: 0.6, 14: 0.8, 16: 1.5, 17: 2, 18: 3, 19: 5}
_INVENTED_STORIES, _BABI_STORIES, _FOREIGN_STORIES = 14, 6, 2
_FIRST_RARE_WORD = 2500


def batches(rng: random.Random, words: Sequence[str]) -> Iterator[list[Lesson]]:
    stock = Stock(rng, words[_FIRST_RARE_WORD:])
    tasks = [read_task(shared("data/babi/en"), task, "train") for task in _TASK_WEIGHTS]
    foreign = foreign_lessons(rng)
    while True:
        lessons = rng.sample(foreign, _FOREIGN_STORIES)
        for tell in rng.choices(list(_INVENTED), list(_INVENTED.values()), k=_INVENTED_STORIES):
            tell(telling := Telling(stock))
            lessons.append(telling.lesson())
        names = babi.new_names(stock)
        for stories in rng.choices(tasks, list(_TASK_WEIGHTS.values()), k=_BABI_STORIES):
            lessons.append(babi.lesson_of(rng.choice(stories), names if stock.chance(0.5) else {}))
        yield lessons
