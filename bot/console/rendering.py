"""Fill the templates. Everything that goes into them is escaped."""

from datetime import datetime, timedelta
from pathlib import Path

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bot.console import charts
from bot.console.explaining import explanation, standing
from knowledge.markup import as_html, web_link
from nlu.focus import headline


def render(template: str, status: int = 200, /, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(context), status)


def refusal(status: int, message: str) -> HTMLResponse:
    return render("refusal.html", status, message=message)


def count(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def duration(seconds: float) -> str:
    for unit, size, below in (("s", 1, 60), ("min", 60, 3600), ("h", 3600, 172_800)):
        if seconds < below:
            return f"{int(seconds // size)} {unit}"
    return f"{int(seconds // 86_400)} days"


def _ago(moment: datetime, now: datetime) -> str:
    age = now - moment
    if timedelta() <= age < timedelta(days=1):
        return f"{duration(age.total_seconds())} ago" if age >= timedelta(minutes=1) else "just now"
    return f"{moment.day} {moment:%b}" if abs(age) < timedelta(days=180) else f"{moment.day} {moment:%b %Y}"


def _one_line(text: str, length: int = 160) -> str:
    line = " ".join(text[: 4 * length].replace("`", "").split())
    return line if len(line) <= length else line[:length].rsplit(" ", 1)[0] + "…"


def _subject(question: str, length: int = 160) -> str:
    """Keep a short question as it was typed, and cut a rambling one down to what it asks."""
    return _one_line((len(question) > length and headline(question, length)) or question, length + 1)


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals["charts"] = charts
_templates.filters |= {
    "ago": _ago,
    "counted": count,
    "duration": duration,
    "explanation": explanation,
    "line": _one_line,
    "number": "{:,}".format,
    # Rounding down keeps a confidence of 0.996 from claiming certainty.
    "percent": lambda share: f"{int(share * 100 + 1e-9)}%",
    "standing": standing,
    "subject": _subject,
    "text": as_html,
    "web_link": web_link,
}
