"""A FAQ's rows, whatever the file's format, and the names that their fields go by."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

_NAMES = {
    "question": "question questions q questiontext faq faqquestion frage fragen pregunta pergunta domanda вопрос 问题",
    "phrasings": "phrasings otherphrasings alternatequestions alternativequestions",
    "answer": "answer answers a answertext faqanswer response reply antwort antworten réponse reponse respuesta "
    "resposta risposta ответ 答案 回答",
    "author": "author answeredby autor auteur автор 作者",
    "date": "date updated updatedat lastupdate lastupdated created createdat datum fecha дата 日期",
    "url": "url link sourceurl permalink ссылка 链接",
    "licence": "licence license",
}
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\u200b\ufeff]|[ \t]+(?=\r?\n)")
_ROW_NUMBER = re.compile(r"[Qq#]?[\d.]+")
_FIELDS = {name: field for field, names in _NAMES.items() for name in names.split()}


@dataclass(frozen=True)
class FaqAnswer:
    text: str
    author: str = ""
    date: str = ""
    url: str = ""
    licence: str = ""


@dataclass(frozen=True)
class FaqRow:
    where: str
    """For messages: "line 7", "sheet Billing, row 3"."""
    questions: tuple[str, ...]
    answers: tuple[FaqAnswer, ...]


@lru_cache(maxsize=1000)
def field_named(heading: str) -> str | None:
    """Case, spaces, punctuation, numbering and a remark in brackets do not matter."""
    heading = re.sub(r"\(.*\)", "", unicodedata.normalize("NFKC", heading))
    return _FIELDS.get(re.sub(r"[\W\d_]", "", heading.casefold()))


def faq_row(where: str, cells: Iterable[tuple[str, Any]]) -> FaqRow:
    """Take headings with their values. Questions and answers may be lists, and an answer may have its own details."""
    fields = _by_field(cells)
    answers = []
    for answer in fields.get("answer", ()):
        own = _by_field(answer.items()) if isinstance(answer, Mapping) else {}
        details = {name: _first((fields | own).get(name, ())) for name in ("author", "date", "url", "licence")}
        if text := cell_text(answer.get("text") if isinstance(answer, Mapping) else answer):
            answers.append(FaqAnswer(text, **details))
    questions = list(map(cell_text, fields.get("question", ())))
    if len(questions) > 1:
        # A column such as "Q#" numbers the rows.
        questions = [each for each in questions if not _ROW_NUMBER.fullmatch(each)]
    questions += (line.strip() for cell in fields.get("phrasings", ()) for line in cell_text(cell).split("\n"))
    return FaqRow(where, tuple(filter(None, questions)), tuple(answers))


def _by_field(cells: Iterable[tuple[str, Any]]) -> dict[str, list[Any]]:
    fields: dict[str, list[Any]] = {}
    for heading, value in cells:
        if field := field_named(str(heading)):
            fields.setdefault(field, []).extend(value if isinstance(value, list) else [value])
    return fields


def _first(values: Iterable[Any]) -> str:
    return next(filter(None, map(cell_text, values)), "")


def cell_text(value: Any) -> str:
    match value:
        case None | list() | dict():
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    # JSON can spell half an emoji, which no database takes.
    text = str(value).encode(errors="replace").decode().replace("\xa0", " ")
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text)).strip()
