"""List chats and sources, say who can see what, and share, draft for or remove a source."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy import func, select
from sqlalchemy.orm.attributes import set_committed_value

from bot.action_settings import seen_by
from bot.console.jobs import Job
from bot.console.visit import Flag, Visit, Visiting, found
from knowledge.audience import audience_of
from knowledge.drafting.choosing import DRAFTABLE, TEXTS_PER_ROUND, round_of, start_round, stop_round
from knowledge.drafting.reviewing import waiting
from knowledge.errors import InputError
from knowledge.sources import remove_source
from knowledge.tables.drafting import Original
from knowledge.tables.sources import Chat, ChatState, Share, Source, SourceKind
from knowledge.tables.threads import Thread

router = APIRouter()


@router.get("/sources")
def sources(visit: Visiting, item: int | None = None) -> Response:
    session, scope = visit.session, visit.scope
    listed = visit.sources(scope.seen)
    groups = {
        "Waiting for approval": [each for each in listed if each.chat and each.chat.state is ChatState.PENDING],
        "Chats": [each for each in listed if each.chat and each.chat.state is not ChatState.PENDING],
        "Imported": [each for each in listed if not each.chat],
    }
    ordered = [each for group in groups.values() for each in group]
    source = found(next((each for each in ordered if each.id == item), None)) if item else next(iter(ordered), None)
    if source is None:
        return visit.page("sources.html", groups=groups, source=None)
    return visit.page(
        "sources.html",
        groups=groups,
        source=source,
        questions=session.scalar(select(func.count()).where(Thread.source_id == source.id)),
        round=round_of(session, source.id) if source.kind in DRAFTABLE else None,
        texts_per_round=TEXTS_PER_ROUND,
        sees=visit.sources(_once_approved(visit, source.chat) - {source.id}) if source.chat else [],
        shared_with=set(session.scalars(select(Share.chat_id).where(Share.source_id == source.id))),
        # It names other chats, which is for owners to know.
        visibility=scope.is_owner and seen_by(session, source),
        offered=[each for each in listed if each.id in scope.own and each is not source],
    )


@router.post("/sources/{source_id}/sharing")
def share(
    visit: Visiting, source_id: int, chat: Annotated[list[int], Form(default_factory=list)], with_all: Flag = False
) -> Response:
    """Sharing takes a moderator of both ends. What is shared with other chats stays as it is."""
    if visit.own_source(source_id).kind is SourceKind.DIRECT:
        raise InputError("A direct message cannot be shared.")
    with visit.curator.editing("Changed who may quote a source") as edit:
        edit.concerning(source_id)
        if visit.scope.is_owner:
            edit.set(edit.get(Source, source_id), shared_with_all=with_all)
        for reader in visit.chats:
            existing = edit.session.get(Share, (source_id, reader.id))
            if existing and reader.id not in chat:
                edit.remove(existing)
            elif not existing and reader.id in chat and reader.chat and reader.id != source_id:
                edit.add(Share(source_id=source_id, chat_id=reader.id))
    return visit.done(edit.record)


@router.get("/sources/{source_id}/drafting")
def drafting(visit: Visiting, source_id: int) -> Response:
    source, session = visit.own_source(source_id), visit.session
    to_review = session.scalar(waiting(visit.now, func.count()).where(Original.source_id == source_id))
    return visit.page("drafting.html", source=source, round=round_of(session, source_id), to_review=to_review)


@router.post("/sources/{source_id}/drafting")
def start_drafting(visit: Visiting, source_id: int) -> Response:
    start_round(visit.community, visit.own_source(source_id).id)
    with visit.curator.editing("Asked for generated drafts") as edit:
        edit.concerning(source_id)
    return visit.done(to=f"/sources/{source_id}/drafting")


@router.post("/sources/{source_id}/drafting/stop")
def stop_drafting(visit: Visiting, source_id: int) -> Response:
    with visit.curator.editing("Stopped the drafting") as edit:
        edit.concerning(source_id)
        stop_round(edit.session, source_id)
    return visit.done(edit.record)


@router.post("/sources/{source_id}/remove")
def remove(visit: Visiting, source_id: int, is_sure: Flag = False) -> Response:
    source = visit.own_source(source_id)
    if not is_sure:
        raise InputError("Tick the box to confirm, since this cannot be undone.")
    title = visit.source_title(source.id)
    with visit.curator.editing(f"Removed all that came from {title}") as edit:
        edit.concerning(source_id)

    def work(job: Job) -> None:
        job.report("Removing", 0, None)
        remove_source(visit.community, source_id)

    return visit.start_job(f"Remove {title}", work)


def _once_approved(visit: Visit, chat: Chat) -> frozenset[int]:
    """Ask the one function that knows audiences, about a state that is never stored."""
    state = chat.state
    set_committed_value(chat, "state", ChatState.APPROVED)
    audience = audience_of(visit.session, chat)
    set_committed_value(chat, "state", state)
    return audience.source_ids & visit.scope.quotable
