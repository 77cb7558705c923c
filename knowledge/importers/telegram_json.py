"""Read Telegram Desktop's JSON export of one chat or of a whole account."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any

from knowledge.importers.files import InputFile
from knowledge.importers.json_stream import has_keys, items, outline
from knowledge.importers.options import ImportOptions
from knowledge.importers.plain_text import code_block, link
from knowledge.importers.spool import Found, Spool
from knowledge.importers.telegram_chat import PERSONAL, SERVICE, SUPERGROUP_OFFSET, TelegramChat
from knowledge.posts import Author, Post, Reaction
from knowledge.tables.sources import SourceKind

Json = Mapping[str, Any]

_GROUPS = {"private_group", "private_supergroup", "public_supergroup", "private_channel", "public_channel"}
_ATTACHED_BYTES = 8000
_MOST_REACTIONS = 20


def is_telegram_json(file: InputFile) -> bool:
    return has_keys(file, "type", "messages") or has_keys(file, "chats") or has_keys(file, "left_chats")


def read_telegram_json(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    for file in files:
        with file.reading("a Telegram export"):
            export = outline(file)
            if "messages" in export:
                _read_chat(file, export, items(file, "messages.item"), spool, options.chat)
                continue
            spool.note(
                "A whole-account export often holds only your own messages in a group. "
                "For all of them, open the group and choose Export chat history."
            )
            for section in ("chats", "left_chats"):
                messages = items(file, f"{section}.list.item.messages.item")
                for chat in export.get(section, {}).get("list", ()):
                    _read_chat(file, chat, islice(messages, chat.get("messages", 0)), spool, options.chat)


def _read_chat(file: InputFile, header: Json, messages: Iterator[Json], spool: Spool, live_chat: str | None) -> None:
    kind = header["type"]
    if kind not in _GROUPS:
        spool.skip(PERSONAL)
        deque(messages, maxlen=0)
        return
    number = int(header["id"])
    chat_id = number if number < 0 else -number - (0 if kind == "private_group" else SUPERGROUP_OFFSET)
    key = f"telegram:{chat_id}"
    is_private = kind.startswith("private") and "messages" not in outline(file)
    source = Found(key, SourceKind.CHAT, str(header.get("name") or key), is_private)
    # In a basic group every account counts messages its own way, so an id may be that of another live message.
    ids_of, key_prefix = (None, "export-") if kind == "private_group" else (live_chat or key, "")
    with closing(TelegramChat(source, ids_of, spool, key_prefix)) as chat:
        for message in messages:
            if message.get("type", "message") == "message":
                is_own = "via_bot" not in message and "forwarded_from" not in message and "channel" not in kind
                chat.add(_post(message, file), has_buttons=is_own and bool(message.get("inline_bot_buttons")))
                continue
            if message.get("action") == "topic_created":
                chat.start_topic(str(message["id"]))
            spool.skip(SERVICE)


def _post(message: Json, export: InputFile) -> Post:
    text = message.get("text_entities") or message.get("text") or ""
    pieces = [{"text": each} if isinstance(each, str) else each for each in ([text] if isinstance(text, str) else text)]
    attached = _attached_text(message, export)
    is_file = "photo" in message or ("file" in message and message.get("media_type") not in ("sticker", "animation"))
    author_key = _person_key(message.get("from_id"))
    reply_to = None if message.get("reply_to_peer_id") else message.get("reply_to_message_id")
    return Post(
        key=str(int(message["id"])),
        author=Author(author_key, message.get("from")) if author_key else None,
        text=_text([*pieces, {"type": "pre", "text": attached}] if attached else pieces),
        sent_at=_moment(message, "date"),
        reply_to=str(reply_to) if reply_to else None,
        mentions=tuple(key for piece in pieces if (key := _mention(piece))),
        has_attachment=is_file and not attached,
        reactions=tuple(each for reaction in message.get("reactions") or () for each in _reactions(reaction)),
        edited_at=_moment(message, "edited"),
    )


def _text(pieces: Sequence[Json]) -> str:
    text, previous = "", None
    for piece in pieces:
        spelled, kind = _spell(piece), piece.get("type")
        needs_break = "pre" in (previous, kind) and not (text.endswith("\n") or spelled.startswith("\n"))
        text, previous = text + "\n" * needs_break + spelled, kind
    return text.strip()


def _spell(piece: Json) -> str:
    text: str = piece["text"]
    match piece.get("type"):
        case "code":
            return f"`{text}`"
        case "pre":
            return code_block(text)
        case "text_link":
            return text.replace(text.strip(), link(text, piece["href"]), 1)
        case "mention_name":
            return f"@{text}"
    return text


def _mention(piece: Json) -> str | None:
    return str(piece["text"]).lower() if piece.get("type") == "mention" else _person_key(piece.get("user_id"))


def _person_key(peer: str | int | None) -> str | None:
    if isinstance(peer, str) and peer.startswith("channel"):
        return f"telegram:{-SUPERGROUP_OFFSET - int(peer.removeprefix('channel'))}"
    return f"telegram:{str(peer).removeprefix('user')}" if peer else None


def _reactions(reaction: Json) -> list[Reaction]:
    """Only the latest few who reacted are named."""
    named = [_person_key(each.get("from_id")) for each in reaction.get("recent") or ()]
    unnamed = [None] * (min(int(reaction.get("count", 0)), _MOST_REACTIONS) - len(named))
    return [Reaction(reaction["emoji"], key) for key in (*named, *unnamed)] if reaction.get("emoji") else []


def _moment(message: Json, field: str) -> datetime | None:
    """Old exports have only the exporter's local time, and write 1970 for never."""
    if seconds := message.get(f"{field}_unixtime"):
        moment = datetime.fromtimestamp(int(seconds), UTC)
    elif message.get(field):
        moment = datetime.fromisoformat(message[field])
    else:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC) if moment.year > 1970 else None


def _attached_text(message: Json, export: InputFile) -> str | None:
    if not (message.get("file") and str(message.get("mime_type")).startswith("text/")):
        return None
    folder = export.path.parent.resolve()
    path: Path = (folder / message["file"]).resolve()
    # Telegram keeps attachments in folders called "files". A doctored export must not pull in anything else.
    if not (path.is_relative_to(folder) and path.parent.name == "files" and path.is_file()):
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as attached:
        return attached.read(_ATTACHED_BYTES).strip()
