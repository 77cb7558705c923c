"""The action server's settings, which make it one more reader of some sources."""

from typing import Annotated

from pydantic import BeforeValidator, Field, SecretStr
from pydantic_settings import NoDecode
from sqlalchemy.orm import Session

from bot.settings import SettingsGroup
from knowledge.errors import InputError
from knowledge.sources import NO_CHAT, visibility
from knowledge.tables.sources import Source, SourceKind

_Number = Annotated[int, Field(gt=0, lt=10**18)]
_Numbers = Annotated[frozenset[_Number] | None, NoDecode, BeforeValidator(lambda text: text and text.split(","))]
_CALLERS = "everyone who can talk to the Rasa that calls the action server (ASKEDBEFORE_ACTION_SOURCES)"


class ActionSettings(SettingsGroup):
    action_token: SecretStr | None = Field(
        None, min_length=20, description="What another Rasa must send to call our actions. Without it, none can."
    )
    action_sources: _Numbers = Field(
        None, description="The sources that it may quote: numbers from `askedbefore sources`, with commas between."
    )

    def check_complete(self) -> None:
        if bool(self.action_token) != bool(self.action_sources):
            raise InputError("The action server needs both ASKEDBEFORE_ACTION_TOKEN and ASKEDBEFORE_ACTION_SOURCES.")


def seen_by(session: Session, source: Source) -> str:
    """Say where a source may be quoted, in chats and through the action server."""
    chats = visibility(session, source)
    if source.kind is SourceKind.DIRECT or source.id not in (ActionSettings.load().action_sources or ()):
        return chats
    return _CALLERS if chats == NO_CHAT else f"{chats}; {_CALLERS}"
