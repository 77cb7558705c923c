"""Let somebody else's Rasa call our actions, over the protocol of rasa-sdk's action server."""

import hmac
import json
import logging
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from rasa_sdk.events import SlotSet
from sqlalchemy import select
from starlette.concurrency import run_in_threadpool

from actions.pipeline import Pipeline
from bot.action_settings import ActionSettings
from bot.chat.wording import preview
from bot.reply import Reply, Span
from knowledge.audience import Audience
from knowledge.community import Community
from knowledge.decision import Decision, Question
from knowledge.tables.log import Outcome
from knowledge.tables.sources import Source, SourceKind

log = logging.getLogger(__name__)

PATH = "/rasa/webhook"
# Each call carries the whole conversation and the domain.
MAX_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Call:
    action: str
    text: str
    slots: frozenset[str] | None
    """Those that the caller's domain declares, if it was sent. Rasa logs an error for any other."""

    @classmethod
    def parse(cls, body: bytes) -> Self:
        match call := json.loads(body):
            case {"next_action": str(action), "tracker": {"latest_message": dict(message)}}:
                text, domain = message.get("text") or "", call.get("domain")
                if isinstance(text, str):
                    return cls(action, text, frozenset(domain.get("slots") or ()) if domain else None)
        raise ValueError


class ActionServer:
    def __init__(self, community: Community, pipeline: Pipeline, token: str, source_ids: frozenset[int]) -> None:
        self._community, self._pipeline, self._token, self._source_ids = community, pipeline, token, source_ids

    def audience(self) -> Audience:
        named = select(Source.id).where(Source.id.in_(self._source_ids), Source.kind != SourceKind.DIRECT)
        with self._community.database.read() as session:
            return Audience(frozenset(session.scalars(named)))

    async def handle(self, request: Request) -> Response:
        # Rasa puts an endpoint's `token` into the query.
        given = request.query_params.get("token") or request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not hmac.compare_digest(given.encode(), self._token.encode()):
            return JSONResponse({"error": "The token is missing or wrong."}, 401, {"WWW-Authenticate": "Bearer"})
        try:
            if len(body := await _body(request)) > MAX_BYTES:
                return JSONResponse({"error": f"A call can have at most {MAX_BYTES // 2**20} MB."}, 413)
            call = Call.parse(body)
        except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
            return JSONResponse({"error": "Send JSON with next_action and tracker.latest_message.text."}, 400)
        if call.action not in _ACTIONS:
            name = call.action.encode(errors="replace").decode()
            return JSONResponse({"error": f"The actions are {' and '.join(_ACTIONS)}.", "action_name": name}, 404)
        return JSONResponse(await run_in_threadpool(self._run, call))

    def _run(self, call: Call) -> dict[str, Any]:
        decision = self._pipeline.decide(Question(call.text, self.audience()))
        slots = {f"askedbefore_{name}": value for name, value in _ACTIONS[call.action](decision).items()}
        speaks = call.action == "action_answer" and decision.outcome is not Outcome.SILENT
        reply = preview(self._community, decision) if speaks else None
        return {
            "events": [
                SlotSet(name, value) for name, value in slots.items() if call.slots is None or name in call.slots
            ],
            "responses": [{"text": "\n".join(_lines(reply))}] if reply else [],
        }


def action_routes(community: Community, pipeline: Pipeline) -> APIRouter:
    """Return none unless the operator has set both the token and the sources."""
    router, settings = APIRouter(), ActionSettings.load()
    settings.check_complete()
    if settings.action_token and settings.action_sources:
        server = ActionServer(community, pipeline, settings.action_token.get_secret_value(), settings.action_sources)
        router.add_api_route(PATH, server.handle, methods=["POST"])
        for number in sorted(settings.action_sources - server.audience().source_ids):
            log.warning("The action server leaves out source %d: it does not exist, or is a direct message.", number)
    return router


async def _body(request: Request) -> bytes:
    """Read and unpack no more than it takes to tell that it is too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            return bytes(body)
    is_packed = request.headers.get("Content-Encoding") == "deflate"
    return zlib.decompressobj().decompress(body, MAX_BYTES + 1) if is_packed else bytes(body)


def _answer(decision: Decision) -> dict[str, object]:
    """Without an answer its slots are emptied, or the last one would stand."""
    best = decision.best if decision.outcome is Outcome.ANSWER else None
    return {
        "decision": decision.outcome,
        "reason": decision.reason,
        "confidence": round(decision.confidence, 6),
        "answer": best and "\n".join(each.text for each in decision.pieces),
        "short": best and best.short,
        "source": best and {name: value for name, value in best.as_json().items() if name != "text"},
    }


_ACTIONS: dict[str, Callable[[Decision], dict[str, object]]] = {
    "action_answer": _answer,
    "action_find_duplicates": lambda decision: {"similar": decision.as_json()["similar"]},
}


def _lines(reply: Reply) -> Iterator[str]:
    def flat(line: tuple[Span, ...]) -> str:
        return "".join(f"{span.text} ({span.url})" if span.url else span.text for span in line)

    yield from map(flat, reply.lead)
    yield from [reply.quote] if reply.quote else []
    yield from map(flat, reply.footer)
