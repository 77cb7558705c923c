"""Write exported entries as a spreadsheet, as JSON lines, or as a FAQ to read."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from markupsafe import Markup

from knowledge.export import ExportedEntry
from knowledge.markup import as_html, as_markdown, markdown_escaped, web_link
from knowledge.tables.threads import Answer, Origin, Reuse
from nlu.focus import headline

Entries = Iterable[ExportedEntry]

_TITLE = "Frequently asked questions"
_GENERATED = " (generated question)"
_HTML_HEAD = f"""<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_TITLE}</title>
<style>
:root {{ color-scheme: light dark; font: 17px/1.55 system-ui, sans-serif }}
body {{ max-width: 42rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere }}
h2 {{ font-size: 1.1rem; margin: 2.2rem 0 .4rem }}
div {{ white-space: pre-wrap }}
pre {{ overflow-x: auto; padding: .7rem; background: #8882 }}
p {{ font-size: .85rem; opacity: .75; margin: .4rem 0 }}
</style>
<h1>{_TITLE}</h1>
"""


@dataclass(frozen=True)
class Format:
    title: str
    description: str
    media_type: str
    write: Callable[[Entries], Iterator[str]]


def _csv(entries: Entries) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + _csv_row(["question", "answer", "author", "date", "url", "licence", "other phrasings"])
    for entry in entries:
        cells = [""] * 5
        if entry.answers:
            best = entry.answers[0]
            cells = [best.text, _author(best), _date(best), _url(best) or "", best.licence or ""]
        first, *others = (each + _GENERATED * (each in entry.generated) for each in entry.questions)
        yield _csv_row([first, *cells, "\n".join(" ".join(each.split()) for each in others)])


def _csv_row(cells: list[str]) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(
        f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell for cell in cells
    )
    return line.getvalue()


def _json_lines(entries: Entries) -> Iterator[str]:
    return (json.dumps(entry.as_json()) + "\n" for entry in entries)


def _markdown(entries: Entries) -> Iterator[str]:
    yield f"# {_TITLE}\n"
    for question, best in _answered(entries):
        link = f" · <{url}>" if (url := _url(best)) else ""
        credit = markdown_escaped(_credit(best)) + link
        yield f"\n## {markdown_escaped(question)}\n\n{as_markdown(best.text)}\n" + (f"\n— {credit}\n" if credit else "")


def _html(entries: Entries) -> Iterator[str]:
    yield _HTML_HEAD
    for question, best in _answered(entries):
        link = Markup(' <a href="{}" rel="noreferrer">Original</a>').format(url) if (url := _url(best)) else ""
        section = Markup("<h2>{}</h2>\n<div>{}</div>\n<p>{}{}</p>\n")
        yield str(section.format(question, as_html(best.text), _credit(best), link))


def _answered(entries: Entries) -> Iterator[tuple[str, Answer]]:
    """A FAQ outlives a status answer, so it gives the best one that does not expire."""
    for entry in entries:
        if best := next((answer for answer in entry.answers if not answer.expires_at), None):
            title = entry.generated[0] + _GENERATED if entry.generated else headline(entry.questions[0], 300)
            yield " ".join(title.split()), best


def _credit(answer: Answer) -> str:
    date = _date(answer)
    parts = (_author(answer), f"as of {date}" if date and answer.reuse is Reuse.VERSION_BOUND else date, answer.licence)
    return " ".join(" · ".join(filter(None, parts)).split())


def _author(answer: Answer) -> str:
    return answer.author_name or ("A moderator" if answer.origin is Origin.MODERATOR else "")


def _date(answer: Answer) -> str:
    return f"{answer.written_at:%Y-%m-%d}" if answer.written_at else ""


def _url(answer: Answer) -> str | None:
    return web_link(answer.url or answer.thread.url)


FORMATS = {
    "csv": Format(
        "Spreadsheet", "A row for each entry, with its best answer. No cell runs as a formula.", "text/csv", _csv
    ),
    "jsonl": Format(
        "JSON lines", "Every phrasing and every usable answer, the best first.", "application/jsonl", _json_lines
    ),
    "md": Format(
        "FAQ in Markdown", "The answered entries, credited, for a wiki or a repository.", "text/markdown", _markdown
    ),
    "html": Format("FAQ as a web page", "The same in one file that needs nothing else.", "text/html", _html),
}
