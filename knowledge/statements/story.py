"""Statements in their order, each with the stored text that it is from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.decision import Quote
from knowledge.quoting import quote_answer, quote_message
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Review, Thread
from nlu.memory.sentence import Sentence, parse
from nlu.sentences import ITEM_MARK, Span, sentence_spans

_CHARACTERS_READ = 400
_MARK = re.compile(f"(?:{ITEM_MARK})?")
_SPEAKER = re.compile(r"\b(?:(?P<is>I['’]m|I am|im)|(?P<has>I['’]ve|I have)|(?P<owns>my)|I|me)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    sentence: Sentence
    row: Answer | Message
    span: Span

    def quote(self, session: Session) -> Quote | None:
        """Return None if its text has been edited or deleted since it was read, or is withheld."""
        if session.get(type(self.row), self.row.id) is None:
            return None
        if isinstance(self.row, Message) and _is_withheld(session, self.row):
            return None
        quote = (quote_message if isinstance(self.row, Message) else quote_answer)(session, self.row.id, self.span)
        return quote if quote.whole == self.row.text else None


def statements_in(row: Answer | Message) -> Iterator[Statement]:
    """A question states nothing. In a message, "I" is read as its author."""
    for start, end in sentence_spans(row.text):
        text = _MARK.sub("", row.text[start:end], count=1)
        span, text = (end - len(text), end), " ".join(text[:_CHARACTERS_READ].split())
        if isinstance(row, Message) and row.author_name:
            text = _in_third_person(text, row.author_name)
        if text and not text.endswith("?"):
            yield Statement(parse(text), row, span)


def _is_withheld(session: Session, message: Message) -> bool:
    """An answer that was retracted, reported or retired must not come back as a statement."""
    around = select(Message.key).filter_by(source_id=message.source_id, conversation=message.conversation)
    answers = select(Answer.message_keys).join(Thread).filter_by(source_id=message.source_id)
    is_barred = Thread.retired | Answer.review.in_((Review.REJECTED, Review.REPORTED))
    return any(message.key in keys for keys in session.scalars(answers.where(Thread.key.in_(around), is_barred)))


def _in_third_person(text: str, name: str) -> str:
    endings = {"is": " is", "has": " has", "owns": "'s", None: ""}
    return _SPEAKER.sub(lambda match: name + endings[match.lastgroup], text)
