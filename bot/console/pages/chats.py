"""Approve a chat, and set how the bot behaves in it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from bot.chat import approval
from bot.console.search import Filter
from bot.console.visit import Visiting
from knowledge.errors import InputError
from knowledge.tables.sources import Chat, ChatState, Mode, Share, SourceKind

router = APIRouter()


@router.post("/chats/{chat_id}/approve")
def approve(visit: Visiting, chat_id: int, source: Annotated[list[int], Form(default_factory=list)]) -> Response:
    if not visit.scope.is_owner:
        raise InputError("Only an owner can approve a chat.")
    with visit.curator.editing("Approved a chat") as edit:
        edit.concerning(chat_id)
        chat = edit.get(Chat, chat_id)
        if chat.state is not ChatState.PENDING or chat.source.kind is not SourceKind.CHAT:
            raise InputError("That chat is not waiting for approval.")
        for offered in approval.offered_sources(edit.session, chat):
            if offered.id in source:
                edit.put(Share, {"source_id": offered.id, "chat_id": chat_id})
        approval.approve(edit.session, chat, visit.now)
        # The chat is greeted, so this cannot be taken back.
        edit.record.steps = []
    return visit.done(edit.record)


@router.post("/chats/{chat_id}/settings")
def configure(
    visit: Visiting, chat_id: int, mode: Annotated[Mode, Form()], percent: Annotated[Filter[float], Form()] = None
) -> Response:
    if percent is not None and not 50 <= percent <= 100:
        raise InputError("A threshold lies between 50% and 100%. Leave it empty for the usual one.")
    with visit.curator.editing(
        f"Set the mode to {mode}" + (f", with a threshold of {percent:g}%" if percent else "")
    ) as edit:
        edit.concerning(chat_id)
        edit.set(edit.get(Chat, chat_id), mode=mode, threshold=round(percent / 100, 6) if percent else None)
    return visit.done(edit.record)
