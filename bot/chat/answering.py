"""Decide on a message, and log the decision together with its reply."""

from dataclasses import dataclass, replace

from sqlalchemy import delete, select

from bot.chat import manners, outbox
from bot.chat.citing import citations_of
from bot.chat.context import Bot
from bot.chat.deciding import decide_to_speak
from bot.chat.manners import Quiet
from bot.chat.readers import Readers
from bot.chat.thanks import hear_thanks
from bot.chat.wording import apology, plain
from bot.events import Said
from bot.reply import Button, Reply
from knowledge.audience import Audience
from knowledge.decision import Decision, Question, Reason
from knowledge.decision_log import log_decision
from knowledge.learning.chat import conversation_of, whole_question
from knowledge.privacy import may_store
from knowledge.tables.log import LoggedDecision, Outcome
from knowledge.tables.sources import Chat
from knowledge.tables.threads import Thread
from nlu.labels import Act, Classification

_UNREAD = Decision(Outcome.SILENT, Reason.NOT_A_QUESTION, Classification(Act.OTHER, {}))
_NOTHING_TO_ANSWER = (Reason.TOO_LONG, Reason.NEEDS_TEXT, Reason.NOT_A_QUESTION)


@dataclass(frozen=True)
class Turn:
    """The bot's one turn to reply to a message."""

    bot: Bot
    chat: Chat
    said: Said
    person_key: str | None
    """Who gets the reply: the message's author, or whoever pointed the bot at it."""
    overheard: bool = False

    def take(self) -> None:
        bot, said, overheard = self.bot, self.said, self.overheard
        is_stale = manners.is_stale(said, bot.clock(), overheard=overheard)
        if self._is_taken(may_reconsider=said.is_edit and not is_stale):
            return
        quiet = manners.silenced(self.chat, bot.clock(), overheard=overheard) or (Quiet.STALE if is_stale else None)
        if not (overheard or quiet) and manners.slows_down(bot, said.spot, self.person_key):
            self._record(Question("", Audience(frozenset())), _UNREAD, Quiet.TOO_FAST)
            return

        readers = Readers(bot, said.chat_key, self.person_key)
        question = self._question(readers.audience() if quiet or overheard else readers.checked())
        decision = bot.pipeline.decide(question) if quiet else decide_to_speak(bot, readers, question)
        if hear_thanks(bot, said, decision, overheard=overheard):
            quiet = quiet or Quiet.JUST_SAID
        elif overheard and not quiet and decision.outcome is Outcome.ANSWER and decision.best:
            quiet = manners.intrudes(bot, self.chat, said, decision.best.answer_id)
        self._record(question, decision, quiet if self._has_words(decision) else None)

    @property
    def _reply_key(self) -> str:
        return outbox.reply_key(self.said.chat_key, self.said.post.key)

    def _is_taken(self, *, may_reconsider: bool) -> bool:
        """A message with no reply is decided anew when it is edited, or is put to the bot after being overheard."""
        with self.bot.database.read() as session:
            logged = select(LoggedDecision.overheard).filter_by(chat_id=self.chat.id, message_key=self.said.post.key)
            was_overheard = session.scalar(logged)
            is_new = was_overheard is None or may_reconsider or (was_overheard and not self.overheard)
            return not is_new or outbox.is_queued(session, self._reply_key)

    def _question(self, audience: Audience) -> Question:
        post, chat = self.said.post, self.chat
        question = Question(post.text, audience, self.overheard, post.has_attachment, chat.threshold, chat_id=chat.id)
        if not (whole := whole_question(self.bot.community, chat.id, post.key)):
            return question
        # It has been learned already, and would be its own best match.
        with self.bot.database.read() as session:
            keys = [message.key for message in conversation_of(session, chat.id, post.key)]
            own = select(Thread.id).filter_by(source_id=chat.id, question=whole).where(Thread.key.in_(keys))
            return replace(question, text=whole, own_thread_ids=frozenset(session.scalars(own)))

    def _has_words(self, decision: Decision) -> bool:
        is_question = self.said.command == "ask" or decision.reason is not Reason.NOT_A_QUESTION
        return decision.outcome is not Outcome.SILENT or (is_question and not self.overheard)

    def _record(self, question: Question, decision: Decision, quiet: Quiet | None) -> None:
        post, chat_id, now = self.said.post, self.chat.id, self.bot.clock()
        with self.bot.database.write() as session:
            session.execute(delete(LoggedDecision).filter_by(chat_id=chat_id, message_key=post.key))
            row = log_decision(
                session, replace(question, text=""), decision, now, chat_id=chat_id, message_key=post.key
            )
            # Each row has its own message's words only, so that erasing a message finds all of them.
            if may_store(session, chat_id, post):
                row.text, row.asker_key = post.text, self.said.author_key
            if quiet:
                row.outcome, row.reason = Outcome.SILENT, quiet
            elif self._has_words(decision):
                purpose, citations = citations_of(decision)
                outbox.enqueue(
                    session,
                    self._reply_key,
                    purpose,
                    self.said.spot,
                    now,
                    person_key=self.person_key,
                    notice=None if citations else self._apology(question, decision, row.id),
                    citations=citations,
                    decision_id=row.id,
                    expires_at=(post.sent_at or now) + manners.FRESH_FOR if self.overheard else None,
                )

    def _apology(self, question: Question, decision: Decision, decision_id: int) -> Reply:
        said, say = self.said, self.bot.phrases_for(self.said.chat_key)
        if said.is_direct and not question.audience.source_ids:
            return plain(say("stranger"))
        words = say(apology(decision.reason))
        if said.is_direct or not said.is_visible or decision.reason in _NOTHING_TO_ANSWER:
            return plain(words)
        return plain(words, say("accept_offer"), buttons=[Button(say("accept"), f"accept {decision_id}")])
