"""Know a chat's log, or what is left of an export, so that neither is taken for a document."""

import json
import re

from knowledge.importers.files import InputFile
from knowledge.importers.telegram_html import ACCOUNT_PAGE

_HEADS = ("channels.json", "Posts.xml", "result.json", ACCOUNT_PAGE)
_TELEGRAM_PAGE = re.compile(r'class="message (?:default clearfix|service)" id="message|<title>Exported Data')
# Slack's days and lists of private chats, and WhatsApp's logs.
_PART = re.compile(r"\d{4}-\d\d-\d\d\.json|(?:dms|mpims)\.json|_chat\.txt|WhatsApp Chat.*\.txt")
_DISCORD = re.compile(r'class="?chatlog|\A=+\s+Guild: ')
# A time, and then a name. A timetable has no colon after its titles, nor a name in brackets.
_SAID = re.compile(
    r"\W?(?:[\d./-]{6,10},? |\w+ \d+,? )?\d\d?:\d\d[\d:.]*(?:\s?[APap][Mm])?\W{1,4}(?:<[^>]+>|[^:]{1,40}: )"
)
_FEWEST_MESSAGES = 5


def heads_export(file: InputFile) -> bool:
    """Whether its folder is an export, sound or not. A manual may have a messages.html too."""
    is_page = file.place.match("messages*.html") and file.path.is_file() and _TELEGRAM_PAGE.search(_start(file))
    return bool(is_page) or file.place.name in _HEADS


def is_part_of_export(file: InputFile) -> bool:
    if heads_export(file) or _PART.fullmatch(file.place.name):
        return True
    if file.suffix not in (".html", ".txt"):
        return False
    start = _start(file)
    return bool(_DISCORD.search(start) or _TELEGRAM_PAGE.search(start))


def is_transcript(file: InputFile) -> bool:
    lines = [line for line in _start(file).splitlines() if line.strip()] if file.suffix in (".txt", ".text") else []
    return sum(bool(_SAID.match(line)) for line in lines) >= max(_FEWEST_MESSAGES, len(lines) / 2)


def _start(file: InputFile) -> str:
    with file.reading("text"), file.path.open("rb") as data:
        start = data.read(200_000)
    return start.decode(json.detect_encoding(start), "replace")
