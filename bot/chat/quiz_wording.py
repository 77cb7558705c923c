"""Lay out a quiz question. It is the bot's own text, so it names its source and no author."""

from collections.abc import Sequence
from string import ascii_uppercase

from sqlalchemy.orm import Session

from bot.chat.citing import Cited
from bot.chat.wording import Wording, plain
from bot.reply import Button, Poll, Reply, Span
from knowledge.tables.delivery import Delivery, Outgoing
from knowledge.tables.quizzes import Quiz


def standing_quiz(session: Session, quiz_id: int, cited: Sequence[Cited]) -> Quiz | None:
    """Return the quiz if all that it was made from is among `cited`, unchanged."""
    quiz = session.get(Quiz, quiz_id)
    texts = {each.answer.id: each.answer.text for each in cited if each.answer}
    return quiz if quiz and all(texts.get(each.answer_id) == each.text for each in quiz.grounds) else None


def word_quiz(session: Session, row: Outgoing, cited: Sequence[Cited], wording: Wording) -> Reply | None:
    """`cited` is what the readers may see now. A posted quiz that no longer stands has no words."""
    say = wording.phrases
    if (quiz := standing_quiz(session, row.id, cited)) is None:
        return plain(say("quiz_failed")) if row.state is Delivery.WAITING else None
    asked, letters = cited[0], ascii_uppercase[: len(quiz.options)]
    licence = (Span(f" · {asked.answer.licence}"),) if asked.answer and asked.answer.licence else ()
    # Slack cuts a button's label short, so the options are in the text.
    options = ((Span(f"{letter}. {option}"),) for letter, option in zip(letters, quiz.options, strict=True))
    return Reply(
        lead=((Span(quiz.question, bold=True),), *options),
        footer=((Span(say("quiz_credit")), Span(asked.source.title, wording.link(asked)), *licence),),
        buttons=tuple(Button(letter, f"quiz {quiz.id} {number}") for number, letter in enumerate(letters)),
        poll=Poll(quiz.question, tuple(quiz.options), quiz.right_option, " ".join(quiz.sentence.split())),
    )
