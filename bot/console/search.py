"""Search stored text by its words."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import BeforeValidator
from sqlalchemy import ColumnElement, SQLColumnExpression, and_, or_, true

Value = TypeVar("Value")
Filter = Annotated[Value | None, BeforeValidator(lambda value: value or None)]
"""A parameter that a form sends as an empty string when it is not set."""

_MAX_WORDS = 8


def with_words(query: str, has: Callable[[str], ColumnElement[bool]]) -> ColumnElement[bool]:
    """The condition that each word of the query is found."""
    return and_(true(), *(has(word[:100]) for word in query.split()[:_MAX_WORDS]))


def contains(column: SQLColumnExpression[str], word: str) -> ColumnElement[bool]:
    # SQLite ignores the case of ASCII letters only, so other scripts are tried in their usual spellings.
    spellings = {word} if word.isascii() else {word, word.lower(), word.capitalize(), word.upper()}
    return or_(*(column.icontains(spelling, autoescape=True) for spelling in spellings))
