"""Write quiz questions as a CSV file that Anki imports."""

import csv
import html
import io
import re
from string import ascii_uppercase

from knowledge.markup import web_link
from knowledge.quizzes import QuizQuestion
from nlu.focus import headline

# Anki would take a row of column names for a card, and older releases a byte order mark too.
ANKI_HEADER = "#separator:Comma\n#html:true\n#notetype:Basic\n#tags:askedbefore generated\n#columns:Front,Back\n"

# A bracket opens Anki's [sound:…] and [latex]. The rest opens a formula, also where a spreadsheet splits at semicolons.
_ACTIVE = re.compile(r"(?:^|(?<=;))\s*[=+\-@＝＋－＠\[][\s=+\-@＝＋－＠\[]*|\[[\s=+\-@＝＋－＠\[]*")


def anki_row(quiz: QuizQuestion, source_title: str) -> str:
    options = [f"{letter}. {option}" for letter, option in zip(ascii_uppercase, quiz.options, strict=False)]
    answer = quiz.grounds[0]
    origin = (f"Generated from {source_title}", headline(answer.thread.question), answer.licence)
    credit = filter(None, (*origin, web_link(answer.url or answer.thread.url)))
    sides = [quiz.question, "", *options], [options[quiz.right], "", quiz.sentence, " · ".join(credit)]
    row = io.StringIO()
    csv.writer(row, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(_field, sides))
    return row.getvalue()


def _field(lines: list[str]) -> str:
    """As a character reference, a sign shows in Anki as it is, and does nothing anywhere."""
    text = "<br>".join(html.escape(" ".join(line.split()), quote=False) for line in lines)
    return _ACTIVE.sub(lambda match: "".join(f"&#{ord(each)};" for each in match[0]), text)
