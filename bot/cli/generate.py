"""`askedbefore generate`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from bot.cli.lines import print_json
from bot.cli.terminal import say
from knowledge.community import ModelShelf
from knowledge.errors import InputError
from knowledge.generating import passages_in, question_models
from nlu.questions.generating import generate
from nlu.questions.question import QuestionKind


def command(
    file: Annotated[Path, typer.Argument(help="A document in English: Markdown, text, HTML, PDF or Word.")],
    count: Annotated[int, typer.Option("-n", "--count", min=1, max=500, help="How many questions.")] = 10,
    kind: Annotated[QuestionKind | None, typer.Option(help="Only this kind. Otherwise they are mixed.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Write the best questions about a document, each with its answer and source sentence."""
    passages = passages_in(file)
    notes = Console(stderr=True)
    with ModelShelf() as shelf, Progress(console=notes) as progress:
        task = progress.add_task("Writing questions", total=1)
        questions = generate(
            question_models(shelf), passages, count, kind, lambda share: progress.update(task, completed=share)
        )
        progress.update(task, completed=1)
    if not questions:
        raise InputError(f"{file} gave no sound question. It needs whole English sentences that can be read alone.")
    for number, question in enumerate(questions, 1):
        if as_json:
            print_json(question.as_json())
        else:
            say(f"{number}. {question.text}", "bold")
            say(f"   Answer: {question.answer}")
            say(f"   Source: {question.claim.source}\n", "dim")
    if len(questions) < count:
        notes.print(f"Only {len(questions)} of the {count} questions passed the checks.")
