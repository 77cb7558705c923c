"""Ask as a chat would, without posting or logging anything."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from bot.chat.wording import preview
from bot.console.search import Filter
from bot.console.visit import Flag, Text, Visiting, found
from knowledge.audience import Audience, audience_of
from knowledge.decision import Question
from knowledge.tables.log import Outcome

router = APIRouter()


@router.get("/try")
def blank(visit: Visiting) -> Response:
    return visit.page("try.html", question=None, chat_id=None)


@router.post("/try")
def ask(
    visit: Visiting, text: Text = "", chat_id: Annotated[Filter[int], Form()] = None, overheard: Flag = False
) -> Response:
    if chat_id is None:
        question = Question(text, Audience(visit.scope.seen), overheard)
    else:
        chat = found(visit.own_source(chat_id).chat)
        question = Question(
            text, audience_of(visit.session, chat), overheard, threshold=chat.threshold, chat_id=chat.id
        )
    decision = visit.pipeline.decide(question)
    reply = None if overheard and decision.outcome is not Outcome.ANSWER else preview(visit.community, decision)
    return visit.page("try.html", question=question, chat_id=chat_id, decision=decision, reply=reply)
