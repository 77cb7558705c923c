"""Search stored text by its words."""

from typing import Annotated, TypeVar

from pydantic import BeforeValidator
from sqlalchemy import ColumnElement, SQLColumnExpression, or_

Value = TypeVar("Value")
Filter = Annotated[Value | None, BeforeValidator(lambda value: value or None)]
"""A parameter that a form sends as an empty string when it is not set."""

_MAX_WORDS = 8


def words_of(query: str) -> list[str]:
    """The longest comes first, since it is likely to rule out the most."""
    return sorted((word[:100] for word in query.split()[:_MAX_WORDS]), key=len, reverse=True)


def contains(column: SQLColumnExpression[str], word: str) -> ColumnElement[bool]:
    """Both databases ignore the case of ASCII letters, at least."""

    def has(*spellings: str) -> ColumnElement[bool]:
        return or_(*(column.icontains(each, autoescape=True) for each in set(spellings)))

    if word.isascii() or word.lower() == word.upper():
        return has(word)
    # For other letters, each spelling costs a pass, so two share one for their common tail.
    usual = (word.lower(), word.capitalize())
    return (has(word.lower()[1:]) & has(*usual)) | has(word.upper(), *{word}.difference(usual))
