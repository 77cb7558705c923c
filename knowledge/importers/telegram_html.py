"""Read Telegram Desktop's HTML export, which has neither the chat's id nor its members'."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime

from lxml import etree

from knowledge.importers.files import InputFile
from knowledge.importers.html_text import classes, element_text
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Found, Spool
from knowledge.importers.telegram_chat import PERSONAL, SERVICE, TelegramChat
from knowledge.posts import Author, Post, Reaction
from knowledge.tables.sources import SourceKind

Element = etree._Element

_KIND = "a Telegram export"
ACCOUNT_PAGE = "export_results.html"
_PAGE = re.compile(r"messages(\d*)\.html")
_ONLY_IN_GROUPS = re.compile(r" (created group|invited|joined group|converted (a basic|this) group|created topic)\b")
_NOT_A_FILE = ("Sticker", "Animation")


def is_telegram_html(file: InputFile) -> bool:
    if file.suffix != ".html":
        return False
    with file.reading("HTML"), file.path.open("rb") as page:
        return file.place.name == ACCOUNT_PAGE or b"chat_page" in page.read(4000)


def author_key(name: str) -> str:
    """Anyone can take any name, so this never stands for the member who has it now."""
    return f"telegram-name:{name}"


def read_telegram_html(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    for pages in dict.fromkeys(map(_pages_with, files)):
        title = _text(_find(_parse(pages[0]), "page_header"))
        if _is_personal(title, pages):
            spool.skip(PERSONAL)
            continue
        # A later export of the same chat starts with the same message.
        first = next((f"{div.get('id')} {_text(div)}" for _, div in _messages(pages) if _sender(div)), "")
        key = "telegram-html:" + hashlib.sha256(f"{title} {first}".encode()).hexdigest()[:12]
        if options.chat is None:
            spool.note("An HTML export does not say which chat it is. With --chat it joins that chat and gets links.")
        with closing(TelegramChat(Found(key, SourceKind.CHAT, title or key), options.chat, spool)) as chat:
            _read_messages(pages, chat, spool)


def _pages_with(file: InputFile) -> tuple[InputFile, ...]:
    if file.place.name == ACCOUNT_PAGE:
        raise file.error(
            "is a whole-account export, in which groups cannot be told from personal chats. "
            "Open the group in Telegram Desktop and choose Export chat history."
        )
    if not _PAGE.fullmatch(file.place.name):
        return (file,)
    pages = {page: match for page in file.beside("").children() if (match := _PAGE.fullmatch(page.place.name))}
    return tuple(sorted(pages, key=lambda page: int(pages[page][1] or 1)))


def _is_personal(title: str, pages: Sequence[InputFile]) -> bool:
    """A personal chat is named after one of its two people, unless only one of them ever wrote."""
    if title in ("Saved Messages", "Replies"):
        return True
    senders: set[str] = set()
    for _, div in _messages(pages):
        senders.update(filter(None, [_sender(div)]))
        if len(senders) > 2 or ("service" in classes(div) and _ONLY_IN_GROUPS.search(_text(div).partition("«")[0])):
            return False
    return len(senders) < 2 or any(title.startswith(name) or name.startswith(title) for name in senders)


def _read_messages(pages: Sequence[InputFile], chat: TelegramChat, spool: Spool) -> None:
    sender = None
    for page, div in _messages(pages):
        with page.reading(_KIND):
            key = str(int(div.get("id", "").removeprefix("message")))
            if "service" not in classes(div):
                # A message that follows one by the same person is "joined" to it, and names nobody.
                sender = _sender(div) or (sender if "joined" in classes(div) else None)
                is_own = _find(div, "forwarded") is None and " via @" not in _text(_find(div, "from_name"))
                chat.add(_post(key, sender, div), has_buttons=is_own and _find(div, "bot_buttons_table") is not None)
            elif not re.fullmatch(r"\d+ \w+ \d{4}", text := _text(div)):
                if " created topic " in text:
                    chat.start_topic(key)
                spool.skip(SERVICE)


def _post(key: str, sender: str | None, div: Element) -> Post:
    body, media, date = _find(div, "text"), _find(div, "media_wrap"), _find(div, "date")
    reply = re.search(r"#go_to_message(-?\d+)$", _attribute(_find(div, "reply_to"), ".//a", "href"))
    text = "" if body is None else element_text(body)
    is_file = media is not None and _find(media, "media_poll") is None and not _text(media).startswith(_NOT_A_FILE)
    # Deleted accounts all have this name, and are not one person.
    return Post(
        key=key,
        author=Author(author_key(sender), sender) if sender and sender != "Deleted Account" else None,
        text=text,
        sent_at=_moment(_attribute(date, ".", "title")),
        reply_to=reply and reply[1],
        mentions=tuple(name.lower() for name in re.findall(r"(?<![\w/])@\w{4,}", text)),
        has_attachment=is_file,
        reactions=tuple(Reaction(_text(each), None) for each in div.iter("span", "div") if classes(each) == ["emoji"]),
    )


def _moment(title: str) -> datetime | None:
    if not title:
        return None
    local, _, offset = title.partition(" UTC")
    return datetime.strptime(local + (offset or "+00:00"), "%d.%m.%Y %H:%M:%S%z").astimezone(UTC)


def _messages(pages: Sequence[InputFile]) -> Iterator[tuple[InputFile, Element]]:
    for page in pages:
        yield from ((page, div) for div in _parse(page).iter("div") if "message" in classes(div))


def _parse(page: InputFile) -> Element:
    with page.reading(_KIND):
        html = page.read_bytes().decode("utf-8-sig")
        # An HTML parser takes half a page without complaint.
        if "</html>" not in html[-1000:].lower():
            raise ValueError("it is cut short. Export or copy it again")
        return etree.fromstring(html, etree.HTMLParser())


def _sender(div: Element) -> str | None:
    """Only a name directly in the message's body counts: a forwarded message holds another."""
    names = (each for each in div.iterfind("div/div") if "from_name" in classes(each))
    return next((_text(each).partition(" via @")[0] for each in names), None)


def _find(element: Element, name: str) -> Element | None:
    return next((each for each in element.iterfind(".//*[@class]") if name in classes(each)), None)


def _attribute(element: Element | None, path: str, name: str) -> str:
    found = None if element is None else element.find(path)
    return "" if found is None else found.get(name, "")


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())
