"""Single-use sign-in links, and the sessions that they are exchanged for."""

import hashlib
import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlalchemy.orm import Session

from bot.console.settings import ConsoleSettings
from knowledge.audit import OPERATOR
from knowledge.community import Community
from knowledge.tables.console import ConsoleToken
from knowledge.tables.state import State

LINK_LIFE = timedelta(minutes=15)
SESSION_LIFE = timedelta(hours=12)


def make_link(community: Community, person_key: str = OPERATOR.key) -> str:
    """Return a link that signs the person in, once. It is of no use to someone who moderates nothing."""
    with community.database.write() as session:
        token = _issue(session, person_key, community.clock(), is_session=False)
        return f"{console_address(session)}/sign-in?token={token}"


def console_address(session: Session) -> str:
    settings = ConsoleSettings.load()
    served = session.get(State, "console")
    return settings.address(served.value["port"] if served else settings.console_port)


def holder(session: Session, token: str, now: datetime, *, is_session: bool) -> str | None:
    """Return the key of the person whose unexpired link or session this is."""
    row = session.get(ConsoleToken, _digest(token))
    return row.person_key if row and row.is_session == is_session and row.expires_at > now else None


def redeem(session: Session, link_token: str, now: datetime) -> str | None:
    """Use a link up, and return a session's token."""
    person_key = holder(session, link_token, now, is_session=False)
    if person_key is None:
        return None
    revoke(session, link_token)
    return _issue(session, person_key, now, is_session=True)


def revoke(session: Session, token: str) -> None:
    session.execute(delete(ConsoleToken).where(ConsoleToken.digest == _digest(token)))


def form_token(session_token: str) -> str:
    """What a session's forms carry. Another site can neither read nor derive it."""
    return _digest(f"form:{session_token}")


def _issue(session: Session, person_key: str, now: datetime, *, is_session: bool) -> str:
    session.execute(delete(ConsoleToken).where(ConsoleToken.expires_at <= now))
    token = secrets.token_urlsafe(32)
    expires_at = now + (SESSION_LIFE if is_session else LINK_LIFE)
    session.add(
        ConsoleToken(digest=_digest(token), is_session=is_session, person_key=person_key, expires_at=expires_at)
    )
    return token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
